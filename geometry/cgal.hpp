// CGAL's algorithms on taut's predicates, and CGAL's points in taut's batches. Only this header
// needs CGAL.
#pragma once

#include <concepts>
#include <ranges>
#include <type_traits>
#include <utility>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include <taut/geometry/predicates.hpp>
#include <taut/geometry/struct_view.hpp>

namespace taut {
namespace detail {

template <class Point>
auto from_cgal(const Point& p) {
  if constexpr (requires { p.z(); }) {
    return point3<double>{p.x(), p.y(), p.z()};
  } else {
    return point2<double>{p.x(), p.y()};
  }
}

/// A predicate as a CGAL functor. CGAL's orientations, sides and comparisons are all one enum.
template <class Predicate>
struct cgal_sign {
  using result_type = CGAL::Sign;

  template <class... Points>
  CGAL::Sign operator()(const Points&... points) const {
    return static_cast<CGAL::Sign>(static_cast<int>(Predicate{}(from_cgal(points)...)));
  }
};

template <class Predicate, CGAL::Sign Wanted>
struct cgal_test {
  using result_type = bool;

  template <class... Points>
  bool operator()(const Points&... points) const {
    return cgal_sign<Predicate>{}(points...) == Wanted;
  }
};

}  // namespace detail

/// Traits for CGAL's 2D hulls and its 2D and 3D Delaunay triangulations. They are `Kernel`, whose
/// coordinates must be doubles, with taut's predicates in place of its own. Comparisons of single
/// coordinates, and constructions, stay the kernel's.
template <class Kernel = CGAL::Exact_predicates_inexact_constructions_kernel>
  requires std::same_as<typename Kernel::FT, double>
struct cgal_traits : Kernel {
  // NOLINTBEGIN(readability-identifier-naming): these are CGAL's names.
  using Orientation_2 = detail::cgal_sign<decltype(orient2d)>;
  using Orientation_3 = detail::cgal_sign<decltype(orient3d)>;
  using Left_turn_2 = detail::cgal_test<decltype(orient2d), CGAL::POSITIVE>;
  using Collinear_2 = detail::cgal_test<decltype(orient2d), CGAL::ZERO>;
  using Less_signed_distance_to_line_2 = detail::cgal_test<decltype(cross_sign), CGAL::POSITIVE>;
  using Side_of_oriented_circle_2 = detail::cgal_sign<decltype(incircle)>;
  using Side_of_oriented_sphere_3 = detail::cgal_sign<decltype(insphere)>;

  struct Compare_distance_2 : detail::cgal_sign<decltype(compare_distances)> {
    using detail::cgal_sign<decltype(compare_distances)>::operator();

    template <class Point>
    CGAL::Sign operator()(const Point& from, const Point& p, const Point& q) const {
      return (*this)(from, p, from, q);
    }
  };
  using Compare_distance_3 = Compare_distance_2;
  // NOLINTEND(readability-identifier-naming)

  [[nodiscard]] Orientation_2 orientation_2_object() const { return {}; }
  [[nodiscard]] Orientation_3 orientation_3_object() const { return {}; }
  [[nodiscard]] Left_turn_2 left_turn_2_object() const { return {}; }
  [[nodiscard]] Collinear_2 collinear_2_object() const { return {}; }
  [[nodiscard]] Less_signed_distance_to_line_2 less_signed_distance_to_line_2_object() const {
    return {};
  }
  [[nodiscard]] Side_of_oriented_circle_2 side_of_oriented_circle_2_object() const { return {}; }
  [[nodiscard]] Side_of_oriented_sphere_3 side_of_oriented_sphere_3_object() const { return {}; }
  [[nodiscard]] Compare_distance_2 compare_distance_2_object() const { return {}; }
  [[nodiscard]] Compare_distance_3 compare_distance_3_object() const { return {}; }
};

/// A point2_view or point3_view of a contiguous range of CGAL's points, with no copy. Their kernel
/// must keep doubles in the point itself, as Epick and Simple_cartesian<double> do.
template <std::ranges::contiguous_range Points>
[[nodiscard]] auto cgal_view(Points&& points) {
  using point = std::ranges::range_value_t<Points>;
  constexpr int dimension = point::Ambient_dimension::value;
  static_assert(std::same_as<typename point::R::FT, double> &&
                sizeof(point) == dimension * sizeof(double));
  if constexpr (dimension == 2) {
    return view2(std::forward<Points>(points));
  } else {
    return view3(std::forward<Points>(points));
  }
}

}  // namespace taut
