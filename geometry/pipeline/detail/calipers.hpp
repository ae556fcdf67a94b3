// Rotating calipers over a stretch of a ring's edges. Every choice is made by an exact predicate.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/pipeline/detail/magnitudes.hpp>
#include <taut/geometry/pipeline/detail/rings.hpp>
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

/// An edge, and the first vertices after it that reach furthest along it, from it, and against it.
/// All are places in the ring, below twice its size.
struct caliper {
  std::size_t edge;
  std::size_t front;
  std::size_t far;
  std::size_t back;
};

/// What a stretch of edges adds to a ring's measures.
struct ring_summary {
  scaled_float twice_area;  ///< Of the triangles that the edges make with vertex 0.
  scaled_float length;
  scaled_vector moment;  ///< Six times that of the area, about vertex 0.
  caliper longest;       ///< Its edge's start and its far vertex are the furthest apart.
  caliper narrowest;
  caliper smallest;
};

/// Requires a ring of at least three vertices, which have these `indices` among the points.
template <coordinate W>
struct ring_calipers {
  ring_view<W> ring;
  const std::uint64_t* indices;

  /// Of the edges from `begin` up to `end`, at least one.
  [[nodiscard]] TAUT_INLINE ring_summary summarise(std::size_t begin, std::size_t end) const {
    ring_summary total{};
    caliper at{};
    TAUT_NO_UNROLL
    for (std::size_t edge = begin; edge < end; ++edge) {
      at.edge = edge;
      at.front = reach(edge, detail::max(at.front, edge + 1), 1);
      at.far = reach(edge, detail::max(at.far, at.front), 2);
      at.back = reach(edge, detail::max(at.back, at.far), 3);
      const scaled_float twice_area = scaled_cross(ring[0], ring[edge], ring[0], ring[edge + 1]);
      const scaled_vector p = scaled_step(ring[0], ring[edge]);
      const scaled_vector q = scaled_step(ring[0], ring[edge + 1]);
      const ring_summary own{twice_area,
                             scaled_length(ring[edge], ring[edge + 1]),
                             {twice_area * (p.x + q.x), twice_area * (p.y + q.y)},
                             at,
                             at,
                             at};
      if (edge == begin) {
        total = own;
      } else {
        absorb(total, own);
      }
    }
    return total;
  }

  /// `later` is of edges after those of `total`, which win a tie.
  TAUT_OUT_OF_LINE void absorb(ring_summary& total, const ring_summary& later) const {
    total.twice_area = total.twice_area + later.twice_area;
    total.length = total.length + later.length;
    total.moment = {total.moment.x + later.moment.x, total.moment.y + later.moment.y};
    if (is_longer(later.longest, total.longest)) {
      total.longest = later.longest;
    }
    if (is_narrower(later.narrowest, total.narrowest)) {
      total.narrowest = later.narrowest;
    }
    if (is_smaller(later.smallest, total.smallest)) {
      total.smallest = later.smallest;
    }
  }

  /// The indices of an edge's start and its far vertex, ascending.
  [[nodiscard]] TAUT_INLINE point2<std::uint64_t> pair_of(const caliper& at) const {
    const std::uint64_t a = indices[at.edge];
    const std::uint64_t b = indices[ring.wrapped(at.far)];
    return {detail::min(a, b), detail::max(a, b)};
  }

 private:
  /// Whether edge `later` has turned from `edge` by at least so many right angles, from 1 to 3.
  [[nodiscard]] TAUT_OUT_OF_LINE bool has_turned(std::size_t edge, std::size_t later,
                                                 int quarters) const {
    const auto test =
        test_of<cross_formula>(ring[edge], ring[edge + 1], ring[later], ring[later + 1]);
    const bool half = sign_alone(test) != sign::positive;
    if (quarters == 2 || half == (quarters == 1)) {
      return half;
    }
    const sign along = sign_alone(bit_cast<test_points<dot_formula<2>, W>>(test));
    return along != (half ? sign::negative : sign::positive);
  }

  /// The first such edge from `low` on. It is mostly near, so the steps start short and double.
  [[nodiscard]] TAUT_INLINE std::size_t reach(std::size_t edge, std::size_t low,
                                              int quarters) const {
    const auto turned = [&](std::size_t later) { return has_turned(edge, later, quarters); };
    const std::size_t end = edge + ring.size;
    std::size_t high = low;
    for (std::size_t tries = 0; high < end && !turned(high); ++tries) {
      low = high + 1;
      high += std::size_t{1} << (tries / 2);
    }
    return first_that(low, detail::min(high, end), turned);
  }

  [[nodiscard]] TAUT_INLINE bool is_longer(const caliper& a, const caliper& b) const {
    const point2<std::uint64_t> p = pair_of(a);
    const point2<std::uint64_t> q = pair_of(b);
    if (p.x == q.x && p.y == q.y) {
      return false;
    }
    const sign order = sign_alone(
        test_of<distances_formula<2>>(ring[a.edge], ring[a.far], ring[b.edge], ring[b.far]));
    return order != sign::zero ? order == sign::positive : p.x < q.x || (p.x == q.x && p.y < q.y);
  }

  [[nodiscard]] TAUT_INLINE bool is_narrower(const caliper& a, const caliper& b) const {
    return sign_alone(test_of<widths_formula>(ring[a.edge], ring[a.edge + 1], ring[a.far],
                                              ring[b.edge], ring[b.edge + 1], ring[b.far])) ==
           sign::negative;
  }

  [[nodiscard]] TAUT_INLINE bool is_smaller(const caliper& a, const caliper& b) const {
    return sign_alone(test_of<rectangles_formula>(
               ring[a.edge], ring[a.edge + 1], ring[a.far], ring[a.back], ring[a.front],
               ring[b.edge], ring[b.edge + 1], ring[b.far], ring[b.back], ring[b.front])) ==
           sign::negative;
  }
};

}  // namespace taut::detail
