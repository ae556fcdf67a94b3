// The area, length and moment of a stretch of a ring's edges.
#pragma once

#include <cmath>
#include <cstddef>

#include <taut/geometry/hull/detail/rings.hpp>
#include <taut/geometry/hull2/detail/magnitudes.hpp>
#include <taut/geometry/hull2/detail/measures.hpp>

namespace taut::detail {

struct ring_sums {
  scaled_float twice_area;  ///< Of the triangles that the edges make with vertex 0.
  scaled_float length;
  scaled_vector moment;  ///< Six times that of the area, about vertex 0.

  TAUT_OUT_OF_LINE void add(const ring_sums& more) {
    twice_area = twice_area + more.twice_area;
    length = length + more.length;
    moment = {moment.x + more.moment.x, moment.y + more.moment.y};
  }
};

/// Right at any exponents, and however thin the triangles.
template <coordinate W>
TAUT_OUT_OF_LINE ring_sums scaled_sums(ring_view<W> ring, std::size_t begin, std::size_t end) {
  ring_sums total{};
  TAUT_NO_UNROLL
  for (std::size_t edge = begin; edge < end; ++edge) {
    const scaled_float twice_area = scaled_cross(ring[0], ring[edge], ring[0], ring[edge + 1]);
    const scaled_vector p = scaled_step(ring[0], ring[edge]);
    const scaled_vector q = scaled_step(ring[0], ring[edge + 1]);
    total.add({twice_area,
               scaled_length(ring[edge], ring[edge + 1]),
               {twice_area * (p.x + q.x), twice_area * (p.y + q.y)}});
  }
  return total;
}

/// In double-doubles where those do them justice, as in edge_sums.
template <coordinate W>
TAUT_INLINE ring_sums sums_of(ring_view<W> ring, std::size_t begin, std::size_t end) {
  const auto spoke = [origin = ring[0]](point2<W> p) {
    return point2{exact_difference(p.x, origin.x), exact_difference(p.y, origin.y)};
  };
  edge_sums sums;
  point2<double_double> moment;
  point2<double_double> from = spoke(ring[begin]);
  const double start = std::fabs(from.x.high) + std::fabs(from.y.high);
  TAUT_NO_UNROLL
  for (std::size_t edge = begin; edge < end; ++edge) {
    const point2<double_double> to = spoke(ring[edge + 1]);
    const edge_sums own = edge_sums::of(from, to, difference(ring[edge + 1], ring[edge]));
    const double_double weight = exact_sum(own.twice_area.high, own.twice_area.low);
    moment = {moment.x + (weight * (from.x + to.x)), moment.y + (weight * (from.y + to.y))};
    sums.add(own);
    from = to;
  }
  const double area = sums.twice_area.rounded();
  const double length = sums.length.rounded();
  if (start + length < 0x1p200 && length > 0x1p-200 && area > 0x1p-400 &&
      area > 0x1p-44 * sums.products) {
    const auto scaled = [](double_double sum) { return scaled_float::sum_of(sum.high, sum.low); };
    return {scaled(sums.twice_area), scaled(sums.length), {scaled(moment.x), scaled(moment.y)}};
  }
  return scaled_sums(ring, begin, end);
}

}  // namespace taut::detail
