#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/core/detail/host_device.hpp>

namespace taut {

/// The sign of an exact value. Casts to the integers -1, 0 and 1.
enum class sign : std::int8_t { negative = -1, zero = 0, positive = 1 };

TAUT_INLINE constexpr sign operator-(sign s) {
  return static_cast<sign>(-static_cast<int>(s));
}

namespace detail {

template <class T>
TAUT_INLINE constexpr sign sign_of(T value) {
  return static_cast<sign>(static_cast<int>(value > 0) - static_cast<int>(value < 0));
}

}  // namespace detail
}  // namespace taut
