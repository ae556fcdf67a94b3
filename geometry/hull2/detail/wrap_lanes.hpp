// Gift wrapping in plain doubles on the CPU's widest vectors, with a group in each lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/geometry/hull2/detail/short_hulls.hpp>

namespace taut::detail {

struct alignas(64) lane_groups {
  static constexpr std::size_t lanes = 8;

  double x[chunk_items][lanes];
  double y[chunk_items][lanes];
  double sizes[lanes];  ///< At least 3, or else 0 for a lane with no group.

  std::uint8_t rings[lanes][chunk_items];
  int counts[lanes];  ///< Of vertices; 0 if a turn was in doubt, as with NaN and infinity it is.
};

void wrap_lanes(lane_groups& groups);

/// Copies the groups from `first` on into the lanes.
inline void fill_lanes(lane_groups& block, const wrap_short_groups<double>& task,
                       std::size_t first) {
  const segment_list groups = task.input.groups;
  for (std::size_t lane = 0; lane < lane_groups::lanes; ++lane) {
    std::size_t size = first + lane < groups.count ? groups.size(first + lane) : 0;
    size = size >= 3 && size <= chunk_items ? size : 0;
    block.sizes[lane] = static_cast<double>(size);
    for (std::size_t k = 0, at = size == 0 ? 0 : groups.begin(first + lane); k < size; ++k) {
      const point2<double> p = task.input.points[at + k];
      block.x[k][lane] = p.x;
      block.y[k][lane] = p.y;
    }
  }
}

inline void wrap_all(cpu_backend& backend, const wrap_short_groups<double>& task) {
  constexpr std::size_t lanes = lane_groups::lanes;
  const segment_list groups = task.input.groups;
  const auto wrap_range = [&](std::size_t begin, std::size_t end) {
    lane_groups block{};
    rough_point alone[chunk_items];
    for (std::size_t first = begin * lanes; first < end * lanes; first += lanes) {
      fill_lanes(block, task, first);
      wrap_lanes(block);
      for (std::size_t g = first; g < detail::min(first + lanes, groups.count); ++g) {
        if (const int count = block.counts[g - first]; count != 0) {
          memcpy(task.rings + groups.begin(g), block.rings[g - first], count);
          task.counts[g] = count;
        } else {
          task.take(alone, g);
        }
      }
    }
  };
  backend.for_each_range(divide_up(groups.count, lanes), wrap_range, lanes * chunk_items);
}

}  // namespace taut::detail
