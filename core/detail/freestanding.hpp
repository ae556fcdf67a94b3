// The part of the standard library that single predicates use. NVRTC has no standard headers, so
// there the same names are defined within namespace taut, where they clash with no one else's.
#pragma once

#include <taut/core/detail/compiler.hpp>

#ifndef __CUDACC_RTC__

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#else

namespace taut::std {

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
using size_t = decltype(sizeof(0));

using ::fabs;
using ::fma;

template <class A, class B>
constexpr bool is_same_v = false;
template <class A>
constexpr bool is_same_v<A, A> = true;

template <class A, class B>
concept same_as = is_same_v<A, B>;

template <class T, class... Choices>
concept one_of = (same_as<T, Choices> || ...);

template <class T>
concept floating_point = one_of<T, float, double>;
template <class T>
concept signed_integral = one_of<T, signed char, short, int, long, long long>;
template <class T>
concept integral = signed_integral<T> || one_of<T, bool, char, unsigned char, unsigned short,
                                                unsigned, unsigned long, unsigned long long>;

template <bool First, class A, class B>
struct conditional {
  using type = A;
};
template <class A, class B>
struct conditional<false, A, B> {
  using type = B;
};
template <bool First, class A, class B>
using conditional_t = conditional<First, A, B>::type;

template <class T, T Value>
struct integral_constant {
  static constexpr T value = Value;
};

template <class T, T... Values>
struct integer_sequence {};

/// 0 up to Count. It doubles, so that hundreds of values need only a few levels of templates.
template <class T, int Count>
constexpr auto counted() {
  if constexpr (Count == 0) {
    return integer_sequence<T>{};
  } else {
    return []<T... Half>(integer_sequence<T, Half...>) {
      if constexpr (Count % 2 == 0) {
        return integer_sequence<T, Half..., (Count / 2 + Half)...>{};
      } else {
        return integer_sequence<T, Half..., (Count / 2 + Half)..., Count - 1>{};
      }
    }(counted<T, Count / 2>());
  }
}

template <class T, int Count>
using make_integer_sequence = decltype(counted<T, Count>());
template <size_t... Values>
using index_sequence = integer_sequence<size_t, Values...>;
template <int Count>
using make_index_sequence = make_integer_sequence<size_t, Count>;

/// Of float and double.
template <class T>
struct numeric_limits {
  static constexpr int digits = sizeof(T) == 4 ? 24 : 53;
  static constexpr int max_exponent = sizeof(T) == 4 ? 128 : 1024;
  static constexpr int min_exponent = 3 - max_exponent;
};

}  // namespace taut::std

#endif
