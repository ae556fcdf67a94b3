// Lengths and products of differences of points, to a small part of an ulp at any exponents.
#pragma once

#include <taut/arith/detail/scaled_float.hpp>
#include <taut/geometry/points/detail/coordinates.hpp>

namespace taut::detail {

using scaled_vector = point2<scaled_float>;

template <coordinate W>
TAUT_OUT_OF_LINE scaled_float scaled_difference(W a, W b) {
  const summands parts = difference_parts(a, b);
  return scaled_float::sum_of(parts.first, parts.second);
}

/// to - from
template <coordinate W>
TAUT_INLINE scaled_vector scaled_step(point2<W> from, point2<W> to) {
  return {scaled_difference(to.x, from.x), scaled_difference(to.y, from.y)};
}

/// (b.x - a.x) (d.x - c.x) + (b.y - a.y) (d.y - c.y), or with a minus.
template <coordinate W>
TAUT_OUT_OF_LINE scaled_float paired_products(point2<W> a, point2<W> b, point2<W> c, point2<W> d,
                                              bool minus) {
  const scaled_vector u = scaled_step(a, b);
  const scaled_vector v = scaled_step(c, d);
  const scaled_float left = u.x * v.x;
  const scaled_float right = u.y * v.y;
  const scaled_float sum = left + (minus ? -right : right);
  if (sum.exponent > detail::max(left.exponent, right.exponent) - 44) {
    return sum;
  }
  const W ends[2][4] = {{b.x, a.x, d.x, c.x}, {b.y, a.y, d.y, c.y}};
  dyadic factors[8][2];
  bool subtracted[8];
  TAUT_NO_UNROLL
  for (int k = 0; k < 8; ++k) {
    factors[k][0] = decode(ends[k / 4][k % 2]);
    factors[k][1] = decode(ends[k / 4][2 + (k / 2 % 2)]);
    subtracted[k] = (k + (k / 2) + (minus ? k / 4 : 0)) % 2 == 1;
  }
  return sum_of_products(factors, subtracted);
}

/// Of b - a and d - c.
template <coordinate W>
TAUT_INLINE scaled_float scaled_dot(point2<W> a, point2<W> b, point2<W> c, point2<W> d) {
  return paired_products(a, b, c, d, false);
}

template <coordinate W>
TAUT_INLINE scaled_float scaled_cross(point2<W> a, point2<W> b, point2<W> c, point2<W> d) {
  return paired_products(a, b, point2{c.y, c.x}, point2{d.y, d.x}, true);
}

template <coordinate W>
TAUT_INLINE scaled_float scaled_length(point2<W> a, point2<W> b) {
  const scaled_vector step = scaled_step(a, b);
  return length_of(step.x, step.y);
}

}  // namespace taut::detail
