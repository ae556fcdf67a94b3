#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <taut/core/detail/bits.hpp>

namespace taut::detail {

template <class T>
using ordered_key_t = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

/// An unsigned integer that orders as `value` does. -0 and 0 share a key. Requires no NaN.
template <class T>
TAUT_INLINE ordered_key_t<T> ordered_key(T value) {
  using key = ordered_key_t<T>;
  constexpr key top = key{1} << ((8 * sizeof(T)) - 1);
  const auto bits = bit_cast<key>(value);
  if constexpr (std::floating_point<T>) {
    return (bits & top) != 0 ? key{0} - bits : bits | top;
  } else {
    return bits ^ top;
  }
}

}  // namespace taut::detail
