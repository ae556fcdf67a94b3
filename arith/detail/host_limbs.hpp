// Every wide integer type to and from limbs in a vector: the step that text and other libraries'
// integers share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <taut/arith/basic_number.hpp>
#include <taut/arith/wide_int.hpp>
#include <taut/core/errors.hpp>

namespace taut::detail {

template <class T>
concept host_integer = is_wide_int<T> || stored_number<T>;

/// Enough limbs for every value of T.
template <host_integer T>
constexpr int limbs_for() {
  if constexpr (is_wide_int<T>) {
    return T::limb_count;
  } else {
    return (T::bits / limb_bits) + 1;
  }
}

template <host_integer T>
[[noreturn]] void throw_too_wide() {
  if constexpr (is_wide_int<T>) {
    throw overflow_error{"the integer does not fit in a wide_int of " +
                         std::to_string(8 * sizeof(T)) + " bits"};
  } else {
    throw overflow_error{"the integer does not fit in a number that holds what is below 2^" +
                         std::to_string(T::bits) + " in magnitude"};
  }
}

/// Requires limbs_for<T>() limbs. Throws overflow_error.
template <host_integer T>
T from_host_limbs(std::span<const std::uint64_t> limbs) {
  T value{};
  if constexpr (is_wide_int<T>) {
    std::ranges::copy(limbs, value.limbs);
  } else {
    value = T::from_limbs(limbs.data(), limbs_for<T>());
    if (value.overflowed()) {
      throw_too_wide<T>();
    }
  }
  return value;
}

/// Throws overflow_error for a number that has overflowed.
template <host_integer T>
std::vector<std::uint64_t> to_host_limbs(const T& value) {
  if constexpr (is_wide_int<T>) {
    return {std::begin(value.limbs), std::end(value.limbs)};
  } else {
    return to_host_limbs(value.template to<wide_int<limb_bits * limbs_for<T>()>>());
  }
}

/// Replaces x by -x, modulo what the limbs hold.
inline void negate(std::span<std::uint64_t> limbs) {
  bool carry = true;
  for (std::uint64_t& limb : limbs) {
    limb = ~limb + (carry ? 1 : 0);
    carry = carry && limb == 0;
  }
}

/// Turns a magnitude into two's complement. Returns false if the limbs cannot hold that.
inline bool apply_sign(std::span<std::uint64_t> limbs, bool negative) {
  if (std::ranges::all_of(limbs, [](std::uint64_t limb) { return limb == 0; })) {
    return true;
  }
  if (negative) {
    negate(limbs);
  }
  return (limbs.back() >> 63 != 0) == negative;
}

/// Turns two's complement into a magnitude. Returns whether the value was negative.
inline bool strip_sign(std::span<std::uint64_t> limbs) {
  const bool negative = limbs.back() >> 63 != 0;
  if (negative) {
    negate(limbs);
  }
  return negative;
}

}  // namespace taut::detail
