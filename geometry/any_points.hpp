// The one view of points that every call takes. It refers to its array, and copies nothing.
//
// Arrays of point2 and point3 and the typed views all convert to it, so most programs never name
// it. It is for points that have a frame, and for those whose type is known only at run time.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

#include <taut/arith/wide_int.hpp>
#include <taut/core/detail/arrays.hpp>
#include <taut/core/memory_space.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/points/detail/point_array.hpp>

namespace taut {

/// The widest coordinates that geometry takes: 8,192 bits, which hold any 2,465 decimal digits.
constexpr int max_coordinate_bits = detail::limb_bits * detail::most_limbs;

/// What stored numbers mean. On each axis, a coordinate is exactly
/// (stored * scale + offset) * 2^twos * 10^tens, with no rounding.
struct coordinate_frame {
  std::array<double, 3> scale{1, 1, 1};
  std::array<double, 3> offset{};
  int twos = 0;
  int tens = 0;

  /// Whether each coordinate is the number stored.
  [[nodiscard]] bool is_plain() const { return *this == coordinate_frame{}; }

  friend bool operator==(const coordinate_frame&, const coordinate_frame&) = default;
};

namespace detail {

template <class Point>
constexpr int dimension_of_point = 0;

template <class T>
  requires coordinate<T> || is_wide_int<T>
constexpr int dimension_of_point<point2<T>> = 2;

template <class T>
  requires coordinate<T> || is_wide_int<T>
constexpr int dimension_of_point<point3<T>> = 3;

/// The T of a point2<T> or point3<T>.
template <class Point>
using coordinate_of = std::remove_cv_t<decltype(Point::x)>;

template <class Point>
point_array array_of_points(const Point* points, std::size_t size) {
  using number = coordinate_of<Point>;
  point_array shape{.dimension = dimension_of_point<Point>, .type = coordinate_type::wide};
  if constexpr (coordinate<number>) {
    shape.type = coordinate_type_of<number>();
  } else {
    static_assert(number::limb_count <= most_limbs, "coordinates have at most 8,192 bits");
    shape.limbs = number::limb_count;
  }
  return shape.copies_at(points, size);
}

[[noreturn]] void throw_bad_layout(const point_array& points, int dimension);

/// Throws invalid_input unless the points can be read, and have that dimension or it is 0.
inline void require_layout(const point_array& points, int dimension) {
  if (points.limbs < 1 || points.limbs > (points.is_wide() ? most_limbs : 1) ||
      points.dimension < 1 || points.dimension > 3 ||
      (dimension != 0 && points.dimension != dimension)) {
    throw_bad_layout(points, dimension);
  }
}

/// The frame with nothing for the axes that the points lack. Throws invalid_input if it is none.
coordinate_frame checked_frame(coordinate_frame frame, const point_array& points);

}  // namespace detail

/// Points in `Space`. With a `Dimension` of 0 they may have any.
///
/// Its members `size`, `dimension`, `type`, `limbs`, `axes` and `stride` say what it refers to.
template <memory_space Space, int Dimension = 0>
struct any_points : detail::point_array {
  coordinate_frame frame{};

  any_points() : point_array{.dimension = Dimension == 0 ? 2 : Dimension} {}

  /// An array of point2 or point3.
  template <detail::array_at<Space> Points,
            int Own = detail::dimension_of_point<detail::element_of<Points>>>
    requires(Own != 0 && (Dimension == 0 || Dimension == Own))
  any_points(const Points& points)
      : point_array{detail::array_of_points(std::data(points), std::size(points))} {}

  /// Numbers of any type, such as {.axes = {x, y}, .size = n, .stride = 2, .dimension = 2,
  /// .type = coordinate_type::int32}. The stride is in coordinates, or for wide ones in limbs.
  ///
  /// Throws invalid_input for a width past max_coordinate_bits, a scale of 0, and a frame that is
  /// not finite.
  explicit any_points(const point_array& numbers, const coordinate_frame& meaning = {})
      : point_array{numbers} {
    detail::require_layout(numbers, Dimension);
    frame = meaning.is_plain() ? meaning : detail::checked_frame(meaning, numbers);
  }

  /// From any dimension to a known one, it throws invalid_input if the points have another.
  template <int Other>
    requires(Other != Dimension && (Other == 0 || Dimension == 0))
  explicit(Dimension != 0) any_points(const any_points<Space, Other>& points)
      : point_array{points}, frame{points.frame} {
    detail::require_layout(*this, Dimension);
  }

  /// The `count` points from `first` on. Requires that many.
  [[nodiscard]] any_points slice(std::size_t first, std::size_t count) const {
    any_points some = *this;
    static_cast<point_array&>(some) = rows(first, count);
    return some;
  }
};

using any_host_points = any_points<memory_space::host>;
using any_host_points2 = any_points<memory_space::host, 2>;
using any_host_points3 = any_points<memory_space::host, 3>;
using any_device_points = any_points<memory_space::device>;
using any_device_points2 = any_points<memory_space::device, 2>;
using any_device_points3 = any_points<memory_space::device, 3>;

/// The same stored numbers in another frame. Every call then works on the exact coordinates that
/// the frame gives them. Throws invalid_input for a scale of 0, and a frame that is not finite.
template <memory_space Space, int Dimension>
[[nodiscard]] any_points<Space, Dimension> framed(const any_points<Space, Dimension>& stored,
                                                  const coordinate_frame& frame) {
  return any_points<Space, Dimension>{stored, frame};
}

template <class Points, int Dimension = detail::dimension_of_point<detail::element_of<Points>>>
  requires(Dimension != 0)
[[nodiscard]] any_points<detail::space_of<Points>, Dimension> framed(
    const Points& stored, const coordinate_frame& frame) {
  return framed(any_points<detail::space_of<Points>, Dimension>{stored}, frame);
}

/// The same points with only their first axes, such as x and y of 3D points. Requires that many.
template <memory_space Space, int Dimension>
[[nodiscard]] any_points<Space> first_axes(const any_points<Space, Dimension>& points, int count) {
  detail::point_array fewer = points;
  fewer.dimension = count;
  for (int axis = count; axis < 3; ++axis) {
    fewer.axes[axis] = nullptr;
  }
  return any_points<Space>{fewer, points.frame};
}

/// A parameter that takes integers of 32 or 64 bits in a row, or arrays or structs of just `Width`
/// of them.
template <memory_space Space, int Width = 1>
struct any_integers : detail::integer_array {
  explicit any_integers(const integer_array& integers) : integer_array{integers} {}

  template <detail::array_at<Space> Array>
    requires(Width > 1 || std::integral<detail::element_of<Array>>)
  any_integers(const Array& array)
      : integer_array{numbers_of(std::data(array), std::size(array))} {}

 private:
  template <class Element>
  static integer_array numbers_of(const Element* elements, std::size_t count) {
    if constexpr (std::integral<Element>) {
      return of(elements, count);
    } else {
      using integer = std::remove_cvref_t<decltype(first_of(*elements))>;
      static_assert(sizeof(Element) == Width * sizeof(integer), "a tuple has one index a point");
      return of(reinterpret_cast<const integer*>(elements), Width * count);
    }
  }

  template <class Tuple>
  static auto first_of(const Tuple& tuple) {
    if constexpr (requires { tuple.x; }) {
      return tuple.x;
    } else {
      return tuple[0];
    }
  }
};

using any_host_integers = any_integers<memory_space::host>;
using any_host_triangles = any_integers<memory_space::host, 3>;
using any_device_integers = any_integers<memory_space::device>;

}  // namespace taut
