// A predicate's stages in order: each decides what it can and bounds what it leaves.
#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/filter.hpp>
#include <taut/geometry/predicates/detail/integer_test.hpp>
#include <taut/geometry/predicates/detail/refined_filter.hpp>

namespace taut::detail {

enum class stage : std::uint8_t { filter, residues, wide, undecided };

struct verdict {
  sign value = sign::zero;
  stage by = stage::undecided;
  int bits = 0;  ///< If undecided: the value on the integers is below 2^this in magnitude.
};

/// What twelve primes hold. Past that, a warp's signed digits are quicker than a thread's residues.
constexpr int narrow_bits = (12 * modulus::bits) - 2;

/// The filter at any exponents, and then residues modulo 2^128 if those suffice. A failed filter
/// has shown that the value is some 50 bits smaller than its terms. Leaves `test` as integers,
/// unless the filter decided.
template <class F, class C>
TAUT_OUT_OF_LINE verdict first_exact_stages(test_points<F, C>& test) {
  const estimate guess = unbounded_estimate(test);
  if (guess.certain() || guess.error == 0) {
    return {.value = sign_of(guess.value), .by = stage::filter};
  }
  const int bits =
      guess.exponent_bound() - make_integers(test, formula_bounds<F>::stretches).value_exponent;
  if (bits > residue128::bits) {
    return {.bits = bits};
  }
  return {.value = sign_in_128_bits(test), .by = stage::residues};
}

/// Those stages, and then residues modulo a few primes.
template <class F, class C>
TAUT_INLINE verdict narrow_stages(test_points<F, C>& test) {
  const verdict found = first_exact_stages(test);
  if (found.by != stage::undecided || found.bits > narrow_bits) {
    return found;
  }
  return {.value = sign_in_residues<narrow_bits>(test, found.bits), .by = stage::residues};
}

/// The exact sign by one thread, of coordinates that have at most `CoordinateBits` as integers.
///
/// A kernel pays for the registers of all that it may call, and CUDA sets its deepest stack aside
/// for every resident thread. So the device goes one modulus at a time, at any width.
template <int CoordinateBits, class F, class C>
TAUT_INLINE sign exact_sign(test_points<F, C> test) {
  constexpr int widest =
      formula_bounds<F>::value_bits(CoordinateBits) - formula_bounds<F>::filtered_bits;
  if constexpr (widest <= residue128::bits) {
    return first_exact_stages(test).value;
  } else {
#ifdef __CUDA_ARCH__
    const verdict found = first_exact_stages(test);
    return found.by != stage::undecided ? found.value : sign_in_residues<widest>(test, found.bits);
#else
    const verdict found = narrow_stages(test);
    return found.by != stage::undecided ? found.value : sign_in_digits<widest>(test, found.bits);
#endif
  }
}

template <class F, class T>
TAUT_INLINE test_points<F, dyadic> decoded(const test_points<F, T>& test) {
  return test.map([](T c) { return decode(c); });
}

/// Every stage after the plain filter, for a thread on its own.
template <class F, coordinate T>
TAUT_OUT_OF_LINE sign finish_alone(test_points<F, T> test) {
#ifdef __CUDA_ARCH__
  const auto split = split_test<F>::of(test.map([](T c) { return widened(c); }));
  const auto found = static_cast<sign>(split.template refined_code<true>(split.rounded()));
  if (found != open_sign) {
    return found;
  }
#endif
  return exact_sign<coordinate_bits<T>>(decoded(test));
}

/// The plain filter in line, and the rest behind a call.
template <class F, coordinate T>
TAUT_INLINE sign sign_alone(const test_points<F, T>& test) {
  const estimate guess = plain_estimate(test);
  if (__builtin_expect(guess.certain(), 1)) {
    return guess.value > 0 ? sign::positive : sign::negative;
  }
  return finish_alone(test);
}

template <coordinate T>
TAUT_INLINE sign orientation(point2<T> a, point2<T> b, point2<T> c) {
  return sign_alone(test_of<orient2d_formula>(a, b, c));
}

}  // namespace taut::detail
