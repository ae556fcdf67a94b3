// How a single call reads its arguments: points of the user's own types, and numbers in braces.
// Nothing is ever rounded.
#pragma once

#include <taut/arith/detail/dyadic.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/points/detail/coordinates.hpp>

namespace taut::detail {

/// A built-in number whose every value is one of a coordinate type.
template <class T>
concept plain_number = std::same_as<T, double> || std::same_as<T, float> ||
                       (std::integral<T> && sizeof(T) <= (std::signed_integral<T> ? 8 : 4));

template <plain_number T>
TAUT_INLINE constexpr auto as_coordinate(T number) {
  if constexpr (std::floating_point<T>) {
    return number;
  } else if constexpr (sizeof(T) < 4 || std::same_as<T, std::int32_t>) {
    return static_cast<std::int32_t>(number);
  } else {
    return static_cast<std::int64_t>(number);
  }
}

/// Any plain number, for tests that mix types. It is `real`, unless `whole` is not zero.
struct any_number {
  double real;
  std::int64_t whole;

  any_number() = default;

  template <plain_number T>
  TAUT_INLINE any_number(T number)
      : real{static_cast<double>(widened(as_coordinate(number)))}, whole{0} {
    if constexpr (std::integral<T> && sizeof(T) == 8) {
      whole = magnitude(number) > std::uint64_t{1} << 53 ? number : 0;
    }
  }
};

TAUT_INLINE dyadic decode(any_number number) {
  return number.whole != 0 ? decode(number.whole) : decode(number.real);
}

TAUT_INLINE any_number as_coordinate(any_number number) {
  return number;
}

/// What braces become.
template <int Dimension>
using braced_point = std::conditional_t<Dimension == 2, point2<any_number>, point3<any_number>>;

/// The elements of an array, whether built in or as std::array is.
template <class Point>
struct array_layout {};

template <class T, std::size_t Size>
struct array_layout<T[Size]> {
  using element = T;
};

template <template <class, std::size_t> class Array, class T, std::size_t Size>
  requires(__is_aggregate(Array<T, Size>) && sizeof(Array<T, Size>) == Size * sizeof(T))
struct array_layout<Array<T, Size>> : array_layout<T[Size]> {};

/// A coordinate that is a data member, or what an accessor returns.
#define TAUT_AXIS_VALUE(axis)                                                       \
  TAUT_CALLS_ANYTHING template <class Point>                                        \
  TAUT_INLINE auto axis##_of(const Point& p) -> decltype(as_coordinate(p.axis())) { \
    return as_coordinate(p.axis());                                                 \
  }                                                                                 \
  template <class Point>                                                            \
  TAUT_INLINE auto axis##_of(const Point& p) -> decltype(as_coordinate(p.axis)) {   \
    return as_coordinate(p.axis);                                                   \
  }
TAUT_AXIS_VALUE(x)
TAUT_AXIS_VALUE(y)
TAUT_AXIS_VALUE(z)
#undef TAUT_AXIS_VALUE

template <class Point>
concept array_point = plain_number<typename array_layout<Point>::element>;

/// 0 for what is no point. Eigen declares a z() for vectors of every size.
template <class Point>
TAUT_HOST_DEVICE constexpr int dimension_of_single() {
  if constexpr (array_point<Point>) {
    return sizeof(Point) / sizeof(typename array_layout<Point>::element);
  } else if constexpr (!requires(Point p) { x_of(p), y_of(p); }) {
    return 0;
  } else if constexpr (requires { Point::SizeAtCompileTime; }) {
    return Point::SizeAtCompileTime;
  } else {
    return requires(Point p) { p.z; } || requires(Point p) { p.z(); } ? 3 : 2;
  }
}

template <class Point, int Dimension>
concept single_point = dimension_of_single<Point>() == Dimension;

/// Arrays are copied, since device code may not call the members of std::array.
template <int Axis, class Point>
TAUT_INLINE auto coordinate_on(const Point& p) {
  if constexpr (array_point<Point>) {
    typename array_layout<Point>::element numbers[dimension_of_single<Point>()];
    memcpy(numbers, &p, sizeof(numbers));
    return as_coordinate(numbers[Axis]);
  } else if constexpr (Axis == 0) {
    return x_of(p);
  } else if constexpr (Axis == 1) {
    return y_of(p);
  } else {
    return z_of(p);
  }
}

}  // namespace taut::detail
