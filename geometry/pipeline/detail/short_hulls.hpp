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
TAUT_OUT_OF_LINE int next_vertex(const Point* points, int size, int from) {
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

/// The same in plain doubles, with no branch. Returns -1 if some turn was within `error` of zero.
/// Requires three points, so that a repeat of `from` shows as such a turn.
template <coordinate W, class Point>
TAUT_INLINE int next_vertex_if_clear(const Point* points, int size, int from, double error) {
  const point2<W> origin = points[from];
  int chosen = from == 0 ? 1 : 0;
  point2<double> best = difference<W>(points[chosen], origin);
  int doubts = from == 0 ? 0 : -1;  // Else the loop meets `from` itself, whose turn is zero.
  TAUT_UNROLL(4)
  for (int k = chosen + 1; k < size; ++k) {
    const point2<double> step = difference<W>(points[k], origin);
    const double turn = cross(best, step);
    doubts += std::fabs(turn) > error ? 0 : 1;
    chosen = turn < 0 ? k : chosen;
    best = {turn < 0 ? step.x : best.x, turn < 0 ? step.y : best.y};
  }
  return doubts == 0 ? chosen : -1;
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
    if (size == 0) {
      return 0;
    }
    bool sound = true;
    int start = 0;
    point2<W> first = own[0];
    point2<W> high = first;
    W low_y = first.y;
    for (int k = 0; k < size; ++k) {
      const point2<W> p = own[k];
      sound = input.admit(begin + k, p) && sound;
      start = precedes(p, first) ? k : start;
      first = precedes(p, first) ? p : first;
      high = {detail::max(high.x, p.x), detail::max(high.y, p.y)};
      low_y = detail::min(low_y, p.y);
    }
    const double error = box_error(difference(high.x, first.x), difference(high.y, low_y));
    int count = 0;
    for (int at = start; sound && (count == 0 || at != start);) {
      rings[begin + count++] = static_cast<std::uint8_t>(at);
      const int clear = size < 3 ? -1 : next_vertex_if_clear<W>(own, size, at, error);
      at = clear >= 0 ? clear : next_vertex<W>(own, size, at);
    }
    return count;
  }
};

/// The CPU has a tuned form for doubles, in wrap_lanes.hpp.
template <backend Backend, coordinate W>
void wrap_all(Backend& backend, const wrap_short_groups<W>& task) {
  backend.for_each_team(
      divide_up<std::size_t>(task.input.groups.count, wrap_short_groups<W>::threads), task);
}

}  // namespace taut::detail
