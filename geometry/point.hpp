#pragma once

#include <taut/core/detail/freestanding.hpp>

namespace taut {

/// The built-in types that points are stored in. A coordinate means the exact number that it
/// holds, and -0 equals 0.
template <class T>
concept coordinate = std::same_as<T, double> || std::same_as<T, float> ||
                     std::same_as<T, std::int32_t> || std::same_as<T, std::int64_t>;

/// The same at run time. A wide coordinate is an integer of 64-bit limbs.
enum class coordinate_type : std::uint8_t { float64, float32, int32, int64, wide };

template <class T>
struct point2 {
  T x;
  T y;

  friend bool operator==(const point2&, const point2&) = default;
};

template <class T>
point2(T, T) -> point2<T>;

template <class T>
struct point3 {
  T x;
  T y;
  T z;

  friend bool operator==(const point3&, const point3&) = default;
};

template <class T>
point3(T, T, T) -> point3<T>;

}  // namespace taut
