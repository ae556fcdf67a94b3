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
#include <CGAL/convex_hull_2.h>
#include <CGAL/property_map.h>
#include <boost/multiprecision/mpfr.hpp>

#include <taut/core/detail/number_types.hpp>

namespace taut::testing {
namespace {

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

/// The lowest index of each distinct point, in lexicographic order of the points.
template <coordinate T>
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
  using boost::multiprecision::et_off;
  using boost::multiprecision::mpfr_float_backend;
  using boost::multiprecision::number;
  using exact = number<mpfr_float_backend<1300>, et_off>;  // Over 4,300 bits.
  using precise = number<mpfr_float_backend<35>, et_off>;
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
  const std::vector<std::uint64_t> order = distinct_in_order(points);
  std::vector<kernel::Point_2> converted;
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
      CGAL::Convex_hull_traits_adapter_2<kernel, std::decay_t<decltype(lookup)>>{lookup});
  std::ranges::rotate(ring, std::ranges::min_element(ring));

  hull2 hull;
  for (const std::size_t rank : ring) {
    hull.indices.push_back(order[rank]);
  }
  hull.dimension = static_cast<int>(std::min<std::size_t>(ring.size(), 3)) - 1;
  measure(points, hull);
  return hull;
}

#define TAUT_INSTANTIATE(T)                                                    \
  template std::vector<sign> cgal_orientations(const std::vector<point2<T>>&,  \
                                               const std::vector<point2<T>>&,  \
                                               const std::vector<point2<T>>&); \
  template hull2 cgal_hull(const std::vector<point2<T>>&);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::testing
