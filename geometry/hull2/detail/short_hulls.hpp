// The hulls of short groups, a thread for each, by gift wrapping. That moves no points, and so
// keeps a warp's threads in step better than a sort would.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/segments.hpp>
#include <taut/geometry/hull2/detail/rough_points.hpp>
#include <taut/geometry/points/detail/point_reader.hpp>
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

/// Among the points from `begin`, the vertex after `from`, which is one: the first of the furthest
/// points that no other lies to the right of. It is `from` again only if all points are the same.
template <coordinate W>
TAUT_OUT_OF_LINE int next_vertex(point_reader<W> points, std::uint64_t begin, int size, int from) {
  const point2<W> origin = points[begin + from];
  point2<W> best = origin;
  int chosen = from;
  for (int k = 0; k < size; ++k) {
    const point2<W> p = points[begin + k];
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

/// next_vertex on rough points, with no branch. Returns -1 if some turn was within `error` of zero.
/// Requires three points, so that a repeat of `from` shows as such a turn.
TAUT_INLINE int next_vertex_if_clear(const rough_point* points, int size, int from, float error) {
  const auto step_to = [points, origin = points[from]](int k) {
    const rough_point p = points[k];
    return point2<float>{p.x - origin.x, p.y - origin.y};
  };
  int chosen = from == 0 ? 1 : 0;
  point2<float> best = step_to(chosen);
  int doubts = from == 0 ? 0 : -1;  // Else the loop meets `from` itself, whose turn is zero.
  TAUT_UNROLL(4)
  for (int k = chosen + 1; k < size; ++k) {
    const point2<float> step = step_to(k);
    const float turn = cross(best, step);
    doubts += std::fabs(turn) > error ? 0 : 1;
    chosen = turn < 0 ? k : chosen;
    best = {turn < 0 ? step.x : best.x, turn < 0 ? step.y : best.y};
  }
  return doubts == 0 ? chosen : -1;
}

template <coordinate W>
struct wrap_short_groups {
  static constexpr int threads = 64;

  /// Each thread reads its own cache lines. With less room for those, more teams are slower.
  static constexpr int cache_percent = 30;

  /// The odd length keeps the threads in different memory banks.
  struct shared {
    rough_point points[threads][chunk_items + 1];
  };

  grouped_points<W> input;
  std::uint8_t* rings;      ///< From each group's first point on, its vertices' places in it.
  std::uint64_t* counts;    ///< Of each group's vertices.
  std::uint64_t* has_long;  ///< Becomes 1 if some group is too long.

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& memory, std::size_t index) const {
    team.for_each(threads, [&](int slot) {
      if (const std::size_t group = (index * threads) + slot; group < input.groups.count) {
        take(memory.points[slot], group);
      }
    });
  }

  /// `own` is room for chunk_items.
  TAUT_INLINE void take(rough_point* own, std::size_t group) const {
    if (const std::uint64_t size = input.groups.size(group); size <= chunk_items) {
      counts[group] = wrap(own, input.groups.begin(group), static_cast<int>(size));
    } else {
      atomic_store(*has_long, 1);
    }
  }

 private:
  TAUT_INLINE int wrap(rough_point* own, std::uint64_t begin, int size) const {
    if (size == 0) {
      return 0;
    }
    const auto [start, error, finite] = survey(own, begin, size);
    if (!finite) {
      for (std::uint64_t i = begin; i < begin + size; ++i) {
        static_cast<void>(input.admit(i, input.points[i]));
      }
      return 0;
    }
    int count = 0;
    for (int at = start; count == 0 || at != start;) {
      rings[begin + count++] = static_cast<std::uint8_t>(at);
      const int clear = size < 3 ? -1 : next_vertex_if_clear(own, size, at, error);
      at = clear >= 0 ? clear : next_vertex(input.points, begin, size, at);
    }
    return count;
  }

  struct group_survey {
    int start = 0;  ///< The place of the lexicographically first point.
    float error = 0;
    bool finite = true;
  };

  /// Reads a group into `own`, a few points at once to cover the memory's latency.
  TAUT_INLINE group_survey survey(rough_point* own, std::uint64_t begin, int size) const {
    constexpr int at_once = 4;
    static_assert(chunk_items % at_once == 0, "the last point is repeated to fill a batch");
    input.points.prefetch(begin + at_once, begin + size);
    point2<W> first = input.points[begin];
    rough_frame<W> frame{first, input.points[begin + (size / 2)]};
    group_survey found;
    TAUT_NO_UNROLL
    for (int done = 0; done < size; done += at_once) {
      point2<W> loaded[at_once];
      TAUT_UNROLL_ALL
      for (int k = 0; k < at_once; ++k) {
        loaded[k] = input.points[begin + detail::min(done + k, size - 1)];
      }
      TAUT_UNROLL_ALL
      for (int k = 0; k < at_once; ++k) {
        const point2<W> p = loaded[k];
        own[done + k] = frame.take(p);
        found.finite = found.finite && is_finite(p);
        found.start = precedes(p, first) ? done + k : found.start;
        first = precedes(p, first) ? p : first;
      }
    }
    found.error = frame.error();
    return found;
  }
};

/// The CPU has a tuned form for doubles, in wrap_lanes.hpp.
template <backend Backend, coordinate W>
void wrap_all(Backend& backend, const wrap_short_groups<W>& task) {
  backend.for_each_team(
      divide_up<std::size_t>(task.input.groups.count, wrap_short_groups<W>::threads), task);
}

}  // namespace taut::detail
