// Numbers of a single modulus, for the cases where a whole residue_ring is more than is needed.
#pragma once

#include <taut/arith/detail/dyadic.hpp>
#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/limbs.hpp>
#include <taut/arith/detail/mixed_radix.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

/// An integer modulo 2^128, the one modulus whose reduction is free.
class residue128 {
 public:
  static constexpr int bits = 127;

  residue128() = default;
  TAUT_INLINE explicit residue128(uint128 value) : value_{value} {}

  /// value * 2^shift. Requires shift >= 0.
  TAUT_INLINE explicit residue128(std::int64_t value, int shift)
      : value_{shift < 128 ? static_cast<uint128>(int128{value}) << shift : 0} {}

  TAUT_INLINE static residue128 from_limbs(limb_span source) {
    const std::uint64_t high = source.count > 1 ? source.limbs[1] : source.fill();
    return residue128{(uint128{high} << limb_bits) | source.limbs[0]};
  }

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

/// Requires an exponent that is not negative.
TAUT_INLINE std::uint32_t form_of(dyadic integer, const modulus& m) {
  return m.encode(integer.mantissa, integer.exponent);
}

TAUT_INLINE std::uint32_t form_of(limb_span integer, const modulus& m) {
  std::uint32_t form = integer.negative() ? m.encode(-1, 0) : 0;
  TAUT_NO_UNROLL
  for (int half = (2 * integer.count) - 1; half >= 0; --half) {
    const auto digit = static_cast<std::uint32_t>(integer.limbs[half / 2] >> (32 * (half % 2)));
    form = m.add(m.multiply(form, m.r_squared), m.multiply(digit, m.r_squared));
  }
  return form;
}

template <int Count, lane_group Group>
TAUT_OUT_OF_LINE sign sign_of_residues(lanes<std::uint32_t, Count, Group>& residues, int count) {
  return mixed_radix_sign(residues, count);
}

/// The sign of an expression below 2^bits in magnitude, for 0 < bits <= MaxBits, evaluated one
/// modulus at a time and in no more of them than `bits` requires. Only the result's residues are
/// ever stored, so a lone device thread can afford any width.
///
/// form_modulo(m) evaluates it. All threads of the group call this together.
template <int MaxBits, lane_group Group, class Expression>
TAUT_INLINE sign sign_by_residues(int bits, Expression form_modulo) {
  // Few capacities mean few tables of primes to compile.
  constexpr int needed = lanes_for(MaxBits, modulus::bits);
  constexpr int capacity = needed <= 12 ? 12 : divide_up(needed, 69) * 69;
  using residues = lanes<std::uint32_t, capacity, Group>;
  const int count = lanes_for(bits, modulus::bits);
  residues result;
  TAUT_NO_UNROLL
  for (int s = 0; s < divide_up(count, Group::size); ++s) {
    result.slot[s] = form_modulo(modulus_at<capacity>(residues::lane_of(s)));
  }
  return sign_of_residues(result, count);
}

}  // namespace taut::detail
