// orient2d's stages in order: each decides what it can and bounds what it leaves.
#pragma once

#include <concepts>
#include <cstdint>

#include <taut/arith/detail/residue.hpp>
#include <taut/arith/detail/residue_ring.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/exact.hpp>
#include <taut/geometry/predicates/detail/filter.hpp>

namespace taut::detail {

enum class stage : std::uint8_t { filter, residues, wide, undecided };

struct verdict {
  sign value = sign::zero;
  stage by = stage::undecided;
  int bits = 0;  ///< If a usable filter left it undecided: the integer determinant's bound.
};

/// The widest residues that a device thread keeps in registers.
using narrow_residues = residue_ring<8>;

/// Residues modulo 2^128, after a `guess` that is not certain. The failed filter has shown that
/// the determinant is some 50 bits smaller than its terms, so this decides all integer input, and
/// doubles whose exponents differ by up to about 70 over the two axes together.
template <coordinate T>
TAUT_INLINE verdict by_residue128(point2<T> a, point2<T> b, point2<T> c, const estimate& guess) {
  const integer_triple triple = to_integers(a, b, c);
  const int bits = guess.exponent_bound() - triple.area_exponent;
  if (!guess.usable || bits > residue128::bits) {
    return {.bits = bits};
  }
  return {.value = triple.determinant<residue128>().sign(), .by = stage::residues};
}

/// The stages that are cheap enough for a hot loop. Leaves NaN and infinity undecided.
template <coordinate T>
TAUT_INLINE verdict quick_orientation(point2<T> a, point2<T> b, point2<T> c) {
  const estimate guess = estimate_orientation(a, b, c);
  if (guess.certain()) {
    return {.value = sign_of(guess.value), .by = stage::filter};
  }
  return by_residue128(a, b, c, guess);
}

/// The same two stages at any exponents, and with exact zeros seen early.
template <coordinate T>
TAUT_INLINE verdict unbounded_orientation(point2<T> a, point2<T> b, point2<T> c) {
  if constexpr (std::integral<T>) {
    return quick_orientation(a, b, c);
  } else {
    const estimate guess = estimate_orientation_unbounded(a, b, c);
    if (guess.certain() || guess.error == 0) {
      return {.value = sign_of(guess.value), .by = stage::filter};
    }
    return by_residue128(a, b, c, guess);
  }
}

/// All that one thread can do in its registers: those stages, then residues modulo eight primes.
template <coordinate T>
TAUT_INLINE verdict narrow_orientation(point2<T> a, point2<T> b, point2<T> c) {
  const verdict found = unbounded_orientation(a, b, c);
  if (found.by != stage::undecided || found.bits > narrow_residues::bits) {
    return found;
  }
  const auto determinant = to_integers(a, b, c).template determinant<narrow_residues>();
  return {.value = determinant.sign(), .by = stage::residues};
}

/// Every stage after the filter, for a thread on its own. Always decides.
///
/// A kernel pays for the registers of all that it may call, and CUDA sets its deepest stack aside
/// for every resident thread. So the device goes one modulus at a time, in under 2 KB rather
/// than 8.
template <coordinate T>
TAUT_OUT_OF_LINE verdict finish_orientation(point2<T> a, point2<T> b, point2<T> c) {
  if constexpr (std::integral<T>) {  // Residues modulo 2^128 always decide: no stack for the rest.
    return unbounded_orientation(a, b, c);
  } else {
#ifdef __CUDA_ARCH__
    const verdict found = unbounded_orientation(a, b, c);
    const auto wide = wide_sign_by_residues;
#else
    const verdict found = narrow_orientation(a, b, c);
    const auto wide = wide_sign<arithmetic::automatic>;
#endif
    if (found.by != stage::undecided) {
      return found;
    }
    return {.value = wide(to_integers(a, b, c), found.bits), .by = stage::wide};
  }
}

/// The filter in line, and the rest behind a call.
template <coordinate T>
TAUT_INLINE sign orientation(point2<T> a, point2<T> b, point2<T> c) {
  const estimate guess = estimate_orientation(a, b, c);
  if (__builtin_expect(guess.certain(), 1)) {
    return guess.value > 0 ? sign::positive : sign::negative;
  }
  return finish_orientation(a, b, c).value;
}

}  // namespace taut::detail
