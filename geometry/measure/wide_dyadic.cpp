#include <taut/geometry/measure/detail/wide_dyadic.hpp>

#include <algorithm>
#include <array>
#include <span>

#include <taut/arith/detail/host_limbs.hpp>
#include <taut/arith/detail/leading_digits.hpp>

namespace taut::detail {
namespace {

/// Limb k of the integer times 2^shift, for any k and shift >= 0.
std::uint64_t shifted_limb(limb_span integer, int shift, int k) {
  const auto limb = [&](int at) {
    if (at < 0) {
      return std::uint64_t{0};
    }
    return at < integer.count ? integer.limbs[at] : integer.fill();
  };
  const int at = k - (shift / limb_bits);
  return static_cast<std::uint64_t>(
      (((uint128{limb(at)} << limb_bits) | limb(at - 1)) << (shift % limb_bits)) >> limb_bits);
}

template <class F>
scaled_float leading_value(const test_points<F, wide_dyadic>& test) {
  const auto integers = test.map([](wide_dyadic c) { return c.mantissa; });
  const dyadic lead = with_digits_for<formula_bounds<F>::value_bits(limb_bits * measured_limbs)>(
      formula_bounds<F>::value_bits(limb_bits * integers.at[0][0].count), [&](auto lanes) {
        return leading_bits(value_in_digits<lanes(), thread_group>(integers),
                            2 * test.at[0][0].exponent);
      });
  const summands parts = difference_parts(lead.mantissa, std::int64_t{0});
  return scaled_float::of({parts.first, parts.second}, lead.exponent);
}

}  // namespace

scaled_float scaled_difference(wide_dyadic a, wide_dyadic b) {
  std::array<std::uint64_t, measured_limbs + 1> limbs{};
  const std::span difference = std::span{limbs}.first(a.mantissa.count + 1);
  uint128 borrow = 0;
  for (int k = 0; std::uint64_t& limb : difference) {
    const uint128 step =
        uint128{shifted_limb(a.mantissa, 0, k)} - shifted_limb(b.mantissa, 0, k) - borrow;
    limb = static_cast<std::uint64_t>(step);
    borrow = step >> 127;
    ++k;
  }
  const bool negative = strip_sign(difference);
  int top = a.mantissa.count;
  while (top > 0 && limbs[top] == 0) {
    --top;
  }
  // The leading 128 bits, as their first 53 and the rest rounded.
  const limb_span size{limbs.data(), a.mantissa.count + 1};
  const int spare = std::countl_zero(limbs[top]) % limb_bits;
  const std::uint64_t high = shifted_limb(size, spare, top);
  const uint128 rest = (uint128{high & 0x7ff} << limb_bits) | shifted_limb(size, spare, top - 1);
  const scaled_float found =
      scaled_float::of({static_cast<double>(high >> 11) * 0x1p75, static_cast<double>(rest)},
                       a.exponent + (limb_bits * (top - 1)) - spare);
  return negative ? -found : found;
}

scaled_float exact_products(wide_dyadic_point a, wide_dyadic_point b, wide_dyadic_point c,
                            wide_dyadic_point d, bool minus) {
  return minus ? leading_value(test_of<cross_formula>(a, b, point2{c.y, c.x}, point2{d.y, d.x}))
               : leading_value(test_of<dot_formula<2>>(a, b, c, d));
}

// All eight coordinates move to the finest unit among them, and a width that holds the largest.
sign wide_corner_sign(bool dot, wide_dyadic_point a, wide_dyadic_point b, wide_dyadic_point from,
                      point2<double> corner) {
  const std::array parts{trimmed(decode(corner.x)), trimmed(decode(corner.y))};
  const auto words =
      std::bit_cast<std::array<std::uint64_t, 2>>(std::array{parts[0].mantissa, parts[1].mantissa});
  const auto exact = [&](int axis) {
    return wide_dyadic{{&words[axis], 1}, words[axis] == 0 ? a.x.exponent : parts[axis].exponent};
  };
  const std::array given{a.x, a.y, b.x, b.y, from.x, from.y, exact(0), exact(1)};
  const int unit = std::ranges::min(given, {}, &wide_dyadic::exponent).exponent;
  int width = 1;
  for (const wide_dyadic& c : given) {
    width = std::max(width, std::min(c.mantissa.count + divide_up(c.exponent - unit, limb_bits),
                                     measured_limbs));
  }
  std::array<std::array<std::uint64_t, measured_limbs>, 8> limbs;
  const auto point = [&](int k) {
    for (int c = 2 * k; c < (2 * k) + 2; ++c) {
      for (int limb = 0; limb < width; ++limb) {
        limbs[c][limb] = shifted_limb(given[c].mantissa, given[c].exponent - unit, limb);
      }
    }
    return wide_dyadic_point{{{limbs[std::size_t{2} * k].data(), width}, unit},
                             {{limbs[(2 * k) + 1].data(), width}, unit}};
  };
  return dot ? sign_alone(test_of<dot_formula<2>>(point(0), point(1), point(2), point(3)))
             : sign_alone(test_of<cross_formula>(point(0), point(1), point(2), point(3)));
}

}  // namespace taut::detail
