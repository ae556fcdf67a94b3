// The area, length and moment of a stretch of a ring's edges, quickly where that is safe.
#pragma once

#include <cmath>
#include <cstddef>

#include <taut/core/detail/segments.hpp>
#include <taut/geometry/hull2/detail/measures.hpp>
#include <taut/geometry/hull2/detail/scaled_sums.hpp>

namespace taut::detail {

static_assert(chunk_items <= 32, "the error bounds of sums_of count on it");

/// The sums over at most chunk_items edges of a convex ring: in double-doubles if the test at the
/// end passes, and else by scaled_sums.
///
/// Let eps = 2^-53, A be the exact twice_area, P = sums.products, and D the largest size of a
/// spoke's coordinate. If the test passes, twice_area is within 2^-54 A, the length within 3.1 eps
/// of itself, and the moment within 2^-57 A D. No stretch has a negative area or length, so the
/// bounds carry over to the whole ring. Before its last rounding, the centroid is then off by less
/// than 2^-53 of the largest coordinate, which is at least D / 2.
///
/// - Area. The spokes are exact. A product is off by 8 eps^2 of its size, and its low part is at
///   most 3 eps of that. So each sum or difference rounds two numbers of at most 3 eps P. The
///   products add 8 eps^2 P, their differences 6 eps^2 P in all, and the 32 sums 6 eps^2 P each:
///   206 eps^2 P. The test ensures P < 2^44 A, which makes that less than 0.81 * 2^-54 A. No
///   triangle is negative, so the high parts stay near or below A, and add less than 2^-94 A.
/// - Moment. The weights are off by 14 eps^2 P < 0.88 * 2^-58 A in all, and each is multiplied by
///   at most 2 D. They are normalised and not negative, so the rest adds less than 2^-92 A D.
/// - Length. An edge's difference counts twice in its square, and the product and the sum once. The
///   root halves those 4 eps and adds one. The sum of the edges adds less than 2^-94.
/// - Overflow. No spoke is longer than start + length < 2^200, so no term reaches 2^610. Otherwise
///   the length is too large, infinite or NaN, and the test fails.
/// - Underflow. It costs a product 2^-1075, and so an edge's length 2^-537. That is nothing beside
///   a length above 2^-200, A above 2^-400, and A D above 2^-603.
///
/// Double-doubles need round-to-nearest, subnormals and no contraction. standard_floats and the
/// library's compiler options see to that.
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
