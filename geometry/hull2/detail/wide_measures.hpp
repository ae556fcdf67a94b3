// The area and perimeter of a convex ring of wide points.
//
// The triangles that the edges make with vertex 0 all have the same sign, so their areas' leading
// bits are enough. The terms are added as integers, so every back end gives the same bits.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/measures.hpp>
#include <taut/geometry/points/detail/length_unit.hpp>
#include <taut/geometry/predicates/detail/wide_columns.hpp>

namespace taut::detail {

/// Some of twice the area, and some of the perimeter.
template <class T>
struct measure_pair {
  T twice_area;
  T length;
};

TAUT_INLINE dyadic edge_length(wide_point from, wide_point to) {
  const unbounded_float dx = unbounded_difference(to.x, from.x);
  const unbounded_float dy = unbounded_difference(to.y, from.y);
  const int scale = detail::max(dx.exponent, dy.exponent);
  const double x = dx.at_scale(scale);
  const double y = dy.at_scale(scale);
  const dyadic length = decode(std::sqrt((x * x) + (y * y)));
  return {.mantissa = length.mantissa, .exponent = length.exponent + scale};
}

/// An edge's two terms, without the padding of two dyadics. These are most of the hull's scratch
/// memory when every point is a vertex.
struct edge_terms {
  measure_pair<std::int64_t> mantissa;
  measure_pair<int> exponent;

  TAUT_INLINE static edge_terms of(dyadic twice_area, dyadic length) {
    return {{twice_area.mantissa, length.mantissa}, {twice_area.exponent, length.exponent}};
  }
  [[nodiscard]] TAUT_INLINE dyadic twice_area() const {
    return {mantissa.twice_area, exponent.twice_area};
  }
  [[nodiscard]] TAUT_INLINE dyadic length() const { return {mantissa.length, exponent.length}; }
};

/// The bits of each term.
struct term_widths {
  const edge_terms* terms;

  TAUT_INLINE measure_pair<int> operator()(std::size_t i) const {
    return {bit_width(terms[i].twice_area()), bit_width(terms[i].length())};
  }

  TAUT_INLINE measure_pair<int> operator()(measure_pair<int> a, measure_pair<int> b) const {
    return {detail::max(a.twice_area, b.twice_area), detail::max(a.length, b.length)};
  }
};

/// Each term as a whole number of units.
struct term_counts {
  const edge_terms* terms;
  measure_pair<int> unit_exponent;

  TAUT_INLINE measure_pair<uint128> operator()(std::size_t i) const {
    const auto count = [](dyadic term, int unit) {
      const uint128 size = magnitude(term.mantissa);
      const int shift = clamp(term.exponent - unit, -127, 127);
      return shift < 0 ? size >> -shift : size << shift;
    };
    return {count(terms[i].twice_area(), unit_exponent.twice_area),
            count(terms[i].length(), unit_exponent.length)};
  }

  TAUT_INLINE measure_pair<uint128> operator()(measure_pair<uint128> a,
                                               measure_pair<uint128> b) const {
    return {a.twice_area + b.twice_area, a.length + b.length};
  }
};

/// `ring` is the indices of the vertices, at least one.
template <backend Backend>
ring_measures measure_wide_ring(Backend& backend, wide_points points, const std::uint64_t* ring,
                                std::size_t vertices, length_unit unit) {
  const auto term_array = allocate<edge_terms>(backend, vertices);
  edge_terms* const terms = term_array.data();
  const auto measure_edge = [=] TAUT_LAMBDA(std::size_t i) {
    const wide_point from = points[ring[i]];
    const wide_point to = points[ring[i + 1 == vertices ? 0 : i + 1]];
    terms[i] =
        edge_terms::of(leading_determinant(points[ring[0]], from, to), edge_length(from, to));
  };
  backend.for_each(vertices, measure_edge, 8 * points.point_words());

  const auto widest = allocate<measure_pair<int>>(backend, 1);
  backend.reduce(vertices, term_widths{terms}, term_widths{terms}, {0, 0}, widest.data());
  const measure_pair<int> width = backend.read(widest.data());
  const int room = 127 - bit_width(std::uint64_t{vertices});
  const term_counts counts{terms, {width.twice_area - room, width.length - room}};
  const auto total = allocate<measure_pair<uint128>>(backend, 1);
  backend.reduce(vertices, counts, counts, {0, 0}, total.data());
  const measure_pair<uint128> sum = backend.read(total.data());
  return {.area = unit.measure(2, static_cast<long double>(sum.twice_area),
                               counts.unit_exponent.twice_area - 1),
          .perimeter =
              unit.measure(1, static_cast<long double>(sum.length), counts.unit_exponent.length)};
}

}  // namespace taut::detail
