// The area, length and moment of a stretch of a ring's edges, quickly where that is safe.
#pragma once

#include <cmath>
#include <cstddef>

#include <taut/geometry/hull2/detail/measures.hpp>
#include <taut/geometry/hull2/detail/scaled_sums.hpp>

namespace taut::detail {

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
