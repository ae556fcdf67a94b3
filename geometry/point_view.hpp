// Views of points where they already lie, interleaved or in columns, with no copy.
#pragma once

#include <cstddef>
#include <string>

#include <taut/core/errors.hpp>
#include <taut/geometry/any_points.hpp>
#include <taut/geometry/wide_point_view.hpp>

namespace taut {
namespace detail {

/// An any_points whose type is known.
template <coordinate T, int Dimension, memory_space Space>
class typed_view : public any_points<Space, Dimension> {
  using point = std::conditional_t<Dimension == 2, point2<T>, point3<T>>;
  using column = span_in<Space, const T>;

 public:
  typed_view() : typed_view{span_in<Space, const point>{}} {}

  /// An array of points.
  explicit typed_view(span_in<Space, const point> points) : any_points<Space, Dimension>{points} {}

  /// A column for each axis. Throws invalid_input if their lengths differ.
  typed_view(column x, column y)
    requires(Dimension == 2)
      : typed_view{x.data(), y.data(), x.size(), 1} {
    require_length('y', y.size());
  }

  typed_view(column x, column y, column z)
    requires(Dimension == 3)
      : typed_view{x.data(), y.data(), z.data(), x.size(), 1} {
    require_length('y', y.size());
    require_length('z', z.size());
  }

  /// Point i has x[i * step], y[i * step] and so on.
  typed_view(const T* x, const T* y, std::size_t count, std::size_t step)
    requires(Dimension == 2)
      : any_points<Space, 2>{point_array{{x, y}, count, step, 2, coordinate_type_of<T>()}} {}

  typed_view(const T* x, const T* y, const T* z, std::size_t count, std::size_t step)
    requires(Dimension == 3)
      : any_points<Space, 3>{point_array{{x, y, z}, count, step, 3, coordinate_type_of<T>()}} {}

  [[nodiscard]] std::size_t size() const { return point_array::size; }

 private:
  void require_length(char axis, std::size_t length) const {
    if (length != size()) {
      throw invalid_input{"the x column has " + std::to_string(size()) + " values, but " + axis +
                          " has " + std::to_string(length)};
    }
  }
};

}  // namespace detail

/// Points in host memory.
template <coordinate T>
struct point2_view : detail::typed_view<T, 2, memory_space::host> {
  using detail::typed_view<T, 2, memory_space::host>::typed_view;
};

template <coordinate T>
struct point3_view : detail::typed_view<T, 3, memory_space::host> {
  using detail::typed_view<T, 3, memory_space::host>::typed_view;
};

/// Points in device memory.
template <coordinate T>
struct device_point2_view : detail::typed_view<T, 2, memory_space::device> {
  using detail::typed_view<T, 2, memory_space::device>::typed_view;
};

template <coordinate T>
struct device_point3_view : detail::typed_view<T, 3, memory_space::device> {
  using detail::typed_view<T, 3, memory_space::device>::typed_view;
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

}  // namespace taut
