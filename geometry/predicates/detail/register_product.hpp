// The orientation determinant of points of a few limbs, in one thread's registers.
//
// With their sign bits flipped, the coordinates are all positive and their differences unchanged.
// The differences of their digits are then signed digits, with no borrow to pass on. Base 2^28 is
// the largest whose columns still fit in 64 bits.
#pragma once

#include <cstdint>

#include <taut/core/sign.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>

namespace taut::detail {

template <int Limbs>
class register_digits {
 public:
  static constexpr int bits = 28;
  static constexpr int count = divide_up(limb_bits * Limbs, bits);
  static_assert(2 * count < 127, "two columns of products of 2^56, and a carry, fit in 63 bits");

  /// Requires at most `Limbs`. If `paired`, their number is even and they are aligned to 16 bytes.
  TAUT_INLINE register_digits(limb_span number, [[maybe_unused]] bool paired) {
    std::uint64_t limbs[Limbs + 1] = {};
#ifdef __CUDA_ARCH__
    if (paired) {
      TAUT_UNROLL(Limbs)
      for (int i = 0; i < Limbs; i += 2) {
        if (i < number.count) {
          const ulonglong2 pair = __ldg(reinterpret_cast<const ulonglong2*>(number.limbs + i));
          limbs[i] = pair.x;
          limbs[i + 1] = pair.y;
        }
      }
    } else
#endif
    {
      TAUT_UNROLL(Limbs)
      for (int i = 0; i < Limbs; ++i) {
        limbs[i] = i < number.count ? number.limbs[i] : 0;
      }
    }
    TAUT_UNROLL(Limbs)
    for (int i = 0; i < Limbs; ++i) {
      limbs[i] ^= i == number.count - 1 ? std::uint64_t{1} << 63 : 0;
    }
    TAUT_UNROLL(count)
    for (int k = 0; k < count; ++k) {
      const int limb = bits * k / limb_bits;
      const uint128 window = (uint128{limbs[limb + 1]} << limb_bits) | limbs[limb];
      digits_[k] = static_cast<std::int32_t>((window >> (bits * k % limb_bits)) & low_bits(bits));
    }
  }

  TAUT_INLINE friend register_digits operator-(register_digits a, const register_digits& b) {
    TAUT_UNROLL(count)
    for (int k = 0; k < count; ++k) {
      a.digits_[k] -= b.digits_[k];
    }
    return a;
  }

  /// The sign of p q + r s. The columns are carried from the lowest up, and leave digits that are
  /// not negative, so the last carry decides unless it is zero.
  TAUT_INLINE friend sign sign_of_products(const register_digits& p, const register_digits& q,
                                           const register_digits& r, const register_digits& s) {
    std::int64_t carry = 0;
    std::uint32_t left_behind = 0;
    TAUT_UNROLL_ALL
    for (int column = 0; column < (2 * count) - 1; ++column) {
      std::int64_t sum = 0;
      TAUT_UNROLL_ALL
      for (int k = 0; k < count; ++k) {
        if (k <= column && column - k < count) {
          carry += std::int64_t{p.digits_[k]} * q.digits_[column - k];
          sum += std::int64_t{r.digits_[k]} * s.digits_[column - k];
        }
      }
      carry += sum;
      left_behind |= static_cast<std::uint32_t>(carry);
      carry >>= bits;
    }
    return sign_of(carry != 0 ? carry : std::int64_t{left_behind & low_bits(bits)});
  }

 private:
  std::int32_t digits_[count];
};

/// Requires coordinates of at most `Limbs`. See register_digits for `paired`.
template <int Limbs>
TAUT_INLINE sign orientation_in_registers(wide_point a, wide_point b, wide_point c, bool paired) {
  using digits = register_digits<Limbs>;
  const digits ax{a.x, paired};
  const digits bx = digits{b.x, paired} - ax;
  const digits cx = digits{c.x, paired} - ax;
  const digits ay{a.y, paired};
  return sign_of_products(bx, digits{c.y, paired} - ay, ay - digits{b.y, paired}, cx);
}

}  // namespace taut::detail
