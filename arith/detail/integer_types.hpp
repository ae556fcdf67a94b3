// The plain integer types that numbers convert from and to.
#pragma once

#include <concepts>
#include <cstdint>

#include <taut/core/detail/bits.hpp>

namespace taut::detail {

template <class T>
concept builtin_integer = (std::integral<T> && !std::same_as<T, bool>) || std::same_as<T, int128> ||
                          std::same_as<T, uint128>;

template <builtin_integer T>
constexpr bool has_sign = static_cast<T>(-1) < T{1};

/// Limb `i` of `value` in two's complement.
template <builtin_integer T>
TAUT_INLINE constexpr std::uint64_t limb_of(T value, int i) {
  const auto wide = static_cast<uint128>(value);
  if (i < 2) {
    return static_cast<std::uint64_t>(wide >> (64 * i));
  }
  return has_sign<T> && (wide >> 127) != 0 ? ~std::uint64_t{0} : 0;
}

}  // namespace taut::detail
