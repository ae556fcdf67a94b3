// The floating-point filter of orient2d. This header is compiled with the user's flags, so its
// bounds hold in every rounding mode, with or without contraction, and with subnormals flushed.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

#include <taut/arith/detail/dyadic.hpp>
#include <taut/arith/detail/unbounded_float.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/geometry/detail/coordinates.hpp>

namespace taut::detail {

/// The determinant is left - right, each a product of two differences. One operation is off by a
/// factor of at most 1 +- 2^-52 (1 +- 2^-53 when rounding to nearest), and a product has met three
/// of them, so left - right is off by less than 3.001 * 2^-52 (|left| + |right|). The last
/// subtraction changes no sign. The rest of 4 * 2^-52 covers that subtraction's rounding, which
/// matters to the next stage, and the rounding of the bound itself.
constexpr double relative_error = 0x1p-50;

/// Let n be the smallest normal T. Flushing two inputs and their difference to zero moves that
/// difference by less than 3n, and so the determinant by less than 3n times the sum of the four
/// differences' sizes, plus 18 n^2. Underflow in the two products and their difference adds less
/// than 3n. With `reach` as that sum plus 1, 16 n reach covers all this, and is never subnormal.
template <coordinate T>
constexpr double underflow_error = std::same_as<T, float> ? 0x1p-122 : 0x1p-1018;

/// Below this reach nothing overflows. A NaN or infinite coordinate never stays below it.
constexpr double reach_limit = 0x1p510;

/// Hides a value's origin from the optimiser, which could otherwise regroup the operations round
/// it under -ffast-math. nvcc never regroups.
template <class T>
TAUT_INLINE T opaque(T value) {
#ifndef __CUDA_ARCH__
  if constexpr (std::floating_point<T>) {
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

/// If `usable`, the determinant is within error * 2^scale of value * 2^scale.
struct estimate {
  double value;
  double error;
  int scale;
  bool usable;

  [[nodiscard]] TAUT_INLINE bool certain() const { return usable && std::fabs(value) > error; }

  /// When usable but not certain, the determinant is at most 2 error, and so below 2^this.
  [[nodiscard]] TAUT_INLINE int exponent_bound() const {
    return binary_exponent(error) + 2 + scale;
  }
};

template <coordinate T>
TAUT_INLINE estimate estimate_orientation(point2<T> a, point2<T> b, point2<T> c) {
  const double bx = opaque(difference(opaque(b.x), opaque(a.x)));
  const double by = opaque(difference(opaque(b.y), opaque(a.y)));
  const double cx = opaque(difference(opaque(c.x), opaque(a.x)));
  const double cy = opaque(difference(opaque(c.y), opaque(a.y)));
  const double left = bx * cy;
  const double right = by * cx;
  const double reach = (std::fabs(bx) + std::fabs(by)) + (std::fabs(cx) + std::fabs(cy)) + 1;
  const double size = std::fabs(left) + std::fabs(right);
  // The limit is compared as bits, since -ffinite-math-only lets a comparison with NaN go any way.
  return {.value = left - right,
          .error = (relative_error * size) + (underflow_error<T> * reach),
          .scale = 0,
          .usable = bit_cast<std::uint64_t>(opaque(reach)) < bit_cast<std::uint64_t>(reach_limit)};
}

/// The same filter with its exponents kept apart as integers: slower, but usable on all input, and
/// with no underflow term. Its error is 0 exactly when both products are. T is a floating-point
/// type or limb_span.
template <class T>
TAUT_INLINE estimate estimate_orientation_unbounded(point2<T> a, point2<T> b, point2<T> c) {
  const auto product = [](unbounded_float p, unbounded_float q) {
    return unbounded_float{.value = p.value * q.value, .exponent = p.exponent + q.exponent};
  };
  const auto first = product(unbounded_difference(b.x, a.x), unbounded_difference(c.y, a.y));
  const auto second = product(unbounded_difference(b.y, a.y), unbounded_difference(c.x, a.x));
  const bool first_leads =
      second.value == 0 || (first.value != 0 && first.exponent > second.exponent);
  const int scale = first_leads ? first.exponent : second.exponent;
  const double left = first.at_scale(scale);
  const double right = second.at_scale(scale);
  return {.value = left - right,
          .error = relative_error * (std::fabs(left) + std::fabs(right)),
          .scale = scale,
          .usable = true};
}

}  // namespace taut::detail
