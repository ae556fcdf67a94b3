// The floating-point filters. This header is compiled with the user's flags, so the bounds hold in
// every rounding mode, with or without contraction, and with subnormals flushed.
#pragma once

#include <taut/arith/detail/dyadic.hpp>
#include <taut/arith/detail/unbounded_float.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/points/detail/coordinates.hpp>
#include <taut/geometry/predicates/detail/bounds.hpp>

namespace taut::detail {

/// Hides a value's origin from the optimiser, which could otherwise regroup the operations round
/// it under -ffast-math. nvcc never regroups.
template <bool Needed = true, class T>
TAUT_INLINE T opaque(T value) {
#ifndef __CUDA_ARCH__
  if constexpr (Needed && std::floating_point<T>) {
#ifdef __SSE2__
    __asm__("" : "+x"(value));
#elif defined(__aarch64__)
    __asm__("" : "+w"(value));
#else
    __asm__("" : "+m"(value));
#endif
  }
#endif
  return value;
}

/// A rounded value beside its size; see formula_shape. Only the library's own sources, whose flags
/// are known, may do without `Guarded`.
template <bool Guarded>
struct sized_float {
  double value;
  double size;

  TAUT_INLINE friend sized_float operator+(sized_float a, sized_float b) {
    return {opaque<Guarded>(a.value + b.value), a.size + b.size};
  }
  TAUT_INLINE friend sized_float operator-(sized_float a, sized_float b) {
    return {opaque<Guarded>(a.value - b.value), a.size + b.size};
  }
  TAUT_INLINE friend sized_float operator*(sized_float a, sized_float b) {
    return {opaque<Guarded>(a.value * b.value), opaque<Guarded>(a.size * b.size)};
  }
};

/// If `usable`, the formula's value is within error * 2^scale of value * 2^scale.
struct estimate {
  double value;
  double error;
  int scale;
  bool usable;

  [[nodiscard]] TAUT_INLINE bool certain() const { return usable && std::fabs(value) > error; }

  /// When usable but not certain, the value is at most 2 error, and so below 2^this.
  [[nodiscard]] TAUT_INLINE int exponent_bound() const {
    return binary_exponent(error) + 2 + scale;
  }
};

/// A formula in plain doubles, and what its error depends on.
struct rounded_value {
  double value;
  double size;
  double underflow;
  bool usable;  ///< Nothing overflowed. Never so after a NaN or infinite coordinate.

  [[nodiscard]] TAUT_INLINE estimate with(double found, double relative_error) const {
    return {found, (relative_error * size) + underflow, 0, usable};
  }
};

/// component(k) is a difference of two coordinates of type T, rounded once.
template <class F, class T, bool Guarded, class Component>
TAUT_INLINE rounded_value evaluate_rounded(Component component) {
  sized_float<Guarded> components[components_of<F>];
  double reach = 1;
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < components_of<F>; ++k) {
    const double value = opaque<Guarded>(component(k));
    components[k] = {value, std::fabs(value)};
    reach += std::fabs(value);
  }
  double underflow = formula_bounds<F>::template underflow_error<T>;
  TAUT_UNROLL_EVERYWHERE
  for (int power = 1; power < formula_bounds<F>::degree; ++power) {
    underflow *= reach;
  }
  const sized_float<Guarded> found = evaluate<F>(components);
  // The limit is compared as bits, since -ffinite-math-only lets a comparison with NaN go any way.
  const double limit = power_of_two(formula_bounds<F>::reach_bits);
  return {found.value, found.size, underflow,
          Guarded ? bit_cast<std::uint64_t>(opaque(reach)) < bit_cast<std::uint64_t>(limit)
                  : reach < limit};
}

template <class F, coordinate T>
TAUT_INLINE estimate plain_estimate(const test_points<F, T>& test) {
  const rounded_value found = evaluate_rounded<F, T, true>(
      [&](int k) { return difference(opaque(test.to(k)), opaque(test.from(k))); });
  return found.with(found.value, formula_bounds<F>::relative_error);
}

/// One bound on the plain orientation's error for all points of a box, under standard floats. It is
/// infinite or NaN if a product could overflow.
TAUT_INLINE double box_error(double width, double height) {
  using known = formula_bounds<orient2d_formula>;
  return (2 * known::relative_error * (width * height)) + known::underflow_error<double>;
}

/// A sized_float times 2^exponent. Its size is 0, or from 1 to 2^400.
struct unbounded_sized {
  sized_float<true> scaled;
  int exponent;

  TAUT_INLINE friend unbounded_sized operator+(unbounded_sized a, unbounded_sized b) {
    const bool a_leads = b.scaled.size == 0 || (a.scaled.size != 0 && a.exponent > b.exponent);
    const int scale = a_leads ? a.exponent : b.exponent;
    return {a.at_scale(scale) + b.at_scale(scale), scale};
  }
  TAUT_INLINE friend unbounded_sized operator-(unbounded_sized a, unbounded_sized b) {
    return a + unbounded_sized{{-b.scaled.value, b.scaled.size}, b.exponent};
  }
  TAUT_INLINE friend unbounded_sized operator*(unbounded_sized a, unbounded_sized b) {
    return {a.scaled * b.scaled, a.exponent + b.exponent};
  }

  /// What would be tiny is left at most 2^-100, far below the error of what it is added to.
  [[nodiscard]] TAUT_INLINE sized_float<true> at_scale(int scale) const {
    const double factor = power_of_two(clamp(exponent - scale, -500, 0));
    return {scaled.value * factor, scaled.size * factor};
  }
};

/// The plain filter with its exponents kept apart as integers: slower, but usable on all input, and
/// with no underflow term. Its error is 0 exactly when every term is. C is dyadic or limb_span,
/// whose differences are within 1.125 roundings.
template <class F, class C>
TAUT_INLINE estimate unbounded_estimate(const test_points<F, C>& test) {
  unbounded_sized components[components_of<F>];
  TAUT_UNROLL(components_of<F> <= 4 ? 4 : 100)
  for (int k = 0; k < components_of<F>; ++k) {
    const unbounded_float found = unbounded_difference(test.to(k), test.from(k));
    components[k] = {{found.value, std::fabs(found.value)}, found.exponent};
  }
  const unbounded_sized found = evaluate<F>(components);
  return {.value = found.scaled.value,
          .error = 1.125 * formula_bounds<F>::relative_error * found.scaled.size,
          .scale = found.exponent,
          .usable = true};
}

}  // namespace taut::detail
