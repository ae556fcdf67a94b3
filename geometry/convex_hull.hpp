// The exact convex hull of 2D and 3D points. Every executor gives the same result, to the bit.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/core/cpu.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/core/errors.hpp>
#include <taut/core/gpu.hpp>
#include <taut/geometry/hull3.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/point_view.hpp>
#include <taut/geometry/points/detail/any_points.hpp>

namespace taut {

/// A hull in host memory.
struct hull2 {
  /// The strictly extreme points, counter-clockwise from the lexicographically smallest. Of equal
  /// points, the one with the lowest index stands for all.
  std::vector<std::uint64_t> indices;

  /// -1 for no points, 0 for one distinct point, 1 for a segment, 2 for a polygon.
  int dimension = -1;

  /// Within a few ulps of the exact values; infinite if too large for a double. The perimeter goes
  /// all the way round, so a segment's is twice its length.
  double area = 0;
  double perimeter = 0;

  friend bool operator==(const hull2&, const hull2&) = default;
};

/// A hull whose indices lie in device memory. See hull2.
struct device_hull2 {
  device_buffer<std::uint64_t> indices;
  int dimension = -1;
  double area = 0;
  double perimeter = 0;

  [[nodiscard]] hull2 to_host() const { return {indices.to_host(), dimension, area, perimeter}; }
};

/// The hull of `points`. O(n log n) work at worst; about one pass over the input when few points
/// lie near the boundary.
///
/// Throws invalid_input, naming the first such point, if a coordinate is NaN or infinite.
[[nodiscard]] hull2 convex_hull(cpu& executor, any_host_points2 points);

/// The same on the GPU, for points in device memory. Waits for the stream.
[[nodiscard]] device_hull2 convex_hull(gpu& executor, any_device_points2 points);

/// The same for points in host memory. The host's cores read them faster than the bus could carry
/// them, so those drop the inner points, and the GPU sorts and chains the rest.
[[nodiscard]] hull2 convex_hull(gpu& executor, any_host_points2 points);

/// The same three calls for 3D points, in O(n log n) expected work. Wide coordinates may have 2,048
/// bits, and need the cpu executor.
[[nodiscard]] hull3 convex_hull(cpu& executor, any_host_points3 points);
[[nodiscard]] device_hull3 convex_hull(gpu& executor, any_device_points3 points);
[[nodiscard]] hull3 convex_hull(gpu& executor, any_host_points3 points);

}  // namespace taut
