// The second filter for a thread of a user's kernel. A kernel pays for the registers of all that it
// may call, so this form keeps its components in memory and makes each operation a call. Like
// refined_filter.hpp, it needs round-to-nearest and subnormals.
#pragma once

#include <taut/arith/detail/double_double.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/axis_filter.hpp>
#include <taut/geometry/predicates/detail/open_sign.hpp>

namespace taut::detail {

struct boxed_doubles {
  double_double number;

  TAUT_OUT_OF_LINE friend boxed_doubles operator+(boxed_doubles a, boxed_doubles b) {
    return {a.number + b.number};
  }
  TAUT_OUT_OF_LINE friend boxed_doubles operator-(boxed_doubles a, boxed_doubles b) {
    return {a.number - b.number};
  }
  TAUT_OUT_OF_LINE friend boxed_doubles operator*(boxed_doubles a, boxed_doubles b) {
    return {a.number * b.number};
  }
};

/// It is read anew for each use.
struct stored_component {
  const volatile double_double* place;

  TAUT_INLINE operator boxed_doubles() const { return {{place->high, place->low}}; }

  TAUT_INLINE friend boxed_doubles operator*(stored_component a, stored_component b) {
    return static_cast<boxed_doubles>(a) * static_cast<boxed_doubles>(b);
  }
};

/// The sign, or open_sign. T is double or int64_t.
template <class F, class T>
TAUT_OUT_OF_LINE sign lean_refined_sign(const test_points<F, T>& test) {
  double_double components[components_of<F>];
  TAUT_NO_UNROLL
  for (int k = 0; k < components_of<F>; ++k) {
    const summands parts = difference_parts(test.to(k), test.from(k));
    components[k] = exact_sum(parts.first, parts.second);
  }
  stored_component stored[components_of<F>];
  TAUT_UNROLL_ALL
  for (int k = 0; k < components_of<F>; ++k) {
    stored[k] = {components + k};
  }
  const estimate guess =
      with_axis_error<F, T>(evaluate<F>(stored).number.rounded(), axis_bounds<F, T>::refined_error,
                            [&](int k) { return stored[k].place->high; });
  if (guess.certain()) {
    return sign_of(guess.value);
  }
  return is_zero_on_a_grid(test, guess.usable ? guess.error : 0) ? sign::zero : open_sign;
}

}  // namespace taut::detail
