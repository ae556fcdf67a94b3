// The measures of 3D hulls, beside exact fractions and searches by brute force.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

#include <taut/geometry/measure.hpp>

#include "support/checks.hpp"
#include "support/rational_space.hpp"
#include "support/space.hpp"
#include "support/space_inputs.hpp"

namespace taut::testing {
namespace {

using rational_list = std::vector<rational_vector>;

template <coordinate T>
rational_list rationals_of(const std::vector<point3<T>>& points) {
  rational_list exact(points.size());
  std::ranges::transform(points, exact.begin(), rational_vector::of<T>);
  return exact;
}

/// An ulp of the largest coordinate of a vertex.
double ulp_of(const rational_list& points, const hull3& hull) {
  double largest = 0;
  for (const std::uint64_t v : hull.indices) {
    const auto [x, y, z] = points[v].nearest();
    largest = std::max({largest, std::fabs(x), std::fabs(y), std::fabs(z)});
  }
  return std::max(0x1p-52 * largest, 5e-324);
}

bool is_near(double got, double want, double slack) {
  return got == want || std::fabs(got - want) <= slack;
}

void check_mass(const rational_list& points, const hull3& hull, const solid_measures& got) {
  fraction volume = 0;
  rational_vector first{};
  std::array<rational_vector, 3> second{};
  for (const auto& [i, j, k] : hull.triangles) {
    const rational_vector sum = points[i].plus(1, points[j]).plus(1, points[k]);
    const fraction own = points[i].dot(points[j].cross(points[k])) / 6;
    volume += own;
    first = first.plus(own / 4, sum);
    for (const rational_vector& p : {points[i], points[j], points[k], sum}) {
      for (int axis = 0; axis < 3; ++axis) {
        second[axis] = second[axis].plus(own * p[axis] / 20, p);
      }
    }
  }
  const point3<double> centroid = rational_vector{}.plus(1 / volume, first).nearest();
  const double ulp = ulp_of(points, hull);
  REQUIRE((is_near(got.centroid.x, centroid.x, ulp) && is_near(got.centroid.y, centroid.y, ulp) &&
           is_near(got.centroid.z, centroid.z, ulp)));
  for (int axis = 0; axis < 3; ++axis) {
    second[axis] = second[axis].plus(-first[axis] / volume, first);
  }
  const fraction trace = second[0][0] + second[1][1] + second[2][2];
  const double slack = std::max(rounded(trace * 0x1p-49), 5e-324);
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      REQUIRE(is_near(got.inertia[i][j], rounded((i == j ? trace : 0) - second[i][j]), slack));
    }
    // An eigenvector's image is parallel to it, and its moment is right however small.
    const rational_vector axis = rational_vector::of(got.principal_axes[i]);
    const rational_vector image{{second[0].dot(axis), second[1].dot(axis), second[2].dot(axis)}};
    REQUIRE(image.cross(axis).square() <= trace * trace * 0x1p-96);
    const double moment = rounded(trace - (image.dot(axis) / axis.square()));
    REQUIRE(is_near(got.principal_moments[i], moment, (1e-14 * moment) + (1e-14 * slack) + 5e-324));
  }
  REQUIRE(std::ranges::is_sorted(got.principal_moments));
}

void check_diameter(const rational_list& points, const hull3& hull, const solid_measures& got) {
  fraction most = 0;
  std::array pair{hull.indices[0], hull.indices[0]};
  for (const std::uint64_t a : hull.indices) {
    for (const std::uint64_t b : hull.indices) {
      if (const fraction own = a < b ? points[a].from(points[b]).square() : 0; own > most) {
        most = own;
        pair = {a, b};
      }
    }
  }
  REQUIRE(std::to_array(got.diameter_pair) == pair);
  REQUIRE(within_ulps(got.diameter, rounded(most, true)));
}

/// The least ball through up to four of the vertices that holds all.
double least_radius(const rational_list& points, const hull3& hull) {
  std::optional<fraction> least;
  for (unsigned subset = 1; subset < 1U << hull.indices.size(); ++subset) {
    const rational_vector& base = points[hull.indices[std::countr_zero(subset)]];
    std::array<rational_vector, 3> rows{};
    rational_vector sides{};
    int count = 0;
    for (unsigned rest = subset & (subset - 1); rest != 0 && count < 3; rest &= rest - 1) {
      rows[count] = points[hull.indices[std::countr_zero(rest)]].from(base);
      sides[count] = rows[count].square() / 2;
      ++count;
    }
    rows[2] = count == 2 ? rows[0].cross(rows[1]) : rows[2];
    const auto centre = count < 2 ? rational_vector{}.plus(0.5, rows[0]) : solved(rows, sides);
    if (std::popcount(subset) <= 4 && centre && (!least || centre->square() < *least) &&
        std::ranges::all_of(hull.indices, [&](std::uint64_t v) {
          return points[v].from(base).from(*centre).square() <= centre->square();
        })) {
      least = centre->square();
    }
  }
  return rounded(least.value_or(0), true);
}

void check_ball(const rational_list& points, const hull3& hull, const enclosing_ball& got) {
  if (hull.indices.size() <= 8) {
    const double least = least_radius(points, hull);
    REQUIRE(is_near(got.radius, least, (0x1p-50 * least) + (2 * ulp_of(points, hull))));
  }
  REQUIRE((std::isinf(got.radius) || std::ranges::all_of(hull.indices, [&](std::uint64_t v) {
             return points[v].from(rational_vector::of(got.centre)).square() <=
                    fraction{got.radius} * got.radius;
           })));
}

void check_box(const rational_list& points, const hull3& hull, const oriented_box& got) {
  const auto axis = [&](int k) { return rational_vector::of(got.axes[k % 3]); };
  for (int k = 0; k < 3; ++k) {
    REQUIRE(axis(k).cross(axis(k + 1)).from(axis(k + 2)).square() < 0x1p-96);
    REQUIRE(
        (std::isinf(got.half_sides[k]) || std::ranges::all_of(hull.indices, [&](std::uint64_t v) {
           return abs(axis(k).dot(points[v].from(rational_vector::of(got.centre)))) <=
                  got.half_sides[k];
         })));
  }
  REQUIRE(std::ranges::is_sorted(got.half_sides, std::greater{}));
}

void check_solid(const rational_list& points, const hull3& hull, const solid_measures& got) {
  REQUIRE(got.volume == hull.volume);
  if (hull.dimension < 0) {
    REQUIRE(std::isnan(got.centroid.x));
    return;
  }
  if (hull.dimension == 3) {
    check_mass(points, hull, got);
  }
  check_diameter(points, hull, got);
  check_ball(points, hull, got.min_ball);
  check_box(points, hull, got.min_box);
}

TEMPLATE_TEST_CASE("the measures of every 3D family are those of exact fractions",
                   "[solids][backend]", double, std::int64_t) {
  cpu host;
  for (std::uint64_t seed = 0; const auto family : space_families) {
    std::vector<point3<TestType>> points;
    std::vector<std::uint64_t> offsets{0};
    for (const std::size_t count : {0, 1, 2, 3, 7, 40}) {
      const auto some =
          space_points<TestType>(family, subject::current().skips(5) ? 0 : count, ++seed);
      points.insert(points.end(), some.begin(), some.end());
      offsets.push_back(points.size());
    }
    const hull3_groups hulls = convex_hulls(host, points, offsets);
    const std::vector<solid_measures> got = tested_solids(points, hulls);
    const std::vector<enclosing_ball> balls = tested_balls(points, hulls);
    for (std::size_t g = 0; g < hulls.size(); ++g) {
      CAPTURE(family, g);
      check_solid(rationals_of(points), hulls.hull(g), got.at(g));
      if (hulls.dimension(g) >= 0) {
        REQUIRE(got[g] == measure(host, points, hulls.hull(g)));
        REQUIRE(balls.at(g) == got[g].min_ball);
      }
    }
  }
}

TEST_CASE("large hulls have the same measures on any number of threads", "[solids][executor]") {
  for (const auto* const family : {"sphere", "cospherical", "cone", "flat circle"}) {
    CAPTURE(family);
    const auto points = space_points<double>(family, 400, 3);
    cpu alone{1};
    const hull3 hull = convex_hull(alone, points);
    const solid_measures want = measure(alone, points, hull);
    check_solid(rationals_of(points), hull, want);
    in_each_memory([&](auto& on, auto place, auto /*fetch*/) {
      const auto there = place(points);
      CHECK(measure(on, there, convex_hull(on, there)) == want);
    });
  }
}

TEST_CASE("a brick's measures are as the textbooks have them", "[solids][backend]") {
  std::vector<point3<double>> brick;
  for (const unsigned k : {0, 1, 2, 3, 4, 5, 6, 7}) {
    brick.push_back({10 + (3.0 * (k & 1)), 6.0 * (k & 2), 1.0 * (k & 4)});
  }
  cpu host;
  const solid_measures got = tested_solids(brick, convex_hull(host, brick)).at(0);
  CHECK(got == solid_measures{192,
                              144,
                              {11.5, 6, 2},
                              {{1920, 0, 0}, {0, 300, 0}, {0, 0, 1836}},
                              {300, 1836, 1920},
                              {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
                              13,
                              {0, 7},
                              {{11.5, 6, 2}, 6.5},
                              {{11.5, 6, 2}, {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, {6, 2, 1.5}, 144}});

  // A frame's scales count, and a flat hull's centroid is that of its area.
  const std::vector<point3<std::int32_t>> stored{{0, 0, 7}, {3, 0, 7}, {3, 1, 7}, {0, 2, 7}};
  const auto points = framed(stored, {.scale = {0.5, 2, 1}, .offset = {1e9, 0, 0}});
  const solid_measures flat = measure(host, points, convex_hull(host, points));
  CHECK(flat.centroid == point3{1e9 + (2.0 / 3), 14.0 / 9, 7.0});
  CHECK(flat.min_box.half_sides[0] * flat.min_box.half_sides[1] == Approx(1.5));
  CHECK(flat.min_box.volume == 0);
  CHECK_THROWS_WITH(measure(host, framed(stored, {.tens = -1}), convex_hull(host, stored)),
                    contains("power of ten"));
}

TEST_CASE("the smallest circle is found among cocircular and obtuse points", "[solids][backend]") {
  const std::vector<point2<std::int32_t>> points{{3, 4}, {5, 0}, {4, -3}, {0, 5}, {-3, -4}, {1, 1},
                                                 {0, 0}, {8, 0}, {4, 1},  {0, 0}, {6, 0},   {3, 9}};
  cpu host;
  const hull2_groups hulls = convex_hulls(host, points, std::vector{0, 6, 9, 12});
  CHECK(tested_balls(points, hulls) ==
        std::vector<enclosing_ball>{{{0, 0, 0}, 5}, {{4, 0, 0}, 4}, {{3, 4, 0}, 5}});
}

/// The volume of the smallest box with this axis, by every pair of vertices.
double box_along(const std::vector<point3<double>>& corners, detail::vector3 up) {
  using namespace detail;
  const auto width = [&](vector3 axis) {
    const auto [low, high] =
        std::ranges::minmax(corners, {}, [&](vector3 p) { return dot(p, axis); });
    return dot(high - low, axis);
  };
  double least = HUGE_VAL;
  for (std::size_t k = 0; k < corners.size() * corners.size(); ++k) {
    const vector3 side =
        cross_product(up, corners[k / corners.size()] - corners[k % corners.size()]);
    if (k / corners.size() < k % corners.size() && length_of(side) > 1e-6) {
      least = std::min(least, width(normalised(side)) * width(cross_product(up, normalised(side))));
    }
  }
  return least * width(up);
}

TEST_CASE("no box on a facet is smaller, and none on an edge much smaller", "[solids][host]") {
  using namespace detail;
  cpu host;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const auto* const family =
        std::array{"ball", "cube", "turned box", "cone", "cylinder"}[seed % 5];
    CAPTURE(family, seed);
    const auto points = space_points<double>(family, 4 + (seed / 4), seed);
    const hull3 hull = convex_hull(host, points);
    const double got = measure(host, points, hull).min_box.volume;
    const auto normal = [&](std::uint64_t f) {
      return vector3{hull.planes[f].x, hull.planes[f].y, hull.planes[f].z};
    };
    for (std::size_t f = 0; f < hull.planes.size(); ++f) {
      REQUIRE(got <= (box_along(points, normal(f)) * (1 + 1e-12)) + 1e-15);
    }
    for (const auto& [left, right] : structure_of(hull).edge_facets) {
      for (int k = 1; k < 32 && hull.volume > 1e-9; ++k) {
        const vector3 up = ((k / 32.0) * normal(left)) + ((1 - (k / 32.0)) * normal(right));
        REQUIRE(got <= 1.025 * box_along(points, normalised(up)));
      }
    }
  }
  // A regular tetrahedron's smallest box has half the volume of any on a facet.
  const std::vector<point3<double>> turned{{0, 0, 0}, {7, 1, 0}, {3, 4, 5}, {4, -3, 5}};
  CHECK(measure(host, turned, convex_hull(host, turned)).min_box.volume == Approx(125));
}

}  // namespace
}  // namespace taut::testing
