// Exact decoding of built-in numbers. Only integer operations are used, so no compiler flag or
// floating-point mode can change a result.
#pragma once

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

/// The number mantissa * 2^exponent.
struct dyadic {
  std::int64_t mantissa;
  int exponent;
};

template <std::floating_point T>
struct float_layout {
  using word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  static constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
  static constexpr int special = (2 * bias) + 1;  ///< The exponent field of NaN and infinity.

  TAUT_INLINE static int exponent_field(T value) {
    return static_cast<int>(bit_cast<word>(value) >> fraction_bits) & special;
  }
};

template <class T>
TAUT_INLINE bool is_finite([[maybe_unused]] T value) {
  if constexpr (std::floating_point<T>) {
    return float_layout<T>::exponent_field(value) != float_layout<T>::special;
  } else {
    return true;
  }
}

/// NaN and infinity decode as numbers with the next exponent above the largest finite one.
template <std::floating_point T>
TAUT_INLINE dyadic decode(T value) {
  using layout = float_layout<T>;
  const auto word = bit_cast<typename layout::word>(value);
  const int field = layout::exponent_field(value);
  constexpr std::int64_t hidden_bit = std::int64_t{1} << layout::fraction_bits;
  const std::int64_t size =
      static_cast<std::int64_t>(word & (hidden_bit - 1)) | (field != 0 ? hidden_bit : 0);
  const bool negative = (word >> ((8 * sizeof(T)) - 1)) != 0;
  return {.mantissa = negative ? -size : size,
          .exponent = detail::max(field, 1) - layout::bias - layout::fraction_bits};
}

template <std::signed_integral T>
TAUT_INLINE dyadic decode(T value) {
  return {.mantissa = value, .exponent = 0};
}

TAUT_INLINE dyadic decode(dyadic number) {
  return number;
}

/// The same number with an odd mantissa, or zero.
TAUT_INLINE dyadic trimmed(dyadic number) {
  const auto bits = static_cast<std::uint64_t>(number.mantissa);
  const int zeros = detail::max(bit_width(bits & (0 - bits)) - 1, 0);
  return {.mantissa = number.mantissa >> zeros, .exponent = number.exponent + zeros};
}

/// floor(log2 value), for a positive normal double.
TAUT_INLINE int binary_exponent(double value) {
  return float_layout<double>::exponent_field(value) - float_layout<double>::bias;
}

/// 2^exponent, for -1022 <= exponent <= 1023.
TAUT_INLINE double power_of_two(int exponent) {
  using layout = float_layout<double>;
  const int field = exponent + layout::bias;
  return bit_cast<double>(static_cast<std::uint64_t>(field) << layout::fraction_bits);
}

/// The largest power of two whose multiples include every number added, as decoded. Dividing by
/// it turns them all into integers.
class common_unit {
 public:
  TAUT_INLINE void add(dyadic number) {
    exponent_ = detail::min(exponent_, number.mantissa != 0 ? number.exponent : above_all);
  }

  [[nodiscard]] TAUT_INLINE int exponent() const { return exponent_; }

  /// An added `number` divided by the unit. The result's exponent is not negative.
  [[nodiscard]] TAUT_INLINE dyadic count(dyadic number) const {
    return {.mantissa = number.mantissa, .exponent = detail::max(number.exponent - exponent_, 0)};
  }

 private:
  static constexpr int above_all = 1024;
  int exponent_ = above_all;
};

/// A number of bits that holds the magnitude of `integer`, whose exponent is not negative.
TAUT_INLINE int bit_width(dyadic integer) {
  return bit_width(magnitude(integer.mantissa)) + integer.exponent;
}

}  // namespace taut::detail
