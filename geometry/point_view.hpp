// Views of points where they already lie, interleaved or in columns, with no copy.
#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>

#include <taut/core/detail/arrays.hpp>
#include <taut/core/errors.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/points/detail/strided_points.hpp>
#include <taut/geometry/wide_point_view.hpp>

namespace taut {
namespace detail {

/// What all views share. `Span` says which memory they refer to.
template <coordinate T, int Dimension, template <class> class Span>
class basic_point_view {
  using point = std::conditional_t<Dimension == 2, point2<T>, point3<T>>;

 public:
  basic_point_view() = default;

  /// An array of points.
  explicit basic_point_view(Span<const point> points) {
    if (const auto* const first = reinterpret_cast<const T*>(points.data()); !points.empty()) {
      points_ = {{first, first + 1, points.size(), Dimension}, first + 2};
    }
  }

  /// A column for each axis. Throws invalid_input if their lengths differ.
  basic_point_view(Span<const T> x, Span<const T> y)
    requires(Dimension == 2)
      : points_{{x.data(), y.data(), x.size()}} {
    require_length('y', y.size());
  }
  basic_point_view(Span<const T> x, Span<const T> y, Span<const T> z)
    requires(Dimension == 3)
      : points_{{x.data(), y.data(), x.size()}, z.data()} {
    require_length('y', y.size());
    require_length('z', z.size());
  }

  /// Point i has x[i * stride], y[i * stride] and so on.
  basic_point_view(const T* x, const T* y, std::size_t size, std::size_t stride)
    requires(Dimension == 2)
      : points_{{x, y, size, stride}} {}
  basic_point_view(const T* x, const T* y, const T* z, std::size_t size, std::size_t stride)
    requires(Dimension == 3)
      : points_{{x, y, size, stride}, z} {}

  [[nodiscard]] std::size_t size() const { return points_.plane.size; }

 private:
  friend auto layout_of(const basic_point_view& view) {
    return view.points_.template in_dimension<Dimension>();
  }

  void require_length(char axis, std::size_t length) const {
    if (length != size()) {
      throw invalid_input{"the x column has " + std::to_string(size()) + " values, but " + axis +
                          " has " + std::to_string(length)};
    }
  }

  strided_points3<T> points_{};
};

template <class T>
using host_span = std::span<T>;

/// The T of a point2<T> or point3<T>.
template <class Point>
using coordinate_of = std::remove_cv_t<decltype(Point::x)>;

}  // namespace detail

/// Points in host memory.
template <coordinate T>
struct point2_view : detail::basic_point_view<T, 2, detail::host_span> {
  using detail::basic_point_view<T, 2, detail::host_span>::basic_point_view;
};

template <coordinate T>
struct point3_view : detail::basic_point_view<T, 3, detail::host_span> {
  using detail::basic_point_view<T, 3, detail::host_span>::basic_point_view;
};

/// Points in device memory.
template <coordinate T>
struct device_point2_view : detail::basic_point_view<T, 2, device_span> {
  using detail::basic_point_view<T, 2, device_span>::basic_point_view;
};

template <coordinate T>
struct device_point3_view : detail::basic_point_view<T, 3, device_span> {
  using detail::basic_point_view<T, 3, device_span>::basic_point_view;
};

#define TAUT_DEDUCE_VIEW(view, executor)                                          \
  template <detail::array_for<executor> Points>                                   \
  view(const Points&) -> view<detail::coordinate_of<detail::element_of<Points>>>; \
  template <detail::array_for<executor> X, class Y, class... Z>                   \
  view(const X&, const Y&, const Z&...) -> view<detail::element_of<X>>;           \
  template <coordinate T, class... More>                                          \
  view(const T*, const T*, More...)->view<T>
TAUT_DEDUCE_VIEW(point2_view, cpu);
TAUT_DEDUCE_VIEW(point3_view, cpu);
TAUT_DEDUCE_VIEW(device_point2_view, gpu);
TAUT_DEDUCE_VIEW(device_point3_view, gpu);
#undef TAUT_DEDUCE_VIEW

/// A view of either kind, or a contiguous range of point2 such as a std::vector or std::span.
template <class Points>
concept host_points2 = requires(const Points& points) { point2_view{points}; } ||
                       std::constructible_from<wide_point2_view, const Points&>;

template <class Points>
concept host_points3 = requires(const Points& points) { point3_view{points}; } ||
                       std::constructible_from<wide_point3_view, const Points&>;

/// A device view of either kind, or a device_span or device_buffer of point2.
template <class Points>
concept device_points2 = requires(const Points& points) { device_point2_view{points}; } ||
                         std::constructible_from<device_wide_point2_view, const Points&>;

template <class Points>
concept device_points3 = requires(const Points& points) { device_point3_view{points}; } ||
                         std::constructible_from<device_wide_point3_view, const Points&>;

namespace detail {

template <class Points>
auto view_layout(const Points& points) {
  if constexpr (requires { layout_of(points); }) {
    return layout_of(points);
  } else {
    using point = element_of<Points>;
    constexpr int dimension = sizeof(point) / sizeof(point::x);
    if constexpr (coordinate<coordinate_of<point>>) {
      return layout_of(basic_point_view<coordinate_of<point>, dimension, host_span>{
          std::span<const point>{std::data(points), std::size(points)}});
    } else {
      return layout_of(basic_wide_view<dimension, home_of<Points>>{points});
    }
  }
}

}  // namespace detail
}  // namespace taut
