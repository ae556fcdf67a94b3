// The stages of a single call: one test by one thread, compiled with the user's flags.
#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/points/detail/user_points.hpp>
#include <taut/geometry/predicates/detail/axis_filter.hpp>
#include <taut/geometry/predicates/detail/fixed_point.hpp>
#include <taut/geometry/predicates/detail/lean_refined_filter.hpp>
#include <taut/geometry/predicates/detail/term_windows.hpp>

namespace taut::detail {

/// Has the optimiser read again whatever it had read from memory.
TAUT_INLINE void forget_memory() {
  asm volatile("" ::: "memory");
}

/// In the fewest limbs, from `Limbs` on, that hold the coordinates.
template <class Take, int Limbs = 1, class F, class T>
TAUT_FLATTEN TAUT_OUT_OF_LINE auto in_integers(const test_points<F, T>& test) {
  const fixed_point_test<F, Limbs> fixed{test};
  if (fixed.fits()) {
    return Take::of(fixed.value(), fixed.exponent());
  }
  if constexpr (Limbs == 1) {
    return in_integers<Take, 2>(test);
  } else {
    return in_term_windows<Take>(test);
  }
}

/// Every stage after the filter, whose `error` is 0 if it was not usable. T is double or int64_t.
/// On a device, fixed-point numbers would take the most registers of all.
template <class F, class T>
TAUT_OUT_OF_LINE sign unfiltered_sign(const test_points<F, T>& test,
                                      [[maybe_unused]] double error) {
#ifdef __CUDA_ARCH__
  const sign found = lean_refined_sign(test);
  return found != open_sign ? found : in_term_windows<take_sign>(test);
#else
  return is_zero_on_a_grid(test, error) ? sign::zero : in_integers<take_sign>(test);
#endif
}

template <class F>
TAUT_INLINE bool holds_doubles(const test_points<F, any_number>& test) {
  std::int64_t wholes = 0;
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < F::points * F::dimension; ++k) {
    wholes |= test.at[k / F::dimension][k % F::dimension].whole;
  }
  return wholes == 0;
}

/// With convert(c) for each coordinate c. Unlike `map`, it leaves no loop on the host.
template <class F, class C, class Convert>
TAUT_ALWAYS_INLINE auto converted(const test_points<F, C>& test, Convert convert) {
  test_points<F, decltype(convert(test.at[0][0]))> result;
  TAUT_UNROLL_EVERYWHERE
  for (int point = 0; point < F::points; ++point) {
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < F::dimension; ++axis) {
      result.at[point][axis] = convert(test.at[point][axis]);
    }
  }
  return result;
}

template <class F>
TAUT_ALWAYS_INLINE test_points<F, double> reals_of(const test_points<F, any_number>& test) {
  return converted(test, [](any_number c) { return c.real; });
}

template <coordinate T>
TAUT_INLINE auto as_double_or_int64(T c) {
  return static_cast<std::conditional_t<std::same_as<T, std::int64_t>, T, double>>(widened(c));
}

/// load() gives the test. It is called again if the filter fails, so that the usual path need not
/// keep the coordinates in registers.
template <class Load>
TAUT_ALWAYS_INLINE sign single_sign(Load load) {
  if constexpr (requires { reals_of(load()); }) {
    return holds_doubles(load()) ? single_sign([&] { return reals_of(load()); })
                                 : in_term_windows<take_sign>(load());
  } else {
    const estimate guess = axis_estimate(load());
    if (__builtin_expect(guess.certain(), 1)) {
      return guess.value > 0 ? sign::positive : sign::negative;
    }
    forget_memory();
    if (is_flat_on_an_axis(load())) {
      return sign::zero;
    }
    return unfiltered_sign(converted(load(), [](auto c) { return as_double_or_int64(c); }),
                           guess.usable ? guess.error : 0);
  }
}

}  // namespace taut::detail
