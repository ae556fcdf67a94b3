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

/// `Kernel` with its own types, and with all predicates exact.
template <class Kernel>
using exact_kernel = std::conditional_t<static_cast<bool>(Kernel::Has_filtered_predicates), Kernel,
                                        CGAL::Filtered_kernel_adaptor<Kernel>>;

/// CGAL's orientations, sides and comparisons are all one enum.
inline CGAL::Sign to_cgal(sign found) {
  return static_cast<CGAL::Sign>(static_cast<int>(found));
}

/// The kernel's `Functor`, with our predicate in place of its call on these points.
template <class Functor, class Predicate, class... Points>
struct cgal_sign : Functor {
  using Functor::operator();

  CGAL::Sign operator()(const Points&... points) const { return to_cgal(Predicate{}(points...)); }
};

template <class Functor, class Predicate, sign Wanted, class... Points>
struct cgal_test : Functor {
  using Functor::operator();

  bool operator()(const Points&... points) const { return Predicate{}(points...) == Wanted; }
};

template <class Functor, class Point>
struct cgal_distances : Functor {
  using Functor::operator();

  CGAL::Sign operator()(const Point& a, const Point& b, const Point& c, const Point& d) const {
    return to_cgal(compare_distances(a, b, c, d));
  }

  CGAL::Sign operator()(const Point& from, const Point& p, const Point& q) const {
    return (*this)(from, p, from, q);
  }
};

/// Whether c has a smaller signed distance from line ab than d. CGAL's hulls take the least point
/// for a vertex, so lexicographic order breaks a tie: the least of a row of points is then at its
/// end.
template <class Functor, class Point>
struct cgal_less_distance : Functor {
  using Functor::operator();

  bool operator()(const Point& a, const Point& b, const Point& c, const Point& d) const {
    const sign found = cross_sign(a, b, c, d);
    return found == sign::zero ? c < d : found == sign::positive;
  }
};

/// Orientations within a plane, as seen in the first of the planes xy, yz and xz in which the
/// triangle abc has an area.
template <class Functor, class Point>
struct cgal_coplanar_orientation : Functor {
  CGAL::Sign operator()(const Point& a, const Point& b, const Point& c) const {
    return to_cgal(first_turn(a, b, c).second);
  }

  /// Positive when c and d lie on one side of ab.
  CGAL::Sign operator()(const Point& a, const Point& b, const Point& c, const Point& d) const {
    const auto [plane, turn] = first_turn(a, b, c);
    return to_cgal(turn) * to_cgal(turn_in(plane, a, b, d));
  }

 private:
  static sign turn_in(int plane, const Point& a, const Point& b, const Point& c) {
    const auto shadow = [plane](const Point& p) {
      return point2<double>{plane == 1 ? p.y() : p.x(), plane == 0 ? p.y() : p.z()};
    };
    return orient2d(shadow(a), shadow(b), shadow(c));
  }

  static std::pair<int, sign> first_turn(const Point& a, const Point& b, const Point& c) {
    for (int plane = 0;; ++plane) {
      if (const sign turn = turn_in(plane, a, b, c); turn != sign::zero || plane == 2) {
        return {plane, turn};
      }
    }
  }
};

}  // namespace detail

/// Traits for CGAL's 2D hulls and its 2D and 3D Delaunay triangulations. They have the types of
/// `Kernel`, whose coordinates must be doubles, and taut's predicates in place of the busiest of
/// its own. All others are exact too, through CGAL's filters. Constructions stay the kernel's.
template <class Kernel = CGAL::Exact_predicates_inexact_constructions_kernel>
  requires std::same_as<typename Kernel::FT, double>
struct cgal_traits : detail::exact_kernel<Kernel> {
 private:
  using exact = detail::exact_kernel<Kernel>;
  using p2 = Kernel::Point_2;
  using p3 = Kernel::Point_3;

 public:
  // NOLINTBEGIN(readability-identifier-naming): these are CGAL's names.
  using Orientation_2 =
      detail::cgal_sign<typename exact::Orientation_2, decltype(orient2d), p2, p2, p2>;
  using Orientation_3 =
      detail::cgal_sign<typename exact::Orientation_3, decltype(orient3d), p3, p3, p3, p3>;
  using Left_turn_2 = detail::cgal_test<typename exact::Left_turn_2, decltype(orient2d),
                                        sign::positive, p2, p2, p2>;
  using Collinear_2 =
      detail::cgal_test<typename exact::Collinear_2, decltype(orient2d), sign::zero, p2, p2, p2>;
  using Less_signed_distance_to_line_2 =
      detail::cgal_less_distance<typename exact::Less_signed_distance_to_line_2, p2>;
  using Side_of_oriented_circle_2 = detail::cgal_sign<typename exact::Side_of_oriented_circle_2,
                                                      decltype(incircle), p2, p2, p2, p2>;
  using Side_of_oriented_sphere_3 = detail::cgal_sign<typename exact::Side_of_oriented_sphere_3,
                                                      decltype(insphere), p3, p3, p3, p3, p3>;
  using Compare_distance_2 = detail::cgal_distances<typename exact::Compare_distance_2, p2>;
  using Compare_distance_3 = detail::cgal_distances<typename exact::Compare_distance_3, p3>;
  using Coplanar_orientation_3 =
      detail::cgal_coplanar_orientation<typename exact::Coplanar_orientation_3, p3>;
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
  [[nodiscard]] Coplanar_orientation_3 coplanar_orientation_3_object() const { return {}; }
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

/// Lets a triangulation walk towards a point in plain doubles first, as it does with CGAL's
/// kernels.
template <class Kernel>
struct CGAL::Triangulation_structural_filtering_traits<taut::cgal_traits<Kernel>> {
  using Use_structural_filtering_tag = Tag_true;  // NOLINT(readability-identifier-naming)
};
