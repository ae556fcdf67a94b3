// What shapes a triangulation's work. None of it affects the result, and tests shrink it to reach
// every path with few points.
#pragma once

#include <algorithm>
#include <cstdint>

#include <taut/core/detail/bits.hpp>

namespace taut::detail {

struct delaunay_tuning {
  /// The fewest vertices in a team's run. Shorter runs end a level sooner, until teams are so close
  /// that they take each other's locks.
  std::uint32_t run;

  /// The most teams in a level.
  std::uint32_t teams;

  /// Of a cavity in a level's first pass: a power of two. A GPU's teams have it in shared memory.
  std::uint32_t capacity;

  std::uint32_t attempts;

  /// A scan of the whole mesh takes as long as this many of one team's steps, and one more for
  /// each `scanned_slots`.
  std::uint32_t scan_steps;
  std::uint32_t scanned_slots;

  /// A pool of tetrahedra starts with this many slots for each 4 vertices. Uniform points end with
  /// some 28.
  std::uint32_t slots;

  /// With more simplices than this at one lowest corner, all are sorted, and not ranked by
  /// counting.
  std::uint32_t ranked = 256;

  /// One thread puts in all the segments of a group that has at most this many, and as few points.
  std::uint32_t serial_segments = 1024;

  /// One thread sweeps a polygon of at most so many points. At worst that takes their square.
  /// Unlike the rest, it changes the triangles' order.
  std::uint32_t swept_points = 1024;

  /// From so many vertices on, one group in the plane is made of their stars, unless a sample
  /// leaves more than this share of those open.
  std::uint32_t star_vertices = ~0U;
  std::uint32_t open_percent = 8;

  /// Once a level has this many teams, their runs grow first, up to `long_run`. Those far apart
  /// seldom meet, which counts most where ties keep the locks long.
  std::uint32_t busy_teams = 6400;
  std::uint32_t long_run = 0;

  [[nodiscard]] std::uint32_t run_for(std::uint32_t count) const {
    return std::max(
        {run, std::min(divide_up(count, busy_teams), long_run), divide_up(count, teams)});
  }
};

constexpr delaunay_tuning gpu_delaunay_tuning(int dimension) {
  delaunay_tuning own = dimension == 2 ? delaunay_tuning{12, 100'000, 32, 12, 100, 30'000, 0}
                                       : delaunay_tuning{24, 30'000, 128, 12, 60, 30'000, 30};
  own.star_vertices = 50'000;
  own.long_run = dimension == 2 ? 0 : 96;
  return own;
}

constexpr delaunay_tuning cpu_delaunay_tuning(int dimension, unsigned threads) {
  const std::uint32_t teams = threads == 1 ? 1 : 16 * threads;
  return dimension == 2 ? delaunay_tuning{512, teams, 256, 4, 4096, 1, 0}
                        : delaunay_tuning{128, teams, 256, 4, 4096, 1, 30};
}

}  // namespace taut::detail
