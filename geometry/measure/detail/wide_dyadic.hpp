// What the measures need of a coordinate, for wide ones with a unit. All of it runs on the host.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull2/detail/scaled_sums.hpp>
#include <taut/geometry/points/detail/point_reader.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

/// The number mantissa * 2^exponent. Those that meet have one width and one exponent.
struct wide_dyadic {
  limb_span mantissa;
  int exponent;
};

using wide_dyadic_point = point2<wide_dyadic>;

/// As many as hold every double in one unit, which is never below 2^least_exponent.
constexpr int measured_limbs = divide_up(coordinate_bits<double>, limb_bits);
constexpr int least_exponent = -1074;

struct wide_dyadic_reader {
  point_reader<limb_span> mantissas;
  int exponent;

  wide_dyadic_point operator[](std::size_t i) const {
    return {{mantissas[i].x, exponent}, {mantissas[i].y, exponent}};
  }
};

inline wide_dyadic constant_like(wide_dyadic other, int value) {
  return {{value == 0 ? wide_zero : wide_one, other.mantissa.count}, other.exponent};
}

/// a - b, to 2^-105 of itself.
scaled_float scaled_difference(wide_dyadic a, wide_dyadic b);

scaled_float exact_products(wide_dyadic_point a, wide_dyadic_point b, wide_dyadic_point c,
                            wide_dyadic_point d, bool minus);

template <class F>
sign sign_alone(const test_points<F, wide_dyadic>& test) {
  return exact_sign<limb_bits * measured_limbs>(test.map([](wide_dyadic c) { return c.mantissa; }));
}

/// The sign of dot_formula<2> or cross_formula on b - a and corner - from.
sign wide_corner_sign(bool dot, wide_dyadic_point a, wide_dyadic_point b, wide_dyadic_point from,
                      point2<double> corner);

template <class F>
sign corner_sign(wide_dyadic_point a, wide_dyadic_point b, wide_dyadic_point from,
                 point2<double> corner) {
  return wide_corner_sign(std::same_as<F, dot_formula<2>>, a, b, from, corner);
}

inline ring_sums sums_of(ring_view<wide_dyadic> ring, std::size_t begin, std::size_t end) {
  return scaled_sums(ring, begin, end);
}

}  // namespace taut::detail
