#include "support/cgal_oracle.hpp"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <tuple>
#include <type_traits>

#include <CGAL/Convex_hull_traits_adapter_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Gmpq.h>
#include <CGAL/Simple_cartesian.h>
#include <CGAL/convex_hull_2.h>
#include <CGAL/property_map.h>
#include <boost/multiprecision/mpfr.hpp>

#include "support/number_types.hpp"

namespace taut::testing {
namespace {

using boost::multiprecision::et_off;
using boost::multiprecision::mpfr_float_backend;
using boost::multiprecision::number;
using precise = number<mpfr_float_backend<35>, et_off>;
using kernel = CGAL::Exact_predicates_exact_constructions_kernel;

template <coordinate T>
kernel::Point_2 to_cgal(point2<T> p) {
  if constexpr (std::same_as<T, std::int64_t>) {
    const auto exactly = [](std::int64_t value) {
      return (kernel::FT{static_cast<double>(value >> 32)} * kernel::FT{0x1p32}) +
             kernel::FT{static_cast<double>(value & 0xffffffff)};
    };
    return {exactly(p.x), exactly(p.y)};
  } else {
    return {static_cast<double>(p.x), static_cast<double>(p.y)};
  }
}

using rational_kernel = CGAL::Simple_cartesian<CGAL::Gmpq>;

rational_kernel::Point_2 to_cgal(const point2<CGAL::Gmpq>& p) {
  return {p.x, p.y};
}

point2<CGAL::Gmpq> to_rational(const point2<std::string>& p) {
  return {CGAL::Gmpq{p.x, 0}, CGAL::Gmpq{p.y, 0}};
}

/// The lowest index of each distinct point, in lexicographic order of the points.
template <class T>
std::vector<std::uint64_t> distinct_in_order(const std::vector<point2<T>>& points) {
  std::vector<std::uint64_t> order(points.size());
  std::iota(order.begin(), order.end(), std::uint64_t{0});
  std::ranges::sort(order, {},
                    [&](std::uint64_t i) { return std::tuple{points[i].x, points[i].y, i}; });
  order.erase(std::ranges::unique(order, {}, [&](std::uint64_t i) { return points[i]; }).begin(),
              order.end());
  return order;
}

template <coordinate T>
void measure(const std::vector<point2<T>>& points, hull2& hull) {
  using exact = number<mpfr_float_backend<1300>, et_off>;  // Over 4,300 bits.
  exact twice_area = 0;
  precise perimeter = 0;
  for (std::size_t i = 0; i < hull.indices.size(); ++i) {
    const point2<T> p = points[hull.indices[i]];
    const point2<T> q = points[hull.indices[(i + 1) % hull.indices.size()]];
    twice_area += (exact{p.x} * exact{q.y}) - (exact{p.y} * exact{q.x});
    const precise dx = precise{q.x} - precise{p.x};
    const precise dy = precise{q.y} - precise{p.y};
    perimeter += sqrt((dx * dx) + (dy * dy));
  }
  hull.area = static_cast<double>(twice_area / 2);
  hull.perimeter = static_cast<double>(perimeter);
}

/// The differences are exact, so the measures are too, but for their last roundings.
void measure(const std::vector<point2<CGAL::Gmpq>>& points, hull2& hull, int decimal_exponent) {
  const auto rounded = [](const CGAL::Gmpq& exact) {
    precise value;
    mpfr_set_q(value.backend().data(), exact.mpq(), MPFR_RNDN);
    return value;
  };
  CGAL::Gmpq twice_area = 0;
  precise perimeter = 0;
  for (std::size_t i = 0; i < hull.indices.size(); ++i) {
    const auto& p = points[hull.indices[i]];
    const auto& q = points[hull.indices[(i + 1) % hull.indices.size()]];
    twice_area += (p.x * q.y) - (p.y * q.x);
    perimeter += sqrt(rounded(CGAL::squared_distance(to_cgal(p), to_cgal(q))));
  }
  const precise unit = pow(precise{10}, decimal_exponent);
  hull.area = static_cast<double>(rounded(twice_area) * unit * unit / 2);
  hull.perimeter = static_cast<double>(perimeter * unit);
}

/// The hull but for its measures.
template <class Kernel, class T>
hull2 find_vertices(const std::vector<point2<T>>& points) {
  const std::vector<std::uint64_t> order = distinct_in_order(points);
  std::vector<typename Kernel::Point_2> converted;
  converted.reserve(order.size());
  for (const std::uint64_t index : order) {
    converted.push_back(to_cgal(points[index]));
  }
  std::vector<std::size_t> ranks(order.size());
  std::iota(ranks.begin(), ranks.end(), std::size_t{0});
  std::vector<std::size_t> ring;
  const auto lookup = CGAL::make_property_map(converted.data());
  CGAL::convex_hull_2(
      ranks.begin(), ranks.end(), std::back_inserter(ring),
      CGAL::Convex_hull_traits_adapter_2<Kernel, std::decay_t<decltype(lookup)>>{lookup});
  std::ranges::rotate(ring, std::ranges::min_element(ring));

  hull2 hull;
  for (const std::size_t rank : ring) {
    hull.indices.push_back(order[rank]);
  }
  hull.dimension = static_cast<int>(std::min<std::size_t>(ring.size(), 3)) - 1;
  return hull;
}

}  // namespace

template <coordinate T>
std::vector<sign> cgal_orientations(const std::vector<point2<T>>& a,
                                    const std::vector<point2<T>>& b,
                                    const std::vector<point2<T>>& c) {
  std::vector<sign> signs(a.size());
  for (std::size_t i = 0; i < signs.size(); ++i) {
    signs[i] = static_cast<sign>(CGAL::orientation(to_cgal(a[i]), to_cgal(b[i]), to_cgal(c[i])));
  }
  return signs;
}

template <coordinate T>
hull2 cgal_hull(const std::vector<point2<T>>& points) {
  hull2 hull = find_vertices<kernel>(points);
  measure(points, hull);
  return hull;
}

std::vector<sign> cgal_rational_orientations(const std::vector<point2<std::string>>& points) {
  std::vector<sign> signs(points.size() / 3);
  for (std::size_t i = 0; i < signs.size(); ++i) {
    const auto corner = [&](std::size_t k) { return to_cgal(to_rational(points[(3 * i) + k])); };
    signs[i] = static_cast<sign>(CGAL::orientation(corner(0), corner(1), corner(2)));
  }
  return signs;
}

hull2 cgal_rational_hull(const std::vector<point2<std::string>>& points, int decimal_exponent) {
  std::vector<point2<CGAL::Gmpq>> rationals(points.size());
  std::ranges::transform(points, rationals.begin(), to_rational);
  hull2 hull = find_vertices<rational_kernel>(rationals);
  measure(rationals, hull, decimal_exponent);
  return hull;
}

#define TAUT_INSTANTIATE(T)                                                    \
  template std::vector<sign> cgal_orientations(const std::vector<point2<T>>&,  \
                                               const std::vector<point2<T>>&,  \
                                               const std::vector<point2<T>>&); \
  template hull2 cgal_hull(const std::vector<point2<T>>&);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)
#undef TAUT_INSTANTIATE

}  // namespace taut::testing
