// Intersections of half-spaces, beside the points where every three planes meet.
#include <algorithm>
#include <cmath>
#include <random>
#include <set>
#include <vector>

#include <taut/geometry/halfspaces.hpp>

#include "support/checks.hpp"
#include "support/rational_space.hpp"
#include "support/space_inputs.hpp"

namespace taut::testing {
namespace {

using plane_list = std::vector<std::array<double, 4>>;
using corner_set = std::set<rational_vector>;

/// The corners of what is left of a cube that is far larger than any true vertex. In 2D it is flat.
corner_set corners_within(plane_list rows, int dimension) {
  const double side = 0x1p200;
  const double height = dimension == 2 ? 0 : side;
  rows.insert(rows.end(), {{1, 0, 0, -side},
                           {-1, 0, 0, -side},
                           {0, 1, 0, -side},
                           {0, -1, 0, -side},
                           {0, 0, 1, -height},
                           {0, 0, -1, -height}});
  std::vector<rational_vector> normals;
  for (const auto& [a, b, c, d] : rows) {
    normals.push_back(rational_vector::of(point3{a, b, c}));
  }
  corner_set found;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        const auto p =
            solved({normals[i], normals[j], normals[k]}, {{-rows[i][3], -rows[j][3], -rows[k][3]}});
        std::size_t kept = 0;
        while (p && kept < rows.size() && normals[kept].dot(*p) + rows[kept][3] <= 0) {
          ++kept;
        }
        if (p && kept == rows.size()) {
          found.insert(*p);
        }
      }
    }
  }
  return found;
}

int span_of(const corner_set& corners) {
  std::vector<rational_vector> basis;
  for (const rational_vector& p : corners) {
    rational_vector rest = p.from(*corners.begin());
    for (const rational_vector& known : basis) {
      rest = rest.plus(-rest.dot(known) / known.square(), known);
    }
    basis.insert(basis.end(), rest.square() != 0 ? 1 : 0, rest);
  }
  return corners.empty() ? -1 : static_cast<int>(basis.size());
}

halfspace_intersection intersected(const plane_list& rows, int dimension) {
  cpu host;
  std::vector<std::array<double, 3>> lines;
  for (const auto& [a, b, c, d] : rows) {
    lines.push_back({a, b, d});
  }
  return dimension == 2 ? intersect_halfspaces(host, lines) : intersect_halfspaces(host, rows);
}

/// From the facets that it names and the true corners on each.
fraction volume_of(const plane_list& rows, int dimension, const corner_set& corners,
                   const halfspace_intersection& got) {
  fraction sum = 0;
  for (std::size_t f = 0; f < got.facet_rows.size(); ++f) {
    const auto [a, b, c, d] = rows[got.facet_rows[f]];
    std::vector<rational_vector> ring;
    for (std::uint64_t k = got.facet_offsets[f]; k < got.facet_offsets[f + 1]; ++k) {
      const auto own = std::ranges::find(corners, got.vertices[got.facet_vertices[k]],
                                         &rational_vector::nearest);
      REQUIRE(own->dot(rational_vector::of(point3{a, b, c})) + d == 0);
      ring.push_back(*own);
    }
    sum += dimension == 2 ? ring.at(0).cross(ring.at(1))[2] / 2 : 0;
    for (std::size_t k = 2; k < ring.size(); ++k) {
      sum += ring[0].dot(ring[k - 1].cross(ring[k])) / 6;
    }
  }
  return sum;
}

intersection_status check_intersection(const plane_list& rows, int dimension) {
  const halfspace_intersection got = intersected(rows, dimension);
  const corner_set corners = corners_within(rows, dimension);
  std::vector<point3<double>> vertices;
  for (const rational_vector& p : corners) {
    vertices.insert(vertices.end(), p.square() < 0x1p300 ? 1 : 0, p.nearest());
  }
  REQUIRE(got.dimension == span_of(corners));
  REQUIRE(std::ranges::is_permutation(got.vertices, vertices));
  using enum intersection_status;
  const auto solid = vertices.size() == corners.size() ? bounded : unbounded;
  const auto thin = corners.empty() ? empty : flat;
  REQUIRE(got.status == (got.dimension == dimension ? solid : thin));

  plane_list needed;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    needed.insert(needed.end(), std::ranges::binary_search(got.redundant, row) ? 0 : 1, rows[row]);
  }
  REQUIRE(corners_within(needed, dimension) == corners);
  for (std::size_t row = 0; row < needed.size() && got.status != flat; ++row) {
    plane_list fewer = needed;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(row));
    REQUIRE(corners_within(fewer, dimension) != corners);
  }
  if (got.status == bounded) {
    REQUIRE(got.volume == Approx(rounded(volume_of(rows, dimension, corners, got))).epsilon(1e-14));
  }
  return got.status;
}

TEST_CASE("small planes of every degeneracy meet as brute force finds", "[solids][host]") {
  for (const int dimension : {2, 3}) {
    std::array<int, 4> seen{};
    for (std::uint64_t seed = 0; seed < 160; ++seed) {
      std::mt19937_64 random{seed};
      const auto small = [&](int least, int most) {
        return static_cast<double>(least + static_cast<int>(random() % (most - least + 1)));
      };
      // A tenth's rounding leaves near misses in place of coincidences.
      const double unit = seed % 4 == 3 ? 0.1 : 1;
      plane_list rows(seed % 11);
      for (auto& row : rows) {
        row = {unit * small(-1, 1), small(-2, 2), dimension == 2 ? 0 : small(-1, 1),
               unit * small(-static_cast<int>(seed % 3), seed % 5 == 0 ? 1 : 0)};
      }
      CAPTURE(dimension, seed);
      ++seen.at(static_cast<int>(check_intersection(rows, dimension)));
    }
    CHECK(std::ranges::min(seen) >= 5);
  }
}

TEST_CASE("many half-spaces give the polar of their normals' hull", "[solids][host]") {
  cpu host;
  for (const auto* const family : {"sphere", "ball", "cospherical", "cylinder"}) {
    CAPTURE(family);
    auto points = space_points<double>(family, 2000, 2);
    points.insert(points.end(), {{0.1, 0, 0}, {0, 0.1, 0}, {0, 0, 0.1}, {-0.1, -0.1, -0.1}});
    const hull3 hull = convex_hull(host, points);
    for (const double scale : {1.0, 0x1p-400}) {
      plane_list rows;
      for (const auto [x, y, z] : points) {
        rows.push_back({scale * x, scale * y, scale * z, -scale});
      }
      const halfspace_intersection got = intersect_halfspaces(host, rows);
      CHECK(got.facet_rows == hull.indices);
      CHECK(got.vertices.size() == hull.planes.size());
    }
  }
}

TEST_CASE("half-planes go round from the least vertex, and bad rows are named", "[solids][host]") {
  const halfspace_intersection got =
      intersected({{0, 2, 0, -2}, {1, 0, 0, -3}, {0, 1, 0, -1}, {0, -1, 0, 0}, {-1, 0, 0, 0}}, 2);
  CHECK(got == halfspace_intersection{intersection_status::bounded,
                                      2,
                                      {{0, 0, 0}, {3, 0, 0}, {3, 1, 0}, {0, 1, 0}},
                                      {0, 1, 3, 4},
                                      {0, 2, 4, 6, 8},
                                      {2, 3, 1, 2, 0, 1, 3, 0},
                                      {2},
                                      3});
  CHECK(rejected_index([] { intersected({{1, 0, 0, 0}, {0, NAN, 0, 0}}, 3); }) == 1);
}

}  // namespace
}  // namespace taut::testing
