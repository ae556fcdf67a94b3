// Whether a point lies within a simplex's circumsphere, where the quickest filter cannot tell.
#pragma once

#include <cmath>
#include <cstdint>

#include <taut/geometry/mesh/detail/distinct_order.hpp>
#include <taut/geometry/mesh/detail/mesh_point.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {

template <int D>
using sphere_formula = std::conditional_t<D == 2, incircle_formula, insphere_formula>;

/// The words of a simplex's corners, and then of the point.
template <int D>
using sphere_test = test_points<sphere_formula<D>, std::uint64_t>;

/// An int64 times a scale has this many limbs, counted in the finest unit of any axis's scale.
constexpr int scaled_limbs = 4;

/// So scales may differ by this power of two: 64 + 53 + 53 + this is below 256.
constexpr int most_scale_spread = 80;

/// Whether the points take at most two values on each axis. They are then corners of one box, and
/// so on one sphere, whatever the scales.
template <int D>
TAUT_INLINE bool are_box_corners(const sphere_test<D>& test) {
  bool all = true;
  TAUT_UNROLL_EVERYWHERE
  for (int axis = 0; axis < D; ++axis) {
    const std::uint64_t one = test.at[D + 1][axis];
    std::uint64_t other = one;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      other = other == one ? test.at[k][axis] : other;
      all = all && (test.at[k][axis] == one || test.at[k][axis] == other);
    }
  }
  return all;
}

/// The stages that are too rare, and too large, to stand beside the others.
template <class F>
TAUT_OUT_OF_LINE sign settle_doubles(const test_points<F, double>& test) {
  const auto split = split_test<F>::of(test);
  const auto found = static_cast<sign>(split.template refined_code<true>(split.rounded()));
  return found != open_sign ? found : exact_sign<coordinate_bits<double>>(decoded(test));
}

template <class F>
TAUT_INLINE sign sphere_side(const test_points<F, double>& test) {
  const rounded_value plain =
      evaluate_rounded<F, double, false>([&](int k) { return test.to(k) - test.from(k); });
  const estimate guess = plain.with(plain.value, formula_bounds<F>::relative_error);
  return guess.certain() ? sign_of(guess.value) : settle_doubles(test_points<F, double>{test});
}

/// Of integers times their axes' scales, as wide integers.
template <class F>
TAUT_OUT_OF_LINE sign settle_scaled(const test_points<F, std::uint64_t>& test, axis_scales scales) {
  common_unit finest;
  for (int axis = 0; axis < F::dimension; ++axis) {
    finest.add(trimmed(decode(scales.along[axis])));
  }
  std::uint64_t limbs[F::points * F::dimension][scaled_limbs];
  test_points<F, limb_span> wide;
  TAUT_NO_UNROLL
  for (int k = 0; k < F::points * F::dimension; ++k) {
    const dyadic scale = finest.count(trimmed(decode(scales.along[k % F::dimension])));
    const int128 product =
        int128{static_cast<std::int64_t>(test.at[k / F::dimension][k % F::dimension])} *
        scale.mantissa;
    for (int limb = 0; limb < scaled_limbs; ++limb) {
      const int down = (limb_bits * limb) - scale.exponent;
      const auto raised =
          down <= -limb_bits ? 0 : static_cast<std::uint64_t>(product) << detail::max(-down, 0);
      limbs[k][limb] =
          down < 0 ? raised : static_cast<std::uint64_t>(product >> detail::min(down, 127));
    }
    wide.at[k / F::dimension][k % F::dimension] = {limbs[k], scaled_limbs};
  }
  return exact_sign<limb_bits * scaled_limbs>(wide);
}

/// A scaled difference is rounded twice. That adds a rounding for each degree, and a term had at
/// least that many, so twice the formula's bound holds.
template <class F>
TAUT_INLINE sign sphere_side(const test_points<F, std::uint64_t>& test, axis_scales scales) {
  const rounded_value plain = evaluate_rounded<F, double, false>([&](int k) {
    return difference(static_cast<std::int64_t>(test.to(k)),
                      static_cast<std::int64_t>(test.from(k))) *
           scales.along[k % F::dimension];
  });
  return plain.with(plain.value, 2 * formula_bounds<F>::relative_error).certain()
             ? sign_of(plain.value)
             : settle_scaled(test_points<F, std::uint64_t>{test}, scales);
}

/// Positive inside the sphere of a positively oriented simplex.
template <int D>
TAUT_INLINE sign exact_sphere_side(const point_format& format, axis_scales scales,
                                   const sphere_test<D>& test) {
#ifndef __CUDA_ARCH__
  if (format.is_wide()) {
    return exact_sign<limb_bits * most_predicate_limbs>(
        test.map([&](std::uint64_t word) { return format.wide(word); }));
  }
#endif
  if (are_box_corners<D>(test)) {
    return sign::zero;
  }
  return format.type == coordinate_type::float64
             ? sphere_side(test.map([](std::uint64_t word) { return bit_cast<double>(word); }))
             : sphere_side(test, scales);
}

/// The same with the points' weights, as words of doubles or wide integers. `format.one` must stand
/// for a weight of 1.
TAUT_OUT_OF_LINE sign exact_power_side(const point_format format, const sphere_test<3>& test,
                                       const std::uint64_t (&weights)[5]) {
  const auto words = power_test_of<3>(test.at, weights, format.zero, format.one);
#ifndef __CUDA_ARCH__
  if (format.is_wide()) {
    return exact_sign<limb_bits * most_predicate_limbs>(
        words.map([&](std::uint64_t word) { return format.wide(word); }));
  }
#endif
  return sign_alone(words.map([](std::uint64_t word) { return bit_cast<double>(word); }));
}

}  // namespace taut::detail
