#pragma once

#include <taut/arith/detail/digit_ring.hpp>
#include <taut/arith/detail/unbounded_float.hpp>

namespace taut::detail {

/// number * 2^exponent, within 2^-61 of its size.
template <int Lanes>
dyadic leading_bits(const digit_ring<Lanes>& number, int exponent) {
  constexpr int digit_bits = digit_ring<Lanes>::lane_bits;
  constexpr int128 enough = int128{1} << 72;
  int128 leading = 0;
  int lane = Lanes;
  while (lane > 0 && -enough < leading && leading < enough) {
    leading = (leading * (1 << digit_bits)) + number.digit(--lane);
  }
  return leading_bits(leading, (lane * digit_bits) + exponent);
}

}  // namespace taut::detail
