// Doubles that carry their rounding error along. On the host they need round-to-nearest and no
// contraction, as in the library's own sources. On a device they work under any flags.
#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/core/detail/host_device.hpp>

namespace taut::detail {

/// The number high + low.
struct double_double {
  double high = 0;
  double low = 0;

  [[nodiscard]] TAUT_INLINE double rounded() const { return high + low; }
};

/// a + b exactly, barring overflow (Knuth's two-sum).
TAUT_INLINE double_double exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {.high = sum, .low = (a - (sum - b_part)) + (b - b_part)};
}

/// Only the low parts are rounded. Adding zero changes nothing.
TAUT_INLINE double_double operator+(double_double a, double_double b) {
  const double_double sum = exact_sum(a.high, b.high);
  return {.high = sum.high, .low = sum.low + (a.low + b.low)};
}

TAUT_INLINE double_double operator-(double_double a, double_double b) {
  return a + double_double{.high = -b.high, .low = -b.low};
}

/// Within 2^-103 of the product's size, for factors from exact_sum and barring underflow.
TAUT_INLINE double_double operator*(double_double a, double_double b) {
#ifdef __CUDA_ARCH__
  const double product = __dmul_rn(a.high, b.high);  // Never fused with a later sum.
#else
  const double product = a.high * b.high;
#endif
  return {.high = product,
          .low = std::fma(a.high, b.high, -product) + ((a.high * b.low) + (a.low * b.high))};
}

}  // namespace taut::detail
