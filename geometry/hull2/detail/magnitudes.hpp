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
template <class W>
TAUT_INLINE scaled_vector scaled_step(point2<W> from, point2<W> to) {
  return {scaled_difference(to.x, from.x), scaled_difference(to.y, from.y)};
}

/// 0 or 1, as a coordinate of the same kind as another.
template <coordinate W>
TAUT_INLINE W constant_like(W /*other*/, int value) {
  return static_cast<W>(value);
}

template <class W>
TAUT_INLINE scaled_vector scaled_position(point2<W> p) {
  return scaled_step({constant_like(p.x, 0), constant_like(p.x, 0)}, p);
}

/// (b.x - a.x) (d.x - c.x) + (b.y - a.y) (d.y - c.y), or with a minus, to 2^-57 however it cancels.
template <coordinate W>
TAUT_INLINE scaled_float exact_products(point2<W> a, point2<W> b, point2<W> c, point2<W> d,
                                        bool minus) {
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

/// The same, in double-doubles where little cancels.
template <class W>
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
  return exact_products(a, b, c, d, minus);
}

/// Of b - a and d - c.
template <class W>
TAUT_INLINE scaled_float scaled_dot(point2<W> a, point2<W> b, point2<W> c, point2<W> d) {
  return paired_products(a, b, c, d, false);
}

template <class W>
TAUT_INLINE scaled_float scaled_cross(point2<W> a, point2<W> b, point2<W> c, point2<W> d) {
  return paired_products(a, b, point2{c.y, c.x}, point2{d.y, d.x}, true);
}

template <class W>
TAUT_INLINE scaled_float scaled_length(point2<W> a, point2<W> b) {
  const scaled_vector step = scaled_step(a, b);
  return length_of(step.x, step.y);
}

}  // namespace taut::detail
