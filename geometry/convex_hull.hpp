// The exact convex hull of 2D and 3D points. Every executor gives the same result, to the bit.
#pragma once

#include <taut/geometry/hull2.hpp>
#include <taut/geometry/hull3.hpp>
#include <taut/geometry/point_view.hpp>

namespace taut {

/// The hull of `points`. O(n log n) work at worst; about one pass over the input when few points
/// lie near the boundary. Given a gpu, the host's cores still drop the inner points, since they
/// read them faster than the bus could carry them.
///
/// Throws invalid_input, naming the first such point, if a coordinate is NaN or infinite.
[[nodiscard]] hull2 convex_hull(any_executor executor, any_host_points2 points);

/// The same for points in device memory. Waits for the stream.
[[nodiscard]] device_hull2 convex_hull(gpu& executor, any_device_points2 points);

/// Queues the same work and does not wait, so a CUDA graph may capture it. The first of the hull's
/// indices go to `indices`, as many as fit. Its scratch memory is 48 bytes a point.
///
/// Throws invalid_input unless there is one `status`, and for points that are wide or mirrored.
void convex_hull_async(gpu& executor, any_device_points2 points, device_span<std::uint64_t> indices,
                       device_span<hull_status> status);

/// The same calls for 3D points, in O(n log n) expected work. Wide coordinates may have 2,048 bits,
/// and are left to the host's cores.
[[nodiscard]] hull3 convex_hull(any_executor executor, any_host_points3 points);
[[nodiscard]] device_hull3 convex_hull(gpu& executor, any_device_points3 points);

/// As in 2D, with the first of the hull's triangles too. It culls nothing, and its scratch memory
/// is 312 bytes a point. Throws out_of_memory for more than 3.5e8 points.
void convex_hull_async(gpu& executor, any_device_points3 points, device_span<std::uint64_t> indices,
                       device_span<std::array<std::uint64_t, 3>> triangles,
                       device_span<hull3_status> status);

}  // namespace taut
