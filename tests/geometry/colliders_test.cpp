// Polytopes that stand in for a 3D hull: within a budget or a tolerance. And any hull's structure.
#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include <taut/geometry/enclose.hpp>
#include <taut/geometry/mesh/detail/vectors.hpp>
#include <taut/geometry/simplify.hpp>

#include "support/cgal_space.hpp"
#include "support/checks.hpp"
#include "support/space_inputs.hpp"

namespace taut::testing {
namespace {

using detail::vector3;
using detail::operator+;
using detail::operator-;
using detail::operator*;
using corner_list = std::vector<vector3>;

/// A box's faces, cut into squares and turned, as floats hold it.
corner_list turned_brick(int cuts, double angle) {
  corner_list points;
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  for (int k = 0; k < (cuts + 1) * (cuts + 1) * (cuts + 1); ++k) {
    const auto [layer, rest] = std::div(k, (cuts + 1) * (cuts + 1));
    const auto [row, column] = std::div(rest, cuts + 1);
    const vector3 p{3.0 * column / cuts, 2.0 * row / cuts, 1.0 * layer / cuts};
    const vector3 q{(c * p.x) - (s * p.y), (s * p.x) + (c * p.y), p.z};
    points.push_back({static_cast<float>(q.x), static_cast<float>((0.6 * q.y) - (0.8 * q.z)),
                      static_cast<float>((0.8 * q.y) + (0.6 * q.z))});
  }
  return points;
}

double height_over(const plane& facing, vector3 p) {
  return detail::dot(vector3{facing.x, facing.y, facing.z}, p) + facing.offset;
}

/// Each face's triangles have its rim for theirs, and the structure's lists agree.
void check_faces(const hull3& hull) {
  const polytope_structure parts = structure_of(hull);
  REQUIRE(hull.indices.size() + hull.planes.size() == parts.edges.size() + 2);
  REQUIRE(std::ranges::is_sorted(parts.edges));
  for (std::size_t f = 0; f < hull.planes.size(); ++f) {
    std::set<std::array<std::uint64_t, 2>> rim;
    const std::uint64_t begin = hull.facet_offsets[f];
    const std::size_t size = hull.facet(f).size();
    for (std::size_t k = 0; k < 3 * (size - 2); ++k) {
      const std::size_t t = begin - (2 * f) + (k / 3);
      const std::array side{parts.triangles[t][(k + 1) % 3], parts.triangles[t][(k + 2) % 3]};
      REQUIRE(std::ranges::count(hull.triangles[hull.neighbours[t][k % 3]],
                                 hull.indices[side[0]]) == 1);
      if (rim.erase({side[1], side[0]}) == 0) {
        rim.insert(side);
      }
    }
    for (std::size_t k = 0; k < size; ++k) {
      const std::uint64_t a = parts.facet_vertices[begin + k];
      const std::uint64_t b = parts.facet_vertices[begin + ((k + 1) % size)];
      REQUIRE(rim.erase({a, b}) == 1);
      const auto edge =
          std::ranges::lower_bound(parts.edges, std::array{std::min(a, b), std::max(a, b)});
      const auto& facets = parts.edge_facets.at(edge - parts.edges.begin());
      REQUIRE((facets[a < b ? 0 : 1] == f &&
               facets[a < b ? 1 : 0] == parts.facet_neighbours[begin + k]));
    }
    REQUIRE(rim.empty());
  }
}

/// Floats hold it, it has no twins and no slivers, and its faces are flat.
void check_sound(const enclosure& got) {
  check_faces(got.hull);
  double size = 0;
  for (const vector3 p : got.points) {
    REQUIRE(p ==
            vector3{static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)});
    size = std::max(size, detail::length_of(p - got.points[0]));
  }
  for (const auto& [a, b, c] : got.hull.triangles) {
    const std::array sides{got.points[b] - got.points[a], got.points[c] - got.points[b],
                           got.points[a] - got.points[c]};
    const double longest = detail::length_of(std::ranges::max(sides, {}, detail::length_of));
    REQUIRE(detail::length_of(detail::cross_product(sides[0], sides[1])) > 1e-6 * size * longest);
  }
  for (std::size_t f = 0; f < got.hull.planes.size(); ++f) {
    for (const std::uint64_t v : got.hull.facet(f)) {
      REQUIRE(std::fabs(height_over(got.hull.planes[f], got.points[v])) < 4e-6 * size);
    }
  }
}

bool lie_within(const enclosure& outer, any_host_points3 points) {
  cpu host;
  return std::ranges::min(cgal_places(outer.points, convex_hull(host, outer.points), points)) !=
         sign::negative;
}

TEMPLATE_TEST_CASE("a polytope within the budget encloses every family", "[solids][host]", double,
                   std::int64_t) {
  cpu host;
  for (std::uint64_t seed = 0; const auto family : space_families) {
    const auto points = space_points<TestType>(family, 150, ++seed);
    const hull3 hull = convex_hull(host, points);
    const std::size_t most = std::array{8, 9, 13, 30}.at(seed % 4);
    for (const auto& budget : {polytope_budget{most}, polytope_budget{.max_faces = most - 2}}) {
      CAPTURE(family, budget.max_vertices, budget.max_faces, seed);
      const enclosure outer = enclose(host, points, hull, budget);
      REQUIRE(outer.points.size() <= budget.max_vertices);
      REQUIRE(outer.hull.planes.size() <= budget.max_faces);
      REQUIRE(outer.hull.indices.size() == outer.points.size());
      REQUIRE(outer.added_volume >= 0);
      if (hull.dimension >= 2) {
        REQUIRE(lie_within(outer, points));
        check_faces(outer.hull);
      }
    }
  }
}

TEST_CASE("a vertex budget adds little volume", "[solids][host][large]") {
  cpu host;
  const auto added = [&](const char* family, std::size_t budget) {
    const auto points = space_points<double>(family, 20'000, 1);
    const hull3 hull = convex_hull(host, points);
    const enclosure outer = enclose(host, points, hull, budget);
    CHECK(outer.added_volume == outer.hull.volume - hull.volume);
    return outer.added_volume / hull.volume;
  };
  CHECK(added("ball", 64) < 0.10);
  CHECK(added("sphere", 64) < 0.10);
  CHECK(added("sphere", 2000) < 0.005);
  CHECK(added("sphere", 4) < 5);
  CHECK(added("turned box", 8) < 0.01);
  CHECK(added("cylinder", 32) < 0.05);
  CHECK(added("lattice", 8) == 0);
  CHECK_THROWS_WITH(added("ball", 3), contains("8 vertices with 6 faces are always enough"));

  auto vast = space_points<double>("sphere", 500, 1);
  std::ranges::for_each(vast, [](auto& p) { p = 1e200 * p; });
  CHECK(std::isinf(enclose(host, vast, convex_hull(host, vast), 8).added_volume));
}

TEST_CASE("colliders are sound in floats, round a shape and inside it", "[solids][host]") {
  cpu host;
  for (std::uint64_t seed = 0;
       const auto* const family : {"ball", "cylinder", "cone", "box faces", "turned box"}) {
    const auto points = space_points<double>(family, 600, ++seed);
    const hull3 hull = convex_hull(host, points);
    for (const std::size_t most : {8, 40, 255, 1000}) {
      CAPTURE(family, most);
      const enclosure outer = enclose(host, points, hull, most);
      check_sound(outer);
      REQUIRE(lie_within(outer, points));
      const enclosure inner = enclose(host, points, hull, {most, most, true});
      check_sound(inner);
      REQUIRE(std::max(inner.points.size(), inner.hull.planes.size()) <= most);
      REQUIRE(std::ranges::min(cgal_places(points, hull, inner.points)) != sign::negative);
      REQUIRE(inner.hull.volume > (most == 8 ? 0.15 : 0.6) * hull.volume);
    }
  }
}

TEST_CASE("a collider has whole faces, and a flat shape gets a thin one", "[solids][host]") {
  cpu host;
  for (int cuts = 1; cuts < 6; ++cuts) {
    const corner_list brick = turned_brick(cuts, cuts);
    const enclosure outer = enclose(host, brick, convex_hull(host, brick), 64);
    CAPTURE(cuts);
    CHECK(std::pair{outer.points.size(), outer.hull.planes.size()} == std::pair{8UL, 6UL});
    CHECK(outer.hull.volume == Approx(6).epsilon(2e-5));
  }
  for (const auto* const family : {"flat circle", "near plane"}) {
    const auto disc = space_points<double>(family, 500, 1);
    const hull3 hull = convex_hull(host, disc);
    const enclosure wafer = enclose(host, disc, hull, 32);
    check_sound(wafer);
    CHECK(lie_within(wafer, disc));
    CHECK(wafer.hull.volume < 1e-3 * std::pow(hull.area, 1.5));
    CHECK(wafer.hull.area < 2.4 * hull.area);
  }
  // Floats are a metre apart here.
  corner_list far = turned_brick(2, 1);
  std::ranges::for_each(far, [](vector3& p) { p = p + vector3{5e5, 9e6, 0}; });
  CHECK(enclose(host, far, convex_hull(host, far), 8).hull.volume == Approx(6).epsilon(1e-4));
}

TEST_CASE("each group gets the collider of a call of its own", "[solids][host]") {
  cpu host;
  const auto points = space_points<double>("ball", 300, 5);
  const hull3_groups hulls = convex_hulls(host, points, std::vector{0, 3, 3, 103, 300});
  const std::vector<enclosure> each = enclose(host, points, hulls, {12});
  for (std::size_t g = 0; g < hulls.size(); ++g) {
    CHECK(each.at(g) == enclose(host, points, hulls.hull(g), 12));
  }
  try {
    static_cast<void>(enclose(host, points, hulls, {.max_vertices = 3, .inside = true}));
    FAIL("no solid has three vertices");
  } catch (const invalid_input& fault) {
    CHECK(fault.index() == 2);
  }
}

/// From a point that is not inside. Doubles would round by more than the least distances.
double distance_to(const corner_list& points, const hull3& hull, vector3 point) {
  using namespace detail;
  const auto away = [&](std::uint64_t v) {
    return exactly<long double>(point) - exactly<long double>(points[v]);
  };
  long double least = HUGE_VALL;
  for (const auto& corners : hull.triangles) {
    const auto normal =
        cross_product(away(corners[1]) - away(corners[0]), away(corners[2]) - away(corners[0]));
    bool is_over = dot(normal, normal) > 0;
    for (int k = 0; k < 3; ++k) {
      const auto from = away(corners[k]);
      const auto side = from - away(corners[(k + 1) % 3]);
      const auto gap = from - (std::clamp(dot(from, side) / dot(side, side), 0.0L, 1.0L) * side);
      least = std::min(least, dot(gap, gap));
      is_over = is_over && dot(cross_product(side, from), normal) > 0;
    }
    const long double height = dot(away(corners[0]), normal);
    least = is_over ? std::min(least, height * height / dot(normal, normal)) : least;
  }
  return static_cast<double>(std::sqrt(least));
}

TEST_CASE("a simplified hull stays within the distance that it states", "[solids][host]") {
  cpu host;
  for (std::uint64_t seed = 0;
       const auto* const family :
       {"sphere", "cylinder", "cone", "turned box", "paraboloid", "moment curve", "flat circle"}) {
    const auto points = space_points<double>(family, 400, ++seed);
    const hull3 hull = convex_hull(host, points);
    CHECK(simplify(host, points, hull, 0) == simplified_hull{hull});
    for (const double share : {1e-9, 1e-3, 0.03}) {
      CAPTURE(family, share);
      const double tolerance = share * std::sqrt(hull.area);
      const auto [got, distance] = simplify(host, points, hull, tolerance);
      REQUIRE(distance <= tolerance);
      REQUIRE(std::ranges::includes(hull.indices, got.indices));
      REQUIRE((share < 0.03 || got.indices.size() < 80));
      for (const std::uint64_t v : hull.indices) {
        if (!std::ranges::binary_search(got.indices, v)) {
          REQUIRE(distance_to(points, got, points[v]) <= distance);
        }
      }
      for (std::size_t f = 0; f < got.planes.size(); ++f) {
        for (const std::uint64_t v : got.facet(f)) {
          REQUIRE(std::fabs(height_over(got.planes[f], points[v])) <=
                  distance + (1e-5 * tolerance));
        }
      }
      if (got.dimension == 3) {
        check_faces(got);
      }
    }
  }
  CHECK_THROWS_WITH(simplify(host, corner_list{}, {}, -1), contains("0 or more"));
}

TEST_CASE("a turned box in floats has six faces within any sensible tolerance", "[solids][host]") {
  cpu host;
  for (int seed = 0; seed < 40; ++seed) {
    const corner_list brick = turned_brick(1 + (seed % 8), 0.37 * (seed + 1));
    const hull3 got =
        simplify(host, brick, convex_hull(host, brick), std::array{2e-6, 1e-3, 0.3}.at(seed % 3))
            .hull;
    CAPTURE(seed);
    REQUIRE(std::pair{got.indices.size(), got.planes.size()} == std::pair{8UL, 6UL});
    REQUIRE(got.volume == Approx(6).epsilon(1e-5));
  }
}

TEST_CASE("a hull's structure counts from its own vertices", "[solids][host]") {
  cpu host;
  const corner_list points{{0.1, 0.1, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  using pairs = std::vector<std::array<std::uint64_t, 2>>;
  const polytope_structure solid = structure_of(convex_hull(host, points));
  CHECK(solid.facet_vertices == std::vector<std::uint64_t>{0, 1, 3, 0, 2, 1, 0, 3, 2, 1, 2, 3});
  CHECK(solid.edges == pairs{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}});
  CHECK(solid.edge_facets == pairs{{0, 1}, {1, 2}, {2, 0}, {3, 1}, {0, 3}, {3, 2}});
  CHECK(structure_of(convex_hull(host, std::span{points}.first(4))).edge_facets ==
        pairs{{0, no_neighbour}, {no_neighbour, 0}, {0, no_neighbour}});
  CHECK(structure_of(convex_hull(host, std::span{points}.first(2))).edges == pairs{{0, 1}});
}

}  // namespace
}  // namespace taut::testing
