// Views of the coordinates within an array of your own structs, with no copy.
//
//   view2(points)                          each has x and y, or references from x() and y()
//   view2(bodies, &body::position)         each has such a member
//   view2(cities, &city::lon, &city::lat)  a member for each axis
//
// view3 is the same with a z. So Eigen's, GLM's, CGAL's and CUDA's points take the first form, and
// view2 of 3D points is their shadow on the xy plane. In place of a member pointer may stand any
// function that returns a reference to the same part of every element.
//
// A contiguous host range gives a point2_view or point3_view. A device_span or device_buffer gives
// a device view; its elements are not read, but their type must be default-constructible. The view
// refers to the array, so a temporary that owns its elements is refused.
//
// Throws invalid_input if a coordinate lies outside its element, as in Eigen::VectorXd.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <ranges>
#include <type_traits>

#include <taut/core/detail/arrays.hpp>
#include <taut/core/errors.hpp>
#include <taut/geometry/point_view.hpp>

namespace taut {
namespace detail {

template <class Array>
constexpr bool is_device_span = false;
template <class T>
constexpr bool is_device_span<device_span<T>> = true;

/// An array in either memory, whose elements outlive the argument.
template <class Array>
concept lasting_array = requires { typename home_of<Array>; } &&
                        (std::is_lvalue_reference_v<Array> || std::ranges::borrowed_range<Array> ||
                         is_device_span<std::remove_cv_t<Array>>);

/// The address of a coordinate, whether it is a data member or what an accessor refers to.
#define TAUT_AXIS_ADDRESS(axis)                                           \
  template <class Point>                                                  \
  auto axis##_address(const Point& point) {                               \
    if constexpr (requires { point.axis(); }) {                           \
      static_assert(std::is_lvalue_reference_v<decltype(point.axis())>,   \
                    "a view needs an accessor that returns a reference"); \
      return std::addressof(point.axis());                                \
    } else {                                                              \
      return std::addressof(point.axis);                                  \
    }                                                                     \
  }
TAUT_AXIS_ADDRESS(x)
TAUT_AXIS_ADDRESS(y)
TAUT_AXIS_ADDRESS(z)
#undef TAUT_AXIS_ADDRESS

/// A way from an element to a part of it, and not to a copy.
template <class Part, class Array>
concept part_of_elements =
    std::is_lvalue_reference_v<std::invoke_result_t<const Part&, const element_of<Array>&>>;

/// The addresses of an element's coordinates, as a point.
template <int Dimension, class Element, class... Parts>
auto coordinate_addresses(const Element& element, const Parts&... parts) {
  if constexpr (sizeof...(Parts) == 1) {
    return coordinate_addresses<Dimension>(std::invoke(parts..., element));
  } else if constexpr (sizeof...(Parts) == 2) {
    return point2{std::addressof(std::invoke(parts, element))...};
  } else if constexpr (sizeof...(Parts) == 3) {
    return point3{std::addressof(std::invoke(parts, element))...};
  } else if constexpr (Dimension == 2) {
    return point2{x_address(element), y_address(element)};
  } else {
    return point3{x_address(element), y_address(element), z_address(element)};
  }
}

/// The part of *first that corresponds to `part` of `specimen`.
template <class Element, class T>
const T* same_part(const Element* first, const Element& specimen, const T* part) {
  const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(part) -
                                reinterpret_cast<std::uintptr_t>(std::addressof(specimen));
  if (offset > sizeof(Element) - sizeof(T)) {
    throw invalid_input{"a view needs coordinates that lie within the array's elements"};
  }
  return reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(first) + offset);
}

template <int Dimension, class Array, class... Parts>
auto struct_view(const Array& array, const Parts&... parts) {
  using element = element_of<const Array>;
  const element* const first = std::data(array);
  using number =
      std::remove_cvref_t<decltype(*coordinate_addresses<Dimension>(*first, parts...).x)>;
  static_assert(coordinate<number>, "coordinates are double, float, int32_t or int64_t");
  static_assert(alignof(element) >= sizeof(number), "a view cannot step through a packed struct");
  constexpr bool on_host = array_for<Array, cpu>;
  using view = std::conditional_t<
      Dimension == 2, std::conditional_t<on_host, point2_view<number>, device_point2_view<number>>,
      std::conditional_t<on_host, point3_view<number>, device_point3_view<number>>>;

  const auto laid_out_as = [&](const element& specimen) {
    const auto own = coordinate_addresses<Dimension>(specimen, parts...);
    const auto strided = [&](auto... axes) {
      return view{same_part(first, specimen, axes)..., std::size(array),
                  sizeof(element) / sizeof(number)};
    };
    if constexpr (Dimension == 2) {
      return strided(own.x, own.y);
    } else {
      return strided(own.x, own.y, own.z);
    }
  };
  if (std::size(array) == 0) {
    return view{};
  }
  if constexpr (on_host) {
    return laid_out_as(*first);
  } else {
    static const element specimen{};  // Static, since a constructor may leave it without values.
    return laid_out_as(specimen);
  }
}

}  // namespace detail

template <detail::lasting_array Array, detail::part_of_elements<Array>... Parts>
  requires(sizeof...(Parts) <= 2)
[[nodiscard]] auto view2(Array&& array, Parts... parts) {
  return detail::struct_view<2>(array, parts...);
}

template <detail::lasting_array Array, detail::part_of_elements<Array>... Parts>
  requires(sizeof...(Parts) <= 1 || sizeof...(Parts) == 3)
[[nodiscard]] auto view3(Array&& array, Parts... parts) {
  return detail::struct_view<3>(array, parts...);
}

}  // namespace taut
