// Numbers of a single modulus, for the cases where a whole residue_ring is more than is needed.
#pragma once

#include <cstdint>

#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/mixed_radix.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

/// An integer modulo 2^128, the one modulus whose reduction is free.
class residue128 {
 public:
  static constexpr int bits = 127;

  TAUT_INLINE explicit residue128(uint128 value) : value_{value} {}

  /// value * 2^shift. Requires shift >= 0.
  TAUT_INLINE explicit residue128(std::int64_t value, int shift)
      : value_{shift < 128 ? static_cast<uint128>(int128{value}) << shift : 0} {}

  TAUT_INLINE friend residue128 operator+(residue128 a, residue128 b) {
    return residue128{a.value_ + b.value_};
  }
  TAUT_INLINE friend residue128 operator-(residue128 a, residue128 b) {
    return residue128{a.value_ - b.value_};
  }
  TAUT_INLINE friend residue128 operator*(residue128 a, residue128 b) {
    return residue128{a.value_ * b.value_};
  }

  [[nodiscard]] TAUT_INLINE taut::sign sign() const { return sign_of(static_cast<int128>(value_)); }

 private:
  uint128 value_;
};

/// One lane of a multi-modulus number.
struct residue {
  std::uint32_t form;
  const modulus* m;

  TAUT_INLINE friend residue operator+(residue a, residue b) {
    return {.form = a.m->add(a.form, b.form), .m = a.m};
  }
  TAUT_INLINE friend residue operator-(residue a, residue b) {
    return {.form = a.m->subtract(a.form, b.form), .m = a.m};
  }
  TAUT_INLINE friend residue operator*(residue a, residue b) {
    return {.form = a.m->multiply(a.form, b.form), .m = a.m};
  }
};

/// The sign of an expression below 2^bits in magnitude, for 0 < bits <= MaxBits, evaluated one
/// modulus at a time and in no more of them than `bits` requires. Only the result's residues are
/// ever stored, so a lone device thread can afford any width.
///
/// `expression(number)` evaluates it, where number(value, shift) makes a `residue`.
template <int MaxBits, class Expression>
TAUT_INLINE sign sign_by_residues(int bits, Expression expression) {
  constexpr int capacity = lanes_for(MaxBits, modulus::bits);
  const int count = lanes_for(bits, modulus::bits);
  lanes<std::uint32_t, capacity, thread_group> result{};
  TAUT_UNROLL(capacity)
  for (int lane = 0; lane < count; ++lane) {
    const modulus* const m = &modulus_at<capacity>(lane);
    const auto number = [m](std::int64_t value, int shift) {
      return residue{.form = m->encode(value, shift), .m = m};
    };
    result.slot[lane] = expression(number).form;
  }
  return mixed_radix_sign(result, count);
}

}  // namespace taut::detail
