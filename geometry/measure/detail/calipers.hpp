// Rotating calipers over a stretch of a ring's edges. Every choice is made by an exact predicate.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

/// Two edges e, each with the step f from its start to its furthest vertex: the sign of the first's
/// width minus the second's.
struct widths_formula : from_first_point<2, 6> {
  static constexpr int vectors = 4;
  TAUT_INLINE static constexpr arrow vector(int k) {
    return {k / 2 * 3, (k / 2 * 3) + 1 + (k % 2)};
  }

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& e, const V& f, const V& other_e,
                                          const V& other_f) {
    const auto height = cross(e, f);
    const auto other_height = cross(other_e, other_f);
    return ((height * height) * dot(other_e, other_e)) -
           ((other_height * other_height) * dot(e, e));
  }
};

/// The same for their rectangles' areas, with the step s from the hindmost vertex to the foremost.
struct rectangles_formula : from_first_point<2, 10> {
  static constexpr int vectors = 6;
  TAUT_INLINE static constexpr arrow vector(int k) {
    const int first = k / 3 * 5;
    return k % 3 == 2 ? arrow{first + 3, first + 4} : arrow{first, first + 1 + (k % 3)};
  }

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& e, const V& f, const V& s, const V& other_e,
                                          const V& other_f, const V& other_s) {
    return ((cross(e, f) * dot(e, s)) * dot(other_e, other_e)) -
           ((cross(other_e, other_f) * dot(other_e, other_s)) * dot(e, e));
  }
};

/// An edge's two ends, and the first vertices after it that reach furthest along it, from it, and
/// against it. All are places in the ring.
struct caliper {
  std::size_t edge;
  std::size_t next;
  std::size_t front;
  std::size_t far;
  std::size_t back;
};

/// Whether two rectangles are known to be equal from their vertices alone: each spans just its
/// edge and its far vertex, and those make the same triangle. That is the common tie.
template <class Caliper>
TAUT_INLINE bool share_triangle(const Caliper& a, const Caliper& b) {
  const bool span_edges =
      a.back == a.edge && a.front == a.next && b.back == b.edge && b.front == b.next;
  return span_edges && ((a.edge == b.next && a.next == b.far && a.far == b.edge) ||
                        (a.next == b.edge && a.far == b.next && a.edge == b.far));
}

/// The best of some edges.
struct caliper_choice {
  caliper longest;  ///< Its edge's start and its far vertex are the furthest apart.
  caliper narrowest;
  caliper smallest;
};

/// Requires a ring of at least three vertices, which have these `indices` among the points.
template <class W>
struct ring_calipers {
  ring_view<W> ring;
  const std::uint64_t* indices;

  /// Of the edges from `begin` up to `end`, at least one.
  [[nodiscard]] TAUT_INLINE caliper_choice choose(std::size_t begin, std::size_t end) const {
    caliper_choice best{};
    std::size_t front = 0;  // These three only grow, round and round.
    std::size_t far = 0;
    std::size_t back = 0;
    TAUT_NO_UNROLL
    for (std::size_t edge = begin; edge < end; ++edge) {
      front = reach<1>(edge, detail::max(front, edge + 1));
      far = reach<2>(edge, detail::max(far, front));
      back = reach<3>(edge, detail::max(back, far));
      const caliper own{edge, ring.wrapped(edge + 1), ring.wrapped(front), ring.wrapped(far),
                        ring.wrapped(back)};
      if (edge == begin) {
        best = {own, own, own};
      } else {
        absorb(best, {own, own, own});
      }
    }
    return best;
  }

  /// `later` is of edges after those of `best`, which win a tie.
  TAUT_INLINE void absorb(caliper_choice& best, const caliper_choice& later) const {
    if (is_longer(later.longest, best.longest)) {
      best.longest = later.longest;
    }
    if (is_narrower(later.narrowest, best.narrowest)) {
      best.narrowest = later.narrowest;
    }
    if (is_smaller(later.smallest, best.smallest)) {
      best.smallest = later.smallest;
    }
  }

  /// The indices of two vertices, ascending.
  [[nodiscard]] TAUT_INLINE point2<std::uint64_t> pair_of(std::size_t a, std::size_t b) const {
    return {detail::min(indices[a], indices[b]), detail::max(indices[a], indices[b])};
  }

 private:
  [[nodiscard]] TAUT_INLINE point2<W> at(std::size_t place) const { return ring.vertices[place]; }

  /// Whether edge `later` has turned from ab by at least so many right angles, from 1 to 3.
  template <int Quarters>
  [[nodiscard]] TAUT_INLINE bool has_turned(point2<W> a, point2<W> b, std::size_t later) const {
    const std::size_t start = ring.wrapped(later);
    const point2<W> c = at(start);
    const point2<W> d = at(start + 1 == ring.size ? 0 : start + 1);
    const bool half = sign_alone(test_of<cross_formula>(a, b, c, d)) != sign::positive;
    if constexpr (Quarters == 2) {
      return half;
    } else {
      const sign along = sign_alone(test_of<dot_formula<2>>(a, b, c, d));
      return Quarters == 1 ? half || along != sign::positive : half && along != sign::negative;
    }
  }

  /// The first such edge from `low` on. It is mostly near, so the steps start short and double,
  /// until one overshoots and they halve.
  template <int Quarters>
  [[nodiscard]] TAUT_INLINE std::size_t reach(std::size_t edge, std::size_t low) const {
    const point2<W> a = at(edge);
    const point2<W> b = ring[edge + 1];
    std::size_t high = edge + ring.size;
    TAUT_NO_UNROLL
    for (unsigned tries = 0; low < high; ++tries) {
      const std::size_t stride = (std::size_t{1} << detail::min(tries / 3, 62U)) - 1;
      const std::size_t probe = low + detail::min(stride, (high - low) / 2);
      const bool turned = has_turned<Quarters>(a, b, probe);
      high = turned ? probe : high;
      low = turned ? low : probe + 1;
    }
    return low;
  }

  [[nodiscard]] TAUT_INLINE bool is_longer(const caliper& a, const caliper& b) const {
    if (a.edge == b.far && a.far == b.edge) {
      return false;
    }
    const sign order =
        sign_alone(test_of<distances_formula<2>>(at(a.edge), at(a.far), at(b.edge), at(b.far)));
    if (order != sign::zero) {
      return order == sign::positive;
    }
    const point2<std::uint64_t> p = pair_of(a.edge, a.far);
    const point2<std::uint64_t> q = pair_of(b.edge, b.far);
    return p.x < q.x || (p.x == q.x && p.y < q.y);
  }

  [[nodiscard]] TAUT_INLINE bool is_narrower(const caliper& a, const caliper& b) const {
    return sign_alone(test_of<widths_formula>(at(a.edge), at(a.next), at(a.far), at(b.edge),
                                              at(b.next), at(b.far))) == sign::negative;
  }

  [[nodiscard]] TAUT_INLINE bool is_smaller(const caliper& a, const caliper& b) const {
    return !share_triangle(a, b) &&
           sign_alone(test_of<rectangles_formula>(at(a.edge), at(a.next), at(a.far), at(a.back),
                                                  at(a.front), at(b.edge), at(b.next), at(b.far),
                                                  at(b.back), at(b.front))) == sign::negative;
  }
};

}  // namespace taut::detail
