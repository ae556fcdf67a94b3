// The filter of a single call. It bounds the error by the largest component on each axis, which is
// looser than the size of filter.hpp and takes half the steps. Like that, it holds in every
// rounding mode, with or without contraction, and with subnormals flushed.
#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/predicates/detail/refined_filter.hpp>

namespace taut::detail {

/// A double whose operations the optimiser may not regroup.
struct guarded_float {
  double value;

  TAUT_INLINE friend guarded_float operator+(guarded_float a, guarded_float b) {
    return {opaque(a.value + b.value)};
  }
  TAUT_INLINE friend guarded_float operator-(guarded_float a, guarded_float b) {
    return {opaque(a.value - b.value)};
  }
  TAUT_INLINE friend guarded_float operator*(guarded_float a, guarded_float b) {
    return {opaque(a.value * b.value)};
  }
};

TAUT_HOST_DEVICE constexpr double halved(int times) {
  double value = 1;
  for (int k = 0; k < times; ++k) {
    value /= 2;
  }
  return value;
}

/// The extent of an axis is its largest component, but at least `least_extent`. Let B be the
/// product of each extent to the formula's degree on that axis, and of the largest to the degree
/// that is left. No term is above B, so the size P of formula_shape is at most terms B.
template <class F, class T>
struct axis_bounds {
  using known = formula_bounds<F>;
  static constexpr bool is_float = std::same_as<T, float>;
  static constexpr double least_extent = halved(is_float ? 60 : 900 / known::degree);

  /// A part of degree k has extents of at least least_extent^k >= 2^-900 within B, so to flush it
  /// at 2^-1022 moves a term by at most 2^-122 B. A float is flushed at 2^-126, but only as a
  /// coordinate, which makes 2^-66 B. The factor 4 is that of underflow_error.
  static constexpr double flush_error = 4 * known::shape.flushes * (is_float ? 0x1p-66 : 0x1p-122);

  /// Times B, in doubles and in double-doubles.
  static constexpr double plain_error = (known::shape.terms * known::relative_error) + flush_error;
  static constexpr double refined_error = (known::shape.terms * known::refined_error) + flush_error;
};

/// `value` as an estimate whose error is `factor` B. component(k) is rounded once.
template <class F, class T, class Component>
TAUT_ALWAYS_INLINE estimate with_axis_error(double value, double factor, Component component) {
  using known = formula_bounds<F>;
  double error = factor;
  double largest = 0;
  int degree_left = known::degree;
  TAUT_UNROLL_EVERYWHERE
  for (int axis = 0; axis < F::dimension; ++axis) {
    double extent = axis_bounds<F, T>::least_extent;
    TAUT_UNROLL_EVERYWHERE
    for (int k = axis; k < components_of<F>; k += F::dimension) {
      extent = detail::max(opaque(extent), std::fabs(component(k)));
    }
    largest = axis == 0 ? extent : detail::max(largest, extent);
    for (int power = 0; power < known::degree_on(axis); ++power, --degree_left) {
      error *= extent;
    }
  }
  TAUT_UNROLL_EVERYWHERE
  for (int power = 0; power < degree_left; ++power) {
    error *= largest;
  }
  // A difference of finite numbers is never NaN, so -ffinite-math-only cannot turn this test.
  return {value, error, 0, opaque(largest) < power_of_two(known::reach_bits)};
}

/// The formula in doubles. With a `Margin`, its error is overstated so many times.
template <int Margin = 1, class F, coordinate T>
TAUT_ALWAYS_INLINE estimate axis_estimate(const test_points<F, T>& test) {
  guarded_float components[components_of<F>];
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < components_of<F>; ++k) {
    components[k] = {opaque(difference(opaque(test.to(k)), opaque(test.from(k))))};
  }
  return with_axis_error<F, T>(evaluate<F>(components).value,
                               Margin * axis_bounds<F, T>::plain_error,
                               [&](int k) { return components[k].value; });
}

/// Whether the value is zero because every term has a factor from an axis on which the points all
/// agree. Bits are compared, since subnormals may be read as zero.
template <class F, class T>
TAUT_ALWAYS_INLINE bool is_flat_on_an_axis(const test_points<F, T>& test) {
  using word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  word least = 1;
  TAUT_UNROLL_EVERYWHERE
  for (int axis = 0; axis < F::dimension; ++axis) {
    word differing = 0;
    TAUT_UNROLL_EVERYWHERE
    for (int k = axis; k < components_of<F>; k += F::dimension) {
      differing |= bit_cast<word>(test.to(k)) ^ bit_cast<word>(test.from(k));
    }
    least = formula_bounds<F>::degree_on(axis) != 0 ? detail::min(least, differing) : least;
  }
  return least == 0;
}

/// As is_lattice_zero, after a filter with this error has failed; 0 says that it was not usable.
/// This looks at the coordinates themselves, and so works in any mode: a sum with 2^52 g, less that
/// again, is a multiple of g however it is rounded.
template <class F>
TAUT_ALWAYS_INLINE bool is_zero_on_a_grid(const test_points<F, double>& test, double error) {
  const double rounder = opaque(lattice_rounder<F>({0, error, 0, true}));
  bool whole = error > 0;
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < F::points; ++k) {
    if (!whole) {
      return false;
    }
    std::uint64_t differing = 0;
    TAUT_UNROLL_EVERYWHERE
    for (const double coordinate : test.at[k]) {
      const double size = std::fabs(coordinate);
      differing |= bit_cast<std::uint64_t>(opaque(opaque(size + rounder) - rounder)) ^
                   bit_cast<std::uint64_t>(size);
    }
    whole = differing << 1 == 0;
  }
  return whole;
}

template <class F>
TAUT_INLINE bool is_zero_on_a_grid(const test_points<F, std::int64_t>& /*test*/, double error) {
  return error > 0 && error < 0.5;
}

}  // namespace taut::detail
