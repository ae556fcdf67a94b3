// Views of 2D points where they already lie, interleaved or in columns, with no copy.
#pragma once

#include <concepts>
#include <cstddef>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>

#include <taut/core/device_buffer.hpp>
#include <taut/core/device_span.hpp>
#include <taut/core/errors.hpp>
#include <taut/geometry/detail/strided_points.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/wide_point_view.hpp>

namespace taut {
namespace detail {

/// What the host's and the device's views share. `Span` says which memory they refer to.
template <coordinate T, template <class> class Span>
class basic_point2_view {
 public:
  using coordinate_type = T;

  basic_point2_view() = default;

  /// An array of points.
  explicit basic_point2_view(Span<const point2<T>> points)
      : points_{strided(points.data(), points.size())} {}

  /// A column of x and a column of y. Throws invalid_input if their lengths differ.
  basic_point2_view(Span<const T> x, Span<const T> y)
      : points_{.x = x.data(), .y = y.data(), .size = x.size()} {
    if (x.size() != y.size()) {
      throw invalid_input{"the x column has " + std::to_string(x.size()) + " values, but y has " +
                          std::to_string(y.size())};
    }
  }

  /// Point i is (x[i * stride], y[i * stride]).
  basic_point2_view(const T* x, const T* y, std::size_t size, std::size_t stride)
      : points_{.x = x, .y = y, .size = size, .stride = stride} {}

  [[nodiscard]] std::size_t size() const { return points_.size; }

 private:
  friend const strided_points<T>& layout_of(const basic_point2_view& view) { return view.points_; }

  strided_points<T> points_;
};

template <class T>
using host_span = std::span<T>;

/// The T of a range of point2<T>.
template <class Point>
using coordinate_of = std::remove_cv_t<decltype(Point::x)>;

}  // namespace detail

/// Points in host memory.
template <coordinate T>
struct point2_view : detail::basic_point2_view<T, detail::host_span> {
  using detail::basic_point2_view<T, detail::host_span>::basic_point2_view;
};

template <std::ranges::contiguous_range Points>
point2_view(const Points&)
    -> point2_view<detail::coordinate_of<std::ranges::range_value_t<Points>>>;
template <std::ranges::contiguous_range X, std::ranges::contiguous_range Y>
point2_view(const X&, const Y&) -> point2_view<std::ranges::range_value_t<X>>;
template <coordinate T>
point2_view(const T*, const T*, std::size_t, std::size_t) -> point2_view<T>;

/// Points in device memory.
template <coordinate T>
struct device_point2_view : detail::basic_point2_view<T, device_span> {
  using detail::basic_point2_view<T, device_span>::basic_point2_view;
};

template <class Point>
device_point2_view(device_span<Point>) -> device_point2_view<detail::coordinate_of<Point>>;
template <class Point>
device_point2_view(const device_buffer<Point>&) -> device_point2_view<detail::coordinate_of<Point>>;
template <class X, class Y>
device_point2_view(const X&, const Y&)
    -> device_point2_view<std::remove_cv_t<typename X::element_type>>;
template <coordinate T>
device_point2_view(const T*, const T*, std::size_t, std::size_t) -> device_point2_view<T>;

/// A view of either kind, or a contiguous range of point2 such as a std::vector or std::span.
template <class Points>
concept host_points2 = requires(const Points& points) { point2_view{points}; } ||
                       std::constructible_from<wide_point2_view, const Points&>;

/// A device view of either kind, or a device_span or device_buffer of point2.
template <class Points>
concept device_points2 = requires(const Points& points) { device_point2_view{points}; } ||
                         std::constructible_from<device_wide_point2_view, const Points&>;

namespace detail {

template <class Points>
  requires host_points2<Points> || device_points2<Points>
auto view_layout(const Points& points) {
  if constexpr (std::constructible_from<wide_point2_view, const Points&>) {
    return layout_of(wide_point2_view{points});
  } else if constexpr (std::constructible_from<device_wide_point2_view, const Points&>) {
    return layout_of(device_wide_point2_view{points});
  } else if constexpr (host_points2<Points>) {
    return layout_of(point2_view{points});
  } else {
    return layout_of(device_point2_view{points});
  }
}

}  // namespace detail
}  // namespace taut
