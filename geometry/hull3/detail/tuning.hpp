#pragma once

#include <cstddef>

#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

/// The sizes at which the 3D hull changes method. None affects the result; tests shrink them to
/// reach every path with small inputs.
struct hull3_tuning {
  /// Fewer points than this are inserted sooner than a round of culling is set up.
  std::size_t cull_threshold = 8192;

  /// So are fewer survivors than this. A GPU would wait while the host draws another fence.
  std::size_t later_cull = std::size_t{1} << 18;

  /// The cull looks at one point in this many, but at all up to `small_sample`.
  std::size_t sample_ratio = 64;
  std::size_t small_sample = std::size_t{1} << 20;

  /// From here on the finest fence pays for itself, and from a sixteenth the next finest.
  std::size_t fine_points = std::size_t{1} << 18;

  /// Up to this many points go in one at a time, on the host.
  std::size_t serial_points = 4096;

  /// More points than this are first sorted along a curve, since their mesh outgrows the cache.
  std::size_t cached_points = std::size_t{1} << 17;

  /// Up to here a round takes no longer if every triangle takes part.
  std::size_t unthinned_triangles = std::size_t{1} << 18;

  /// One thread wraps a group of up to this many points, which is at most 64.
  std::size_t short_points = 64;

  /// A group of this many is culled on its own, which costs a GPU a dozen launches.
  std::size_t culled_group = std::size_t{1} << 20;

  /// Up to here one CPU thread culls a group, while the others take theirs.
  std::size_t light_cull = std::size_t{1} << 18;

  /// Longer groups grow in batches of this many points. The CPU's fit one core's cache.
  std::size_t batch_points = std::size_t{1} << 26;

  /// The farthest point goes in first, which does well on most input but can take quadratic time.
  /// After this many times the usual work, the order is random.
  int patience = 2;

  sort_tuning sorting{};
};

/// A CPU pays more than a GPU for a fence and for a sample, and less for a lone thread.
constexpr hull3_tuning cpu_hull3_tuning{.later_cull = 8192,
                                        .small_sample = std::size_t{1} << 16,
                                        .fine_points = std::size_t{1} << 23,
                                        .serial_points = 16384,
                                        .cached_points = 16384,
                                        .unthinned_triangles = 1024,
                                        .culled_group = 8192,
                                        .batch_points = 1024};

}  // namespace taut::detail
