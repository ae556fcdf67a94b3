// The hulls of short groups, a thread for each, by gift wrapping. That moves no points, and so
// keeps a warp's threads in step better than a sort would.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/pipeline/detail/groups.hpp>
#include <taut/geometry/pipeline/detail/point_reader.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

template <coordinate W>
struct grouped_points {
  point_reader<W> points;
  segment_list groups;
  const std::uint64_t* origins;  ///< Each point's index in the caller's array; null for its own.
  first_index* fault;

  [[nodiscard]] TAUT_INLINE std::uint64_t origin(std::uint64_t i) const {
    return origins != nullptr ? origins[i] : i;
  }

  /// Reports point i, which is p, unless it is finite.
  [[nodiscard]] TAUT_INLINE bool admit(std::uint64_t i, point2<W> p) const {
    if (!is_finite(p)) {
      fault->report(origin(i));
    }
    return is_finite(p);
  }
};

/// The vertex after `from`, which is one: the first of the furthest points that no other lies to
/// the right of. It is `from` again only if all points are the same.
template <coordinate W, class Point>
TAUT_INLINE int next_vertex(const Point* points, int size, int from) {
  const point2<W> origin = points[from];
  point2<W> best = origin;
  int chosen = from;
  for (int k = 0; k < size; ++k) {
    const point2<W> p = points[k];
    if (coincide(p, origin) || coincide(p, best)) {
      continue;
    }
    const sign turn = chosen == from ? sign::negative : orientation(origin, best, p);
    if (turn == sign::negative ||
        (turn == sign::zero && precedes(origin, best) == precedes(best, p))) {
      best = p;
      chosen = k;
    }
  }
  return chosen;
}

template <coordinate W>
struct wrap_short_groups {
  static constexpr int threads = 64;

  struct alignas(16) aligned_point : point2<W> {};

  /// The odd length keeps the threads in different memory banks.
  struct shared {
    aligned_point points[threads][chunk_items + 1];
  };

  grouped_points<W> input;
  std::uint8_t* rings;    ///< From each group's first point on, its vertices' places in it.
  std::uint64_t* counts;  ///< Of each group's vertices.

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& memory, std::size_t index) const {
    team.for_each(threads, [&](int slot) {
      const std::size_t group = (index * threads) + slot;
      if (group < input.groups.count && input.groups.size(group) <= chunk_items) {
        counts[group] = wrap(memory.points[slot], input.groups.begin(group),
                             static_cast<int>(input.groups.size(group)));
      }
    });
  }

  TAUT_INLINE int wrap(aligned_point* own, std::uint64_t begin, int size) const {
    TAUT_UNROLL(8)
    for (int k = 0; k < size; ++k) {
      own[k] = {input.points[begin + k]};
    }
    bool sound = size != 0;
    int start = 0;
    for (int k = 0; k < size; ++k) {
      sound = input.admit(begin + k, own[k]) && sound;
      start = precedes<W>(own[k], own[start]) ? k : start;
    }
    int count = 0;
    for (int at = start; sound && (count == 0 || at != start); at = next_vertex<W>(own, size, at)) {
      rings[begin + count++] = static_cast<std::uint8_t>(at);
    }
    return count;
  }
};

}  // namespace taut::detail
