#pragma once

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

/// A prime m just below 2^31, and arithmetic modulo it. A value x is kept in Montgomery's form,
/// x R mod m with R = 2^32, in [0, m).
struct alignas(16) modulus {
  static constexpr int bits = 31;

  std::uint32_t prime;
  std::uint32_t negative_inverse;  ///< -1/m modulo R
  std::uint32_t r_squared;         ///< R^2 modulo m

  /// t / R modulo m. Requires t < m R.
  [[nodiscard]] TAUT_INLINE constexpr std::uint32_t reduce(std::uint64_t t) const {
    const std::uint32_t factor = static_cast<std::uint32_t>(t) * negative_inverse;
    return fold(static_cast<std::uint32_t>((t + (std::uint64_t{factor} * prime)) >> 32));
  }

  [[nodiscard]] TAUT_INLINE constexpr std::uint32_t add(std::uint32_t a, std::uint32_t b) const {
    return fold(a + b);
  }

  [[nodiscard]] TAUT_INLINE constexpr std::uint32_t subtract(std::uint32_t a,
                                                             std::uint32_t b) const {
    return fold(a + prime - b);
  }

  /// a b / R modulo m. One factor must be below m; the other may be any 32 bits.
  [[nodiscard]] TAUT_INLINE constexpr std::uint32_t multiply(std::uint32_t a,
                                                             std::uint32_t b) const {
    return reduce(std::uint64_t{a} * b);
  }

  /// a 2^shift modulo m, in O(log shift) products. Requires shift >= 0.
  [[nodiscard]] TAUT_INLINE constexpr std::uint32_t shifted(std::uint32_t a, int shift) const {
    a = multiply(a, multiply(1U << (shift % 32), r_squared));
    std::uint32_t power = r_squared;  // The form of 2^32.
    for (int words = shift / 32; words != 0; words /= 2) {
      a = words % 2 == 1 ? multiply(a, power) : a;
      power = multiply(power, power);
    }
    return a;
  }

  /// The form of value * 2^shift. Requires shift >= 0.
  [[nodiscard]] TAUT_INLINE constexpr std::uint32_t encode(std::int64_t value, int shift) const {
    const std::uint64_t size = magnitude(value);
    const std::uint32_t high = multiply(static_cast<std::uint32_t>(size >> 32), r_squared);
    const std::uint32_t low = multiply(static_cast<std::uint32_t>(size), r_squared);
    const std::uint32_t form = shifted(add(multiply(high, r_squared), low), shift);
    return value < 0 ? subtract(0, form) : form;
  }

  /// `value` modulo m, for value < 2m.
  [[nodiscard]] TAUT_INLINE constexpr std::uint32_t fold(std::uint32_t value) const {
    return detail::min(value, value - prime);
  }
};

}  // namespace taut::detail
