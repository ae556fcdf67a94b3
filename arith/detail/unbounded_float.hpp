// Rounded differences whose exponent is kept apart, so that nothing overflows or underflows.
#pragma once

#include <taut/arith/detail/dyadic.hpp>
#include <taut/arith/detail/limbs.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

/// The number value * 2^exponent, where `value` is a whole number.
struct unbounded_float {
  double value;
  int exponent;

  /// Divided by 2^scale, for scale >= exponent or a zero value. What would be tiny is left at most
  /// 2^-370, far below the error of anything whole beside it.
  [[nodiscard]] TAUT_INLINE double at_scale(int scale) const {
    return value * power_of_two(clamp(exponent - scale, -500, 0));
  }

  /// The magnitude is below 2^this.
  [[nodiscard]] TAUT_INLINE int exponent_bound() const {
    return value == 0 ? 0 : binary_exponent(value) + 1 + exponent;
  }
};

/// The leading 61 bits or more of value * 2^exponent, rounded down.
TAUT_INLINE dyadic leading_bits(int128 value, int exponent) {
  const int excess = bit_width(static_cast<std::uint64_t>((value < 0 ? ~value : value) >> 63));
  return {.mantissa = static_cast<std::int64_t>(value >> excess), .exponent = exponent + excess};
}

/// a - b, of decoded numbers. The smaller loses bits only beside one that is at least 2^9 times as
/// large. Those and the bits cut off are less than 2^-59 of it; then it is rounded once.
TAUT_INLINE unbounded_float unbounded_difference(dyadic a, dyadic b) {
  constexpr int headroom = 62;
  a.exponent = a.mantissa == 0 ? b.exponent : a.exponent;
  b.exponent = b.mantissa == 0 ? a.exponent : b.exponent;
  const int top = detail::max(a.exponent, b.exponent);
  const auto align = [top](dyadic d) {
    return (int128{d.mantissa} * (int128{1} << headroom)) >> detail::min(top - d.exponent, 127);
  };
  const dyadic cut = leading_bits(align(a) - align(b), top - headroom);
  return {.value = static_cast<double>(cut.mantissa), .exponent = cut.exponent};
}

/// a - b, of equal widths, from just its leading limbs. Those left out and the bits cut off are
/// less than 2^-55 of it; then it is rounded once. It is zero only if a equals b.
TAUT_INLINE unbounded_float unbounded_difference(limb_span a, limb_span b) {
  constexpr int128 enough = int128{1} << 56;
  int limb = a.count - 1;
  int128 lead =
      int128{static_cast<std::int64_t>(a.limbs[limb])} - static_cast<std::int64_t>(b.limbs[limb]);
  TAUT_NO_UNROLL
  while (limb > 0 && -enough < lead && lead < enough) {
    --limb;
    lead = (lead * (int128{1} << limb_bits)) + a.limbs[limb] - b.limbs[limb];
  }
  const dyadic cut = leading_bits(lead, limb_bits * limb);
  return {.value = static_cast<double>(cut.mantissa), .exponent = cut.exponent};
}

}  // namespace taut::detail
