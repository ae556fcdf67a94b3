#include "support/cgal_predicates.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>
#include <string>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <oneapi/tbb/parallel_for.h>

namespace taut::testing {
namespace {

using kernel = CGAL::Exact_predicates_inexact_constructions_kernel;

kernel::Point_2 flat(const double* c, std::size_t k) {
  return {c[2 * k], c[(2 * k) + 1]};
}

kernel::Point_3 solid(const double* c, std::size_t k) {
  return {c[3 * k], c[(3 * k) + 1], c[(3 * k) + 2]};
}

/// As a segment_relation, from the distinct ends that lie on both segments.
int relation(const double* c) {
  const std::array ends{flat(c, 0), flat(c, 1), flat(c, 2), flat(c, 3)};
  const kernel::Segment_2 ab{ends[0], ends[1]};
  const kernel::Segment_2 cd{ends[2], ends[3]};
  int shared = 0;
  for (const auto* end = ends.begin(); end != ends.end(); ++end) {
    shared +=
        ab.has_on(*end) && cd.has_on(*end) && std::find(ends.begin(), end, *end) == end ? 1 : 0;
  }
  if (shared != 0) {
    return shared == 1 ? 2 : 3;
  }
  return !ab.is_degenerate() && !cd.is_degenerate() && CGAL::do_intersect(ab, cd) ? 1 : 0;
}

}  // namespace

sign cgal_turn(point2<double> a, point2<double> b, point2<double> c) {
  return static_cast<sign>(kernel::Orientation_2{}({a.x, a.y}, {b.x, b.y}, {c.x, c.y}));
}

void cgal_answers(std::string_view predicate, std::span<const double> coordinates,
                  std::span<std::int8_t> answers) {
  bool known = false;
  const auto offer = [&](std::string_view name, std::size_t size, auto answer) {
    if (name == predicate) {
      known = coordinates.size() == size * answers.size();
      tbb::parallel_for(std::size_t{0}, known ? answers.size() : 0, [&](std::size_t i) {
        answers[i] = static_cast<std::int8_t>(answer(&coordinates[i * size]));
      });
    }
  };
  using row = const double*;
  offer("orient2d", 6, [](row c) { return CGAL::orientation(flat(c, 0), flat(c, 1), flat(c, 2)); });
  offer("orient3d", 12, [](row c) {
    return CGAL::orientation(solid(c, 0), solid(c, 1), solid(c, 2), solid(c, 3));
  });
  offer("incircle", 8, [](row c) {
    return CGAL::side_of_oriented_circle(flat(c, 0), flat(c, 1), flat(c, 2), flat(c, 3));
  });
  offer("insphere", 15, [](row c) {
    return CGAL::side_of_oriented_sphere(solid(c, 0), solid(c, 1), solid(c, 2), solid(c, 3),
                                         solid(c, 4));
  });
  offer("distances2d", 8, [](row c) {
    return kernel::Compare_distance_2{}(flat(c, 0), flat(c, 1), flat(c, 2), flat(c, 3));
  });
  offer("distances3d", 12, [](row c) {
    return kernel::Compare_distance_3{}(solid(c, 0), solid(c, 1), solid(c, 2), solid(c, 3));
  });
  offer("dot2d", 8,
        [](row c) { return CGAL::angle(flat(c, 0), flat(c, 1), flat(c, 2), flat(c, 3)); });
  offer("dot3d", 12,
        [](row c) { return CGAL::angle(solid(c, 0), solid(c, 1), solid(c, 2), solid(c, 3)); });
  offer("cross2d", 8, [](row c) {
    return CGAL::compare_signed_distance_to_line(flat(c, 0), flat(c, 1), flat(c, 3), flat(c, 2));
  });
  offer("segments", 8, relation);
  if (!known) {
    throw std::invalid_argument{"these are not tests of " + std::string{predicate}};
  }
}

}  // namespace taut::testing
