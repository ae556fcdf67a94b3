#pragma once

#include <cstdint>

#include <taut/arith/detail/failure.hpp>
#include <taut/arith/detail/integer_types.hpp>

namespace taut {

/// A signed integer of `Bits` bits in plain two's complement: the compact form in which wide
/// coordinates are stored. It has no arithmetic; convert it to a signed_digit or a multi_modulus.
template <int Bits>
struct wide_int {
  static_assert(Bits > 0 && Bits % 64 == 0, "a wide_int is a whole number of 64-bit limbs");
  static constexpr int limb_count = Bits / 64;

  std::uint64_t limbs[limb_count];  ///< Lowest first.

  /// As with a built-in integer, `wide_int<128> x;` has no value yet and `wide_int<128>{}` is 0.
  wide_int() = default;

  /// Throws overflow_error if `value` does not fit.
  template <detail::builtin_integer T>
  TAUT_HOST_DEVICE constexpr wide_int(T value) : limbs{} {
    for (int i = 0; i < limb_count; ++i) {
      limbs[i] = detail::limb_of(value, i);
    }
    const std::uint64_t fill = 0 - (limbs[limb_count - 1] >> 63);
    if (detail::limb_of(value, limb_count) != fill || detail::limb_of(value, 2) != fill) {
      detail::fail<overflow_error>("the integer does not fit in the wide_int");
    }
  }

  TAUT_HOST_DEVICE friend constexpr bool operator==(const wide_int& a, const wide_int& b) {
    bool equal = true;
    for (int i = 0; i < limb_count; ++i) {
      equal = equal && a.limbs[i] == b.limbs[i];
    }
    return equal;
  }
};

namespace detail {

template <class T>
constexpr bool is_wide_int = false;
template <int Bits>
constexpr bool is_wide_int<wide_int<Bits>> = true;

template <class T>
concept plain_integer = builtin_integer<T> || is_wide_int<T>;

}  // namespace detail
}  // namespace taut
