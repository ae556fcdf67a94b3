#pragma once

#include <algorithm>
#include <cstddef>

#include <taut/core/detail/backend.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

/// The sizes at which the hull changes method. None affects the result; tests shrink them to reach
/// every path with small inputs.
struct hull2_tuning {
  /// On the CPU, up to here the serial hull is done before the parallel one has built its first
  /// fence.
  std::size_t serial_points = 0;
  /// Fewer points than this are sorted sooner than a round of culling is set up.
  std::size_t cull_threshold = 16384;

  /// The first round looks at one point in this many, which leaves about 0.1% of a large disk,
  std::size_t sample_ratio = 256;

  /// but at an eighth of the points up to this many, which costs no more than launching it.
  std::size_t small_sample = std::size_t{1} << 17;

  /// Later rounds look at every survivor up to this many.
  std::size_t later_sample = std::size_t{1} << 20;

  /// Room is made for one survivor in this many points. If more come, the exact cull takes over.
  std::size_t survivor_ratio = 32;

  sort_tuning sorting{};

  /// Up to this many points, one team for each chain tries pruning before the chains are merged.
  std::size_t pruned_points = team_select_limit;

  /// Fewer points than this are sorted sooner than they are culled by a sample's exact hull,
  std::size_t exact_cull_threshold = std::size_t{1} << 18;

  /// of one point in this many, but no more than one team prunes in a few steps.
  std::size_t exact_sample_ratio = 64;
  std::size_t largest_exact_sample = 8000;

  /// A hull with more vertices is slow to search, and round, which a fence fits as well. So it is
  /// held only against survivors, not the whole input.
  std::size_t short_ring = 256;

  [[nodiscard]] constexpr std::size_t first_sample(std::size_t points) const {
    return std::max(points / sample_ratio, std::min(points / 8, small_sample));
  }

  [[nodiscard]] constexpr std::size_t first_room(std::size_t points) const {
    return points < exact_cull_threshold ? points : (points / survivor_ratio) + cull_threshold;
  }
};

constexpr hull2_tuning cpu_hull2_tuning{.serial_points = 8192,
                                        .cull_threshold = 4096,
                                        .sample_ratio = 512,
                                        .small_sample = 16384,
                                        .pruned_points = 8192,
                                        .exact_cull_threshold = 4096};

}  // namespace taut::detail
