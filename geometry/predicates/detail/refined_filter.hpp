// The second filter, in twice the precision. It needs round-to-nearest and subnormals, so it runs
// only on a GPU and in the library's own sources.
#pragma once

#include <taut/arith/detail/double_double.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/filter.hpp>
#include <taut/geometry/predicates/detail/open_sign.hpp>

namespace taut::detail {

/// If every component is a multiple of g, the value is a multiple of g^degree. Take the finest g
/// for which that passes the bound of a `guess` that is not certain. A sum with the result is
/// rounded to a multiple of g.
template <class F>
TAUT_INLINE double lattice_rounder(const estimate& guess) {
  constexpr int degree = formula_bounds<F>::degree;
  const int grid = ((guess.exponent_bound() + degree - 1 + (1024 * degree)) / degree) - 1024;
  return power_of_two(grid + 52);
}

/// Whether the value is zero because every component is such a multiple. This decides degenerate
/// points of a grid, and those that share a coordinate.
template <class F>
TAUT_INLINE bool is_lattice_zero(const double_double* components, const estimate& guess) {
  const double rounder = lattice_rounder<F>(guess);
  double off = 0;
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < components_of<F>; ++k) {
    const double high = std::fabs(components[k].high);
    const double low = std::fabs(components[k].low);
    off += std::fabs(((high + rounder) - rounder) - high) +
           std::fabs(((low + rounder) - rounder) - low);
  }
  return off == 0;
}

/// A test's components, each exactly, as the sum of two doubles.
template <class F>
struct split_test {
  summands parts[components_of<F>];

  template <coordinate T>
  TAUT_INLINE static split_test of(const test_points<F, T>& test) {
    split_test split;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < components_of<F>; ++k) {
      split.parts[k] = difference_parts(test.to(k), test.from(k));
    }
    return split;
  }

  [[nodiscard]] TAUT_INLINE rounded_value rounded() const {
    return evaluate_rounded<F, double, false>(
        [&](int k) { return parts[k].first + parts[k].second; });
  }

  /// The plain filter's sign, or open_sign, as a number of a double's width for vectors' sake.
  [[nodiscard]] TAUT_INLINE static std::int64_t plain_code(const rounded_value& plain) {
    return sign_if_certain(plain.with(plain.value, formula_bounds<F>::relative_error), false);
  }

  [[nodiscard]] TAUT_INLINE estimate refine(const rounded_value& plain,
                                            double_double* components) const {
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < components_of<F>; ++k) {
      components[k] = exact_sum(parts[k].first, parts[k].second);
    }
    return plain.with(evaluate<F>(components).rounded(), formula_bounds<F>::refined_error);
  }

  /// The second filter's sign, or open_sign. Vectors look for a zero whether they need to or not.
  template <bool Branches>
  [[nodiscard]] TAUT_INLINE std::int64_t refined_code(const rounded_value& plain) const {
    double_double components[components_of<F>];
    const estimate guess = refine(plain, components);
    return sign_if_certain(
        guess, Branches && guess.certain() ? false : is_lattice_zero<F>(components, guess));
  }

 private:
  TAUT_INLINE static std::int64_t sign_if_certain(const estimate& guess, bool zero) {
    constexpr auto open = static_cast<std::int64_t>(open_sign);
    std::int64_t code = zero ? 0 : open;
    code = guess.value > guess.error ? 1 : code;
    code = -guess.value > guess.error ? -1 : code;
    return guess.usable ? code : open;
  }
};

}  // namespace taut::detail
