// Double-doubles with an exponent of their own, which neither overflow nor underflow. See
// double_double.hpp for the flags that they need.
#pragma once

#include <cmath>
#include <cstdint>

#include <taut/arith/detail/double_double.hpp>
#include <taut/arith/detail/dyadic.hpp>

namespace taut::detail {

/// The number value * 2^exponent, where the high part of `value` is 0 or from 1 to 2 in magnitude.
struct scaled_float {
  double_double value;
  int exponent = zero_exponent;

  /// Far below any other, but safe to add.
  static constexpr int zero_exponent = -(1 << 24);

  /// Requires a sum that is 0, or within 2^1000 of 1 either way.
  TAUT_INLINE static scaled_float of(double_double parts, int exponent) {
    const double_double sum = exact_sum(parts.high, parts.low);
    const int excess = sum.high == 0 ? 0 : binary_exponent(std::fabs(sum.high));
    const double factor = power_of_two(-excess);
    return {{sum.high * factor, sum.low * factor},
            sum.high == 0 ? zero_exponent : exponent + excess};
  }

  /// The sum of any two finite doubles.
  TAUT_INLINE static scaled_float sum_of(double a, double b) {
    const double size = std::fabs(a + b);
    if (size > 0x1p900) {
      return of({a * 0x1p-200, b * 0x1p-200}, 200);
    }
    const double_double sum = exact_sum(a, b);
    return size < 0x1p-900 ? of({sum.high * 0x1p200, sum.low * 0x1p200}, -200) : of(sum, 0);
  }

  [[nodiscard]] TAUT_INLINE bool is_zero() const { return value.high == 0; }
  [[nodiscard]] TAUT_INLINE double rounded() const {
    return is_zero() ? 0 : std::ldexp(value.high, exponent);
  }

  /// Divided by 2^scale, for scale >= exponent. What could not matter beside 1 is left out.
  [[nodiscard]] TAUT_INLINE double_double at_scale(int scale) const {
    const double factor = scale - exponent > 300 ? 0 : power_of_two(exponent - scale);
    return {value.high * factor, value.low * factor};
  }

  TAUT_INLINE friend scaled_float operator-(scaled_float a) {
    return {{-a.value.high, -a.value.low}, a.exponent};
  }

  TAUT_OUT_OF_LINE friend scaled_float operator+(scaled_float a, scaled_float b) {
    const int scale = detail::max(a.exponent, b.exponent);
    const double_double sum = a.at_scale(scale) + b.at_scale(scale);
    return std::fabs(sum.rounded()) < 0x1p-900 ? scaled_float{} : of(sum, scale);
  }

  TAUT_INLINE friend scaled_float operator-(scaled_float a, scaled_float b) { return a + -b; }

  TAUT_OUT_OF_LINE friend scaled_float operator*(scaled_float a, scaled_float b) {
    return of(a.value * b.value, a.exponent + b.exponent);
  }

  /// Requires a divisor that is not zero.
  TAUT_OUT_OF_LINE friend scaled_float operator/(scaled_float a, scaled_float b) {
    const double quotient = a.value.high / b.value.high;
    const double rest = (a.value - (double_double{quotient, 0} * b.value)).rounded();
    return of({quotient, rest / b.value.high}, a.exponent - b.exponent);
  }
};

TAUT_INLINE scaled_float scaled(double value) {
  return scaled_float::sum_of(value, 0);
}

/// The length of (x, y), as in plain doubles.
TAUT_OUT_OF_LINE scaled_float length_of(scaled_float x, scaled_float y) {
  const int scale = detail::max(x.exponent, y.exponent);
  const double u = x.at_scale(scale).high;
  const double v = y.at_scale(scale).high;
  return scaled_float::of({std::sqrt((u * u) + (v * v)), 0}, scale);
}

/// As in plain doubles. Requires a number that is not negative.
TAUT_INLINE scaled_float square_root(scaled_float square) {
  return scaled_float::of({std::sqrt(square.value.high * (square.exponent % 2 == 0 ? 1 : 2)), 0},
                          square.exponent >> 1);
}

/// The sum of `Count` <= 8 products of two numbers each, to 2^-57 of itself however they cancel.
///
/// The products are cut into halves, which are added from the highest exponent down. It stops once
/// the sum has no room for the next, since all the rest is then too small to matter.
template <int Count>
TAUT_OUT_OF_LINE scaled_float sum_of_products(const dyadic (&factors)[Count][2],
                                              const bool (&subtracted)[Count]) {
  int128 halves[2 * Count];
  int exponents[2 * Count];
  TAUT_NO_UNROLL
  for (int k = 0; k < Count; ++k) {
    const int128 product =
        int128{factors[k][0].mantissa} * factors[k][1].mantissa * (subtracted[k] ? -1 : 1);
    halves[k] = product >> 63;
    halves[Count + k] = product & ((int128{1} << 63) - 1);
    exponents[Count + k] = factors[k][0].exponent + factors[k][1].exponent;
    exponents[k] = exponents[Count + k] + 63;
  }
  const auto width_of = [](int128 value) {
    const auto size = static_cast<uint128>(value < 0 ? -value : value);
    const auto high = static_cast<std::uint64_t>(size >> 64);
    return high != 0 ? 64 + bit_width(high) : bit_width(static_cast<std::uint64_t>(size));
  };
  int128 sum = 0;
  int exponent = 0;
  TAUT_NO_UNROLL
  for (int step = 0; step < 2 * Count; ++step) {
    int next = 0;
    for (int k = 1; k < 2 * Count; ++k) {
      next = exponents[k] > exponents[next] ? k : next;
    }
    if (sum != 0 && width_of(sum) + exponent - exponents[next] > 125) {
      break;
    }
    sum = (sum == 0 ? 0 : sum * (int128{1} << (exponent - exponents[next]))) + halves[next];
    exponent = exponents[next];
    exponents[next] = scaled_float::zero_exponent;
  }
  const int cut = detail::max(width_of(sum) - 62, 0);
  const auto leading = static_cast<std::int64_t>(sum >> cut);
  return scaled_float::of(
      {static_cast<double>(leading >> 32) * 0x1p32, static_cast<double>(leading & 0xffffffff)},
      exponent + cut);
}

}  // namespace taut::detail
