// What <bit> and <algorithm> offer, in a form that device code may call under any nvcc flags.
#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/core/detail/host_device.hpp>

namespace taut::detail {

using int128 = __int128_t;
using uint128 = __uint128_t;

template <class To, class From>
TAUT_INLINE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(To));
  return to;
}

template <class T>
TAUT_INLINE constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
TAUT_INLINE constexpr T max(T a, T b) {
  return a < b ? b : a;
}

template <class T>
TAUT_INLINE constexpr T clamp(T value, T low, T high) {
  return detail::min(detail::max(value, low), high);
}

template <class T>
TAUT_INLINE constexpr T divide_up(T dividend, T divisor) {
  return (dividend + divisor - 1) / divisor;
}

/// |value|, right for the most negative one too.
TAUT_INLINE constexpr std::uint64_t magnitude(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return value < 0 ? 0 - bits : bits;
}

/// The number of bits that `value` needs; 0 for 0.
TAUT_INLINE int bit_width(std::uint64_t value) {
#ifdef __CUDA_ARCH__
  return 64 - __clzll(static_cast<long long>(value));
#else
  return value == 0 ? 0 : 64 - __builtin_clzll(value);
#endif
}

/// The position of the highest set bit. Requires mask != 0.
TAUT_INLINE int highest_bit(std::uint32_t mask) {
#ifdef __CUDA_ARCH__
  return 31 - __clz(static_cast<int>(mask));
#else
  return 31 - __builtin_clz(mask);
#endif
}

/// The position of the lowest set bit. Requires mask != 0.
TAUT_INLINE int lowest_bit(std::uint32_t mask) {
#ifdef __CUDA_ARCH__
  return __ffs(static_cast<int>(mask)) - 1;
#else
  return __builtin_ctz(mask);
#endif
}

TAUT_INLINE int lowest_bit(std::uint64_t mask) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(mask)) - 1;
#else
  return __builtin_ctzll(mask);
#endif
}

TAUT_INLINE int count_bits(std::uint64_t mask) {
#ifdef __CUDA_ARCH__
  return __popcll(mask);
#else
  return __builtin_popcountll(mask);
#endif
}

TAUT_INLINE int count_bits(std::uint32_t mask) {
#ifdef __CUDA_ARCH__
  return __popc(mask);
#else
  return __builtin_popcount(mask);
#endif
}

/// The lowest `count` bits, for 0 <= count <= 32.
TAUT_INLINE constexpr std::uint32_t low_bits(int count) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
}

}  // namespace taut::detail
