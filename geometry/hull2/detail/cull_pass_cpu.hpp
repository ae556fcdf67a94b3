// The cull's hot pass on the CPU.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/hull2/detail/cull_pass.hpp>

namespace taut::detail {

/// Points tested at a time: 16 KB, so that the survivors are still in the first cache when copied.
constexpr std::size_t cull_block_points = 1024;

/// fence::encloses on the CPU's widest vectors, for up to cull_block_points interleaved doubles.
/// Writes the positions of the points that it does not enclose, and returns their number.
std::size_t cull_block(const double* points, std::size_t count, const fence_frame<double>& frame,
                       const fence& bounds, std::uint16_t* outside);

/// cull_block on `count` points from `first`, whatever their type and layout.
template <coordinate T>
std::size_t find_outside(const cull_pass<T>& pass, std::size_t first, std::size_t count,
                         std::uint16_t* outside) {
  const strided_points<T> points = pass.source.points;
  const fence_frame<T> frame = *pass.frame;
  if constexpr (std::same_as<T, double>) {
    if (points.interleaved()) {
      return cull_block(points.x + (2 * first), count, frame, *pass.bounds, outside);
    }
  }
  std::array<point2<double>, cull_block_points> moved;
  for (std::size_t i = 0; i < count; ++i) {
    moved[i] = difference(points[first + i], frame.origin);
  }
  const fence_frame<double> centred{.origin = {0, 0}, .x_scale = frame.x_scale, .tilt = frame.tilt};
  return cull_block(strided(moved.data(), count).x, count, centred, *pass.bounds, outside);
}

template <coordinate T>
void run_cull_pass(cpu_backend& backend, const cull_pass<T>& pass) {
  backend.for_each_range(pass.source.points.size, [&](std::size_t begin, std::size_t end) {
    std::array<std::uint16_t, cull_block_points> outside;
    for (std::size_t first = begin; first < end; first += cull_block_points) {
      const std::size_t count = std::min(cull_block_points, end - first);
      const std::size_t found = find_outside(pass, first, count, outside.data());
      const std::uint64_t place = found == 0 ? 0 : atomic_add(pass.tally->kept, found);
      for (std::size_t k = 0; k < found; ++k) {
        const std::size_t i = first + outside[k];
        pass.keep(pass.source.points[i], i, place + k);
      }
    }
  });
}

}  // namespace taut::detail
