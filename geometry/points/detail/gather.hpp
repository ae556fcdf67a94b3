// Copies of chosen points, side by side, for callers that keep only a hull's vertices.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/points/detail/any_points.hpp>

namespace taut::detail {

/// Point k of `target`, which is interleaved, becomes point indices[k]; with no indices, point k.
/// All three lie in one memory. Coordinates are not wide.
struct gather_job {
  point_layout points;
  int dimension;
  const std::uint64_t* indices;
  std::size_t count;
  void* target;

  TAUT_INLINE void operator()(std::size_t k) const {
    const std::uint64_t row = indices == nullptr ? k : indices[k];
    with_coordinate_type(points.kind, [&](auto type) {
      // Unrolled, or each of a GPU's threads would copy the layout to index its axes.
      TAUT_UNROLL_ALL
      for (int axis = 0; axis < 3; ++axis) {
        if (axis < dimension) {
          static_cast<decltype(type)*>(target)[(k * dimension) + axis] =
              points.at<decltype(type)>(row, axis);
        }
      }
    });
  }
};

/// Both wait for the stream. The second writes 0, 1, 2...
void gather_on_device(gpu& executor, const gather_job& job);
void count_on_device(gpu& executor, device_span<std::uint64_t> numbers);

/// Copies the points at `indices`, which all lie in device memory, to `target` on the host,
/// interleaved.
void fetch_points(gpu& executor, const point_layout& points, int dimension,
                  device_span<const std::uint64_t> indices, void* target);

}  // namespace taut::detail
