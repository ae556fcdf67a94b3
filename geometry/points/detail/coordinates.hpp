// Small operations on coordinates of every type.
#pragma once

#include <taut/arith/detail/dyadic.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/point.hpp>

namespace taut::detail {

template <class T>
TAUT_INLINE bool is_finite(point2<T> p) {
  return is_finite(p.x) && is_finite(p.y);
}

/// Of points that are aligned to their size, so that a GPU moves one in one instruction.
template <class Point>
TAUT_INLINE Point& aligned_point(Point* points, std::size_t i) {
  return *static_cast<Point*>(__builtin_assume_aligned(points + i, sizeof(Point)));
}

/// Two doubles that stand for their exact sum.
struct summands {
  double first;
  double second;
};

/// a - b exactly.
template <coordinate T>
TAUT_INLINE summands difference_parts(T a, T b) {
  if constexpr (std::same_as<T, std::int64_t>) {
    constexpr std::int64_t low_half = 0xffffffff;
    return {static_cast<double>((a >> 32) - (b >> 32)) * 0x1p32,
            static_cast<double>((a & low_half) - (b & low_half))};
  } else {
    return {static_cast<double>(a), -static_cast<double>(b)};
  }
}

/// a - b as a double, rounded once.
template <coordinate T>
TAUT_INLINE double difference(T a, T b) {
  if constexpr (std::same_as<T, std::int64_t>) {
    const summands parts = difference_parts(a, b);  // Unlike the sign and the size, no branch.
    return parts.first + parts.second;
  } else {
    return static_cast<double>(a) - static_cast<double>(b);
  }
}

/// A float as a double, even where conversions flush subnormals. Other types stay as they are.
template <coordinate T>
TAUT_INLINE auto widened(T value) {
  if constexpr (std::same_as<T, float>) {
    const dyadic parts = decode(value);
    return static_cast<double>(parts.mantissa) * power_of_two(parts.exponent);
  } else {
    return value;
  }
}

/// a - b, each coordinate rounded once.
template <coordinate T>
TAUT_INLINE point2<double> difference(point2<T> a, point2<T> b) {
  return {difference(a.x, b.x), difference(a.y, b.y)};
}

/// Lexicographic order.
template <coordinate T>
TAUT_INLINE bool precedes(point2<T> a, point2<T> b) {
  return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/// Equality that device code may call.
template <coordinate T>
TAUT_INLINE bool coincide(point2<T> a, point2<T> b) {
  return a.x == b.x && a.y == b.y;
}

}  // namespace taut::detail
