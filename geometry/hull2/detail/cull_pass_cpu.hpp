// The cull's hot passes on the CPU.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/hull2/detail/cull_block.hpp>
#include <taut/geometry/hull2/detail/cull_pass.hpp>
#include <taut/geometry/hull2/detail/exact_cull.hpp>

namespace taut::detail {

/// cull_block on `count` points from `first`, whatever their type and layout.
template <coordinate T>
std::size_t find_outside(strided_points<T> points, std::size_t first, std::size_t count,
                         fence_frame<T> frame, const fence& bounds, std::uint16_t* outside) {
  if constexpr (std::same_as<T, double>) {
    if (points.interleaved()) {
      return cull_block(points.x + (2 * first), count, frame, bounds, outside);
    }
  }
  if (count == 0) {
    return 0;
  }
  std::array<point2<double>, cull_block_points> moved;
  for (std::size_t i = 0; i < count; ++i) {
    moved[i] = difference(points[first + i], frame.origin);
  }
  const fence_frame<double> centred{.origin = {0, 0}, .x_scale = frame.x_scale, .tilt = frame.tilt};
  return cull_block(strided(moved.data(), count).x, count, centred, bounds, outside);
}

template <coordinate T>
void run_cull_pass(cpu_backend& backend, const cull_pass<T>& pass) {
  backend.for_each_range(pass.source.points.size, [&](std::size_t begin, std::size_t end) {
    std::array<std::uint16_t, cull_block_points> outside;
    for (std::size_t first = begin; first < end; first += cull_block_points) {
      const std::size_t count = std::min(cull_block_points, end - first);
      const std::size_t found =
          find_outside(pass.source.points, first, count, *pass.frame, *pass.bounds, outside.data());
      const std::uint64_t place = found == 0 ? 0 : atomic_add(pass.tally->kept, found);
      if (place + found > pass.room) {
        return;
      }
      for (std::size_t k = 0; k < found; ++k) {
        const std::size_t i = first + outside[k];
        pass.keep(pass.source.points[i], i, place + k);
      }
    }
  });
}

/// The exact cull's selection, with its fence tested on vectors.
template <coordinate T>
void mark_members(cpu_backend& backend, std::size_t size, beyond_both<T> test, index_set set) {
  constexpr std::size_t run = index_set::run;
  const auto mark_block = [&](std::size_t block) {
    const std::size_t first = block * cull_block_points;
    const std::size_t count = std::min(cull_block_points, size - first);
    std::array<std::uint16_t, cull_block_points> outside;
    const std::size_t found = find_outside(test.source.points, first, count, test.state->frame,
                                           test.state->built, outside.data());
    std::array<std::uint32_t, cull_block_points / run> masks{};
    for (const std::size_t i : std::span{outside}.first(found)) {
      masks[i / run] |= (test.spared(first + i) ? 1U : 0U) << (i % run);
    }
    for (std::size_t r = 0; r * run < count; ++r) {
      set.masks[(first / run) + r] = masks[r];
      set.places[(first / run) + r] = count_bits(masks[r]);
    }
  };
  backend.for_each(divide_up(size, cull_block_points), mark_block, 4 * cull_block_points);
}

}  // namespace taut::detail
