// Integers as arrays of 64-bit limbs in two's complement, lowest first.
#pragma once

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

constexpr int limb_bits = 64;

/// One such integer, with at least one limb.
struct limb_span {
  const std::uint64_t* limbs;
  int count;

  [[nodiscard]] TAUT_INLINE bool negative() const { return (limbs[count - 1] >> 63) != 0; }

  /// What the limbs beyond `count` would hold.
  [[nodiscard]] TAUT_INLINE std::uint64_t fill() const {
    return negative() ? ~std::uint64_t{0} : 0;
  }

  /// Digit k in base 2^Bits, at most 2^Bits in magnitude and zero beyond the limbs. A negative x is
  /// taken as -(~x) - 1, which needs no borrow and leaves its leading digits zero.
  template <int Bits>
  [[nodiscard]] TAUT_INLINE std::int64_t signed_digit(int k) const {
    const std::uint64_t flip = fill();
    const int limb = Bits * k / limb_bits;
    const int offset = Bits * k % limb_bits;
    std::uint64_t bits = limb < count ? (limbs[limb] ^ flip) >> offset : 0;
    if (offset + Bits > limb_bits && limb + 1 < count) {
      bits |= (limbs[limb + 1] ^ flip) << (limb_bits - offset);
    }
    const auto size = static_cast<std::int64_t>(bits & ((std::uint64_t{1} << Bits) - 1));
    return flip == 0 ? size : -size - (k == 0 ? 1 : 0);
  }
};

}  // namespace taut::detail
