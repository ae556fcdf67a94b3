// What is asked of a hull: where points lie, and its measures.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <vector>

#include "support/checks.hpp"
#include "support/hard_inputs.hpp"
#include "support/pipeline.hpp"
#include "support/rational_ring.hpp"

namespace taut::testing {
namespace {

using indices = std::vector<std::uint64_t>;

/// Groups of every family and of these sizes. They share no seed, and so no shape.
template <class T>
struct hard_groups {
  explicit hard_groups(std::initializer_list<std::size_t> sizes) {
    for (const auto family : hard_families) {
      for (const std::size_t size : sizes) {
        if (!subject::current().skips(5)) {
          const auto group = hard_points<T>(family, size, offsets.size());
          points.insert(points.end(), group.begin(), group.end());
          offsets.push_back(points.size());
        }
      }
    }
    cpu host;
    hulls = convex_hulls(host, points, offsets);
  }

  std::vector<point2<T>> points;
  indices offsets{0};
  hull2_groups hulls;
};

TEMPLATE_TEST_CASE("queries lie where CGAL says, in their own group's hull", "[pipeline][backend]",
                   TAUT_COORDINATE_TYPES) {
  const hard_groups<TestType> input{0, 1, 2, 3, 12};
  std::vector<point2<TestType>> queries;
  indices groups;
  std::vector<sign> want;
  for (std::size_t g = 0; g < input.hulls.size(); ++g) {
    const auto family = hard_families.at(g / 5);
    // With the group's own seed they start with its points, and go on in the same shape.
    for (const auto q : hard_points<TestType>(family, 25, g + 1)) {
      queries.push_back(q);
      groups.push_back(g);
      want.push_back(cgal_place(ring_of(input.points, input.hulls.ring(g)), exactly(q)));
    }
  }
  CHECK(tested_places(input.points, input.hulls, queries, groups) == want);
}

TEMPLATE_TEST_CASE("the table of slabs agrees with the search, and every vertex is on",
                   "[pipeline][backend]", TAUT_COORDINATE_TYPES) {
  for (const auto family : hard_families) {
    if (subject::current().skips(6)) {
      continue;
    }
    CAPTURE(family);
    const auto queries = hard_points<TestType>(family, family == "disk" ? 70'000 : 9000, 2);
    const std::vector points(queries.begin(), queries.begin() + (family == "circle" ? 4000 : 40));
    cpu host;
    const hull2_groups hull = convex_hulls(host, points, indices{0, points.size()});
    std::vector<sign> want(queries.size());
    locate(host, points, hull, queries, indices(queries.size()), want);
    const std::vector<sign> got = tested_places(points, hull, queries);
    CHECK(got == want);
    CHECK(std::ranges::all_of(hull.indices, [&](std::uint64_t i) { return got[i] == sign::zero; }));
  }
}

/// Whether two points differ by at most so many ulps of `largest` on each axis.
bool near(point2<double> got, point2<double> want, double largest, double ulps) {
  const double room = ulps * std::max(largest * 0x1p-52, 5e-324);
  return std::fabs(got.x - want.x) <= room && std::fabs(got.y - want.y) <= room;
}

void require_measures(const hull_measures& got, const std::vector<exact_point>& ring,
                      std::span<const std::uint64_t> vertices) {
  const hull_measures want = cgal_measures(ring, vertices);
  for (const auto member : {&hull_measures::area, &hull_measures::perimeter,
                            &hull_measures::diameter, &hull_measures::width}) {
    CAPTURE(got.*member, want.*member);
    REQUIRE(within_ulps(got.*member, want.*member));
  }
  REQUIRE(std::ranges::equal(got.diameter_pair, want.diameter_pair));
  REQUIRE(within_ulps(got.min_rectangle.area, want.min_rectangle.area));
  double largest = 0;
  for (const point2<double> p : want.min_rectangle.corners) {
    largest = std::max({largest, std::fabs(p.x), std::fabs(p.y)});
  }
  REQUIRE(near(got.centroid, want.centroid, largest, 1));
  if (largest > 0x1.fffffp1023) {
    return;
  }
  std::vector<exact_point> corners;
  for (int k = 0; k < 4; ++k) {
    CAPTURE(k, got.min_rectangle.corners[k], want.min_rectangle.corners[k]);
    REQUIRE(near(got.min_rectangle.corners[k], want.min_rectangle.corners[k], largest, 8));
    corners.push_back(exactly(got.min_rectangle.corners[k]));
  }
  REQUIRE(std::ranges::none_of(
      ring, [&](exact_point p) { return cgal_place(corners, p) == sign::negative; }));
}

TEMPLATE_TEST_CASE("the measures are those of exact rationals, and the same bits everywhere",
                   "[pipeline][backend]", TAUT_COORDINATE_TYPES) {
  const hard_groups<TestType> input{1, 2, 3, 4, 9, 33, 70};
  const std::vector<hull_measures> got = tested_measures(input.points, input.hulls);
  REQUIRE(got.size() == input.hulls.size());
  for (std::size_t g = 0; g < got.size(); ++g) {
    CAPTURE(g, hard_families.at(g / 7));
    require_measures(got[g], ring_of(input.points, input.hulls.ring(g)), input.hulls.ring(g));
  }
  cpu host;
  const auto on_cpu = measure(host, input.points, input.hulls);
  CHECK(std::ranges::equal(std::as_bytes(std::span{got}), std::as_bytes(std::span{on_cpu})));
}

TEST_CASE("a ring of many chunks is measured, and ties go to the first edge and lowest pair",
          "[pipeline][backend]") {
  // A parabola and its mirror image: every edge has a parallel one.
  constexpr int half = 700;
  std::vector<point2<std::int32_t>> points;
  for (int x = -half; x <= half; ++x) {
    points.push_back({x, (x * x) - (half * half)});
    points.push_back({-x, (half * half) - (x * x)});
  }
  const hull2_groups hull = tested_hulls(points, indices{0, points.size()});
  const hull_measures got = tested_measures(points, hull).front();
  cpu host;
  CHECK(got.area == convex_hull(host, points).area);
  CHECK(got.centroid == point2<double>{0, 0});
  CHECK(got.diameter == 2.0 * half * half);
  CHECK(within_ulps(got.width, 2.0 * half * ((2 * half) - 1) / std::hypot(1, (2 * half) - 1)));

  const std::vector<point2<double>> square{{1, 1}, {0, 1}, {1, 0}, {0, 0}};
  const auto tied = tested_measures(square, {{0, 4, 4}, {3, 2, 0, 1}, {}});
  CHECK(std::ranges::equal(tied[0].diameter_pair, indices{0, 3}));
  CHECK(std::ranges::equal(tied[0].min_rectangle.corners,
                           std::vector<point2<double>>{{0, 0}, {1, 0}, {1, 1}, {0, 1}}));
  CHECK((tied[1].area == 0 && std::isnan(tied[1].centroid.x)));
}

TEST_CASE("bad hulls and queries are errors that name the place", "[pipeline][backend]") {
  std::vector<point2<double>> points{{0, 0}, {1, 0}, {0, 1}};
  const hull2_groups hull{{0, 3}, {0, 1, 2}, {}};
  CHECK(rejected_index([&] { tested_measures(points, {{0, 3}, {0, 3, 2}, {}}); }) == 1);
  CHECK(rejected_index([&] { tested_measures(points, {{0, 2, 1, 3}, {0, 1, 2}, {}}); }) == 2);
  CHECK(rejected_index([&] { tested_places(points, hull, points, std::vector{0, 0, -1}); }) == 2);
  CHECK_THROWS_AS(tested_places(points, hull, points, std::vector{0, 0}), invalid_input);

  CHECK(tested_places(points, hull, std::vector<point2<std::int32_t>>(1)) ==
        std::vector{sign::zero});
  std::vector<point2<double>> queries(20'000);
  queries[12'345].x = std::numeric_limits<double>::infinity();
  CHECK(rejected_index([&] { tested_places(points, hull, queries); }) == 12'345);
  points[2].y = std::numeric_limits<double>::quiet_NaN();
  CHECK(rejected_index([&] { tested_measures(points, hull); }) == 2);
}

}  // namespace
}  // namespace taut::testing
