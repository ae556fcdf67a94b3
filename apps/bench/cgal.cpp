#include "bench/cpu_baselines.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/convex_hull_2.h>
#include <CGAL/convex_hull_3.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

namespace taut::bench {
namespace {

using cgal_point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_2;
using range = tbb::blocked_range<std::size_t>;

std::vector<cgal_point> to_cgal(std::span<const point2<double>> points) {
  std::vector<cgal_point> converted(points.size());
  std::ranges::transform(points, converted.begin(), [](auto p) { return cgal_point{p.x, p.y}; });
  return converted;
}

void find_hulls(std::span<const cgal_point> points, std::size_t group, const range& groups) {
  std::vector<cgal_point> hull;
  for (std::size_t first = groups.begin() * group; first < groups.end() * group; first += group) {
    const auto part = points.subspan(first, std::min(group, points.size() - first));
    hull.clear();
    CGAL::convex_hull_2(part.begin(), part.end(), std::back_inserter(hull));
  }
}

}  // namespace

double cgal_hulls_ms(std::span<const point2<double>> points, std::size_t group) {
  const auto converted = to_cgal(points);
  const range all{0, (points.size() + group - 1) / group};
  return median_wall_ms([&] { find_hulls(converted, group, all); });
}

void cgal_single_calls(int predicate, std::span<const double> tests,
                       std::span<std::int8_t> answers) {
  using space_point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
  if (predicate == 0) {
    answer_in_turn<cgal_point, 3>(tests, answers,
                                  [](auto p) { return CGAL::orientation(p[0], p[1], p[2]); });
  } else if (predicate == 1) {
    answer_in_turn<space_point, 4>(
        tests, answers, [](auto p) { return CGAL::orientation(p[0], p[1], p[2], p[3]); });
  } else if (predicate == 2) {
    answer_in_turn<cgal_point, 4>(tests, answers, [](auto p) {
      return CGAL::side_of_oriented_circle(p[0], p[1], p[2], p[3]);
    });
  } else {
    answer_in_turn<space_point, 5>(tests, answers, [](auto p) {
      return CGAL::side_of_oriented_sphere(p[0], p[1], p[2], p[3], p[4]);
    });
  }
}

double cgal_parallel_hulls_ms(std::span<const point2<double>> points, std::size_t group) {
  const auto converted = to_cgal(points);
  const range all{0, (points.size() + group - 1) / group};
  return median_wall_ms([&] {
    tbb::parallel_for(all, [&](const range& some) { find_hulls(converted, group, some); });
  });
}

double cgal_solid_ms(std::span<const point3<double>> points) {
  using space_point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
  std::vector<space_point> converted;
  for (const auto [x, y, z] : points) {
    converted.emplace_back(x, y, z);
  }
  // CGAL 5.5's hull has a filter of its own, which these traits leave out. Past its range it drops
  // vertices or crashes.
  using mesh = CGAL::Surface_mesh<space_point>;
  struct traits : CGAL::Convex_hull_traits_3<CGAL::Epick, mesh, CGAL::Tag_true> {};
  mesh hull;
  return wall_ms([&] { CGAL::convex_hull_3(converted.begin(), converted.end(), hull, traits{}); });
}

}  // namespace taut::bench
