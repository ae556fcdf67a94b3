// Arithmetic that notices overflow, over either ring.
//
// Each value carries a bound on its size, which costs one integer operation a step. Only when a
// result's bound passes the limit is the value itself looked at. Three guard bits between that
// limit and the ring's own keep every result exact until it has been judged.
#pragma once

#include <cstdint>

#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/limbs.hpp>
#include <taut/arith/detail/ring_extent.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

constexpr int guard_bits = 3;

/// The bound of a number that has overflowed. Sums of a few of these still fit in an int.
constexpr int no_bound = 1 << 28;

/// Numbers of `lanes` lanes hold what is below 2^this in magnitude.
template <class Ring>
TAUT_HOST_DEVICE constexpr int checked_bits(int lanes) {
  return (Ring::lane_bits * lanes) - 2 - guard_bits;
}

/// In memory, one word for each lane and then the bound.
template <class Ring>
struct checked {
  Ring value{};
  int bound = 0;  ///< The value is below 2^bound in magnitude.

  [[nodiscard]] TAUT_INLINE bool overflowed() const { return bound >= no_bound; }

  TAUT_INLINE static checked load(const Ring::word* words, int lanes) {
    return {Ring::load(words, lanes), static_cast<int>(words[lanes])};
  }

  /// `words` may be where an operand came from.
  TAUT_INLINE void store(Ring::word* words, int lanes) const {
    Ring::group::collectives::sync();
    value.store(words, lanes);
    if (Ring::group::rank() == 0) {
      words[lanes] = bound;
    }
    Ring::group::collectives::sync();
  }
};

/// A tight bound on `value`, or no_bound if it does not fit. Requires it to be below 2^bound, and
/// that to be within the guard bits.
template <class Ring>
TAUT_OUT_OF_LINE int judged_bound(const Ring value, int bound, ring_extent used) {
  const int bits = checked_bits<Ring>(used.lanes);
  const int width = value.width(used, bound);
  if (width != bits + 1) {
    return width <= bits ? width : no_bound;
  }
  const sign direction = value.sign(used, bound);
  const Ring excess = value - Ring{static_cast<int>(direction), bits};
  return excess.sign(used, bound) == -direction ? bits : no_bound;
}

/// The bound of `number`, at most one too high; or no_bound.
template <class Ring>
TAUT_OUT_OF_LINE int tight_bound(const checked<Ring> number, ring_extent used) {
  return number.overflowed() ? no_bound : number.value.width(used, number.bound);
}

/// A result below 2^bound in magnitude. If that passes the guard bits, it must be known not to fit.
template <class Ring>
TAUT_INLINE checked<Ring> admit(const Ring& value, int bound, ring_extent used) {
  const int bits = checked_bits<Ring>(used.lanes);
  if (__builtin_expect(bound > bits, 0)) {
    bound = bound > bits + guard_bits ? no_bound : judged_bound(value, bound, used);
  }
  return {value, bound};
}

template <class Ring>
TAUT_INLINE checked<Ring> checked_add(const checked<Ring>& a, const checked<Ring>& b,
                                      ring_extent used) {
  return admit(a.value + b.value, detail::max(a.bound, b.bound) + 1, used);
}

template <class Ring>
TAUT_INLINE checked<Ring> checked_subtract(const checked<Ring>& a, const checked<Ring>& b,
                                           ring_extent used) {
  return admit(a.value - b.value, detail::max(a.bound, b.bound) + 1, used);
}

/// A factor is at least a quarter of its tight bound, so a product whose bound passes the guard
/// bits is at least 2^bits. A factor of zero leaves the other's bound, which does not.
template <class Ring>
TAUT_INLINE checked<Ring> checked_multiply(const checked<Ring>& a, const checked<Ring>& b,
                                           ring_extent used) {
  int bound = a.bound + b.bound;
  if (__builtin_expect(bound > checked_bits<Ring>(used.lanes) + guard_bits, 0)) {
    bound = tight_bound(a, used) + tight_bound(b, used);
  }
  return admit(a.value * b.value, bound, used);
}

/// Requires count >= 0.
template <class Ring>
TAUT_INLINE checked<Ring> checked_shift_left(const checked<Ring>& a, int count, ring_extent used) {
  count = detail::min(count, int{no_bound});
  int bound = a.bound;
  if (bound + count > checked_bits<Ring>(used.lanes) + guard_bits) {
    bound = tight_bound(a, used);
  }
  return bound == 0 ? a : admit(a.value.shifted_left(count), bound + count, used);
}

/// The sign of a - b. Requires that neither has overflowed.
template <class Ring>
TAUT_INLINE sign checked_compare(const checked<Ring>& a, const checked<Ring>& b, ring_extent used) {
  return (a.value - b.value).sign(used, detail::max(a.bound, b.bound) + 1);
}

/// Whether a binary integer of `type_bits` holds the value.
template <class Ring>
TAUT_OUT_OF_LINE bool checked_fits(const checked<Ring> number, int type_bits, bool is_signed) {
  if (number.overflowed()) {
    return false;
  }
  const int size_bits = is_signed ? type_bits - 1 : type_bits;
  if (is_signed && number.bound <= size_bits) {
    return true;
  }
  const auto beside = [&](int unit, int shift) {
    return checked_compare(number, {Ring{unit, shift}, shift + 1}, Ring::whole());
  };
  return (is_signed ? beside(-1, size_bits) : beside(0, 0)) != sign::negative &&
         (number.bound <= size_bits || beside(1, size_bits) == sign::negative);
}

template <class Ring>
TAUT_INLINE checked<Ring> checked_from_limbs(limb_span source) {
  using group = Ring::group;
  const std::uint64_t fill = source.fill();
  int own = 0;
  for (int i = group::rank(); i < source.count; i += group::size) {
    if (const int width = bit_width(source.limbs[i] ^ fill); width != 0) {
      own = (limb_bits * detail::min(i, no_bound / limb_bits)) + width;
    }
  }
  // Without its sign, the value has this many bits. It may be -2^length if its low bits are zeros.
  const int length = group::collectives::highest(own);
  const bool may_reach = fill != 0 && (source.limbs[0] & low_bits(detail::min(length, 32))) == 0;
  const int needed = (detail::min(length, int{Ring::bits}) / limb_bits) + 1;
  const Ring value = Ring::from_limbs({source.limbs, detail::min(needed, source.count)});
  return admit(value, length + (may_reach ? 1 : 0), Ring::whole());
}

}  // namespace taut::detail
