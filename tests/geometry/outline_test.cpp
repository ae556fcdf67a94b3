#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <CGAL/Gmpq.h>

#include <taut/geometry/outline/detail/outline_call.hpp>
#include <taut/geometry/regions.hpp>

#include "support/cgal_regions.hpp"
#include "support/checks.hpp"
#include "support/mesh_inputs.hpp"
#include "support/on_subject.hpp"

namespace taut::testing {
namespace {

using outline_kind = detail::outline_call::by;

outline tested_outline(const any_host_points& points, const triangulation& mesh, outline_kind kind,
                       std::optional<double> value, std::span<const std::int32_t> labels = {}) {
  detail::outline_call asked{detail::mesh_input::of<memory_space::host>("outline", points, mesh),
                             kind, value};
  asked.input.labels = labels;
  const auto by_executor = [&](any_executor on) {
    if (kind == outline_kind::labels) {
      return dissolve(on, points, mesh, labels);
    }
    return kind == outline_kind::radius ? alpha_shape(on, points, mesh, value)
                                        : concave_hull(on, points, mesh, value.value_or(0));
  };
  outline found = on_subject(by_executor, asked);
  cpu host;
  REQUIRE((found == by_executor(host)));
  return found;
}

/// Twice the area within a ring, or six times a triangle's cone from the origin.
CGAL::Gmpq size_within(const point_buffer& points, std::span<const std::int32_t> ring) {
  const auto at = [&](std::size_t k, int axis) {
    return CGAL::Gmpq{doubles_of(points)[(ring[k % ring.size()] * points.dimension) + axis]};
  };
  CGAL::Gmpq sum;
  for (std::size_t k = 0; k < ring.size(); ++k) {
    sum += ((at(k, 0) * at(k + 1, 1)) - (at(k, 1) * at(k + 1, 0))) *
           (points.dimension == 2 ? 1 : at(k + 2, 2));
  }
  return sum;
}

/// Each part's rings must be simple, turn the right way, and hold just its simplices.
void check_parts(const point_buffer& points, const triangulation& mesh, const outline& shape) {
  std::vector<CGAL::Gmpq> sizes(shape.size());
  for (std::size_t t = 0; t < shape.part_of.size(); ++t) {
    const auto c = mesh.simplices[t];
    if (shape.part_of[t] >= 0) {
      sizes[shape.part_of[t]] += points.dimension == 2
                                     ? size_within(points, c)
                                     : size_within(points, std::array{c[1], c[2], c[3]}) -
                                           size_within(points, std::array{c[0], c[2], c[3]}) +
                                           size_within(points, std::array{c[0], c[1], c[3]}) -
                                           size_within(points, c.first(3));
    }
  }
  for (std::size_t p = 0; p < shape.size(); ++p) {
    CGAL::Gmpq within;
    for (std::size_t r = shape.offsets[p]; r < shape.offsets[p + 1]; ++r) {
      const std::span ring = shape.ring(r);
      const CGAL::Gmpq own = size_within(points, ring);
      REQUIRE(std::set(ring.begin(), ring.end()).size() == ring.size());
      REQUIRE((points.dimension == 3 || (own > 0) == (r == shape.offsets[p])));
      within += own;
    }
    REQUIRE((within == sizes[p]));
    const double want = (within / (points.dimension == 2 ? 2 : 6)).to_double();
    REQUIRE(
        (shape.sizes[p] == want || std::fabs(shape.sizes[p] - want) <= (1e-15 * want) + 5e-324));
  }
}

void check_alpha_shape(const point_buffer& points, const triangulation& mesh, double radius) {
  const outline shape = tested_outline(points, mesh, outline_kind::radius, radius);
  check_parts(points, mesh, shape);
  index_rows kept{{}, points.dimension + 1};
  for (std::size_t k = 0; k < mesh.simplices.values.size(); ++k) {
    kept.values.insert(kept.values.end(), shape.part_of[k / mesh.simplices.width] >= 0 ? 1 : 0,
                       mesh.simplices.values[k]);
  }
  if (mesh.dimension < points.dimension) {
    REQUIRE(shape.size() == 0);
  } else if (std::isnormal(radius * radius)) {
    REQUIRE((set_of(kept, points.dimension) ==
             cgal_alpha_shape(doubles_of(points), radius * radius, points.dimension)));
  }
}

/// With so few bits that its square is a double.
double shortened(double radius) {
  return radius == 0 ? 0
                     : std::ldexp(std::round(std::ldexp(radius, 20 - std::ilogb(radius))),
                                  std::ilogb(radius) - 20);
}

TEST_CASE("a radius takes the triangles whose circles are no larger", "[outline][executor]") {
  const std::vector<point2<std::int32_t>> points{{0, 0}, {6, 0}, {0, 8}, {40, 40}};
  in_each_memory([&](auto& on, auto place, auto fetch) {
    const auto own = place(points);
    const auto mesh = delaunay(on, own);
    const outline shape = fetch(alpha_shape(on, own, mesh, 5));
    CHECK(shape.indices == std::vector{0, 1, 2});
    CHECK(shape.sizes == std::vector{24.0});
    CHECK(alpha_shape(on, own, mesh, std::nextafter(5.0, 0)).size() == 0);
    CHECK(fetch(alpha_shape(on, framed(own, {.scale = {0.5, -0.5, 1}}),
                            delaunay(on, framed(own, {.scale = {0.5, -0.5, 1}})), 2.5))
              .indices == std::vector{0, 2, 1});
    CHECK(fetch(alpha_shape(on, own, mesh, HUGE_VAL)).indices == std::vector{0, 1, 3, 2});
    CHECK(fetch(concave_hull(on, own, mesh, 0)).indices == std::vector{0, 1, 3, 2});
    CHECK_THROWS_WITH(alpha_shape(on, own, mesh, NAN), contains("0 or more"));
    CHECK_THROWS_WITH(concave_hull(on, own, mesh, 1.5), contains("from 0 to 1"));
    CHECK_THROWS_WITH(concave_hull(on, place(std::vector<point2<std::int32_t>>(1)), mesh, 1),
                      contains("concave_hull: "));
  });
}

TEST_CASE("the alpha shapes of every shape are CGAL's", "[outline][backend]") {
  cpu host;
  for (const int space : {2, 3}) {
    for (const std::string name : mesh_shapes) {
      CAPTURE(name, space);
      const point_buffer points = shape_points(name, space, space == 2 ? 700 : 200);
      const triangulation mesh = delaunay(host, points);
      const outline chosen = tested_outline(points, mesh, outline_kind::radius, {});
      std::set<std::int32_t> left_out(mesh.vertex_of.begin(), mesh.vertex_of.end());
      for (std::size_t k = 0; k < mesh.simplices.values.size(); ++k) {
        left_out.erase(chosen.part_of[k / (space + 1)] < 0 ? -1 : mesh.simplices.values[k]);
      }
      REQUIRE(left_out.empty());
      check_alpha_shape(points, mesh, shortened(chosen.radius / 4));
      check_alpha_shape(points, mesh, shortened(chosen.radius / 2.5));
    }
  }
}

TEST_CASE("degenerate points give CGAL's alpha shapes, and any labels give sound rings",
          "[outline][backend]") {
  cpu host;
  for (std::uint64_t seed = 0; seed < (subject::current().brief() ? 20 : 600); ++seed) {
    std::mt19937_64 random{seed};
    const point_buffer points = degenerate_points(random, 2 + static_cast<int>(seed % 3 / 2));
    const triangulation mesh = delaunay(host, points);
    CAPTURE(seed);
    const double radius = shortened(alpha_shape(host, points, mesh).radius / 4);
    check_alpha_shape(points, mesh,
                      seed % 2 == 0 ? radius : 0.5 * static_cast<double>(1 + (random() % 5)));
    std::vector<std::int32_t> labels(mesh.simplices.size());
    std::ranges::generate(labels, [&] {
      return static_cast<std::int32_t>(random() % 7 / 2 % 3 == 0 ? 0 : (random() % 3) - 1);
    });
    if (mesh.dimension == points.dimension) {
      const outline parts = tested_outline(points, mesh, outline_kind::labels, {}, labels);
      check_parts(points, mesh, parts);
      for (std::size_t t = 0; t < labels.size(); ++t) {
        REQUIRE(labels[t] == (parts.part_of[t] < 0 ? -1 : parts.labels[parts.part_of[t]]));
      }
    }
  }
}

TEST_CASE("a concave hull is one ring round every point, and grows with the ratio",
          "[outline][backend]") {
  cpu host;
  for (const std::string name : mesh_shapes) {
    CAPTURE(name);
    const point_buffer points = shape_points(name, 2, 500);
    const triangulation mesh = delaunay(host, points);
    double area = 0;
    for (const double ratio : {0.0, 0.05, 0.4, 1.0}) {
      const outline shape = tested_outline(points, mesh, outline_kind::ratio, ratio);
      check_parts(points, mesh, shape);
      REQUIRE(shape.ring_offsets.size() == 2);
      const auto kept = std::ranges::count(shape.part_of, 0);
      // Euler's formula, for a disk that has all the vertices.
      REQUIRE(kept + shape.indices.size() == mesh.simplices.size() + mesh.hull.size());
      REQUIRE(shape.sizes[0] >= std::exchange(area, shape.sizes[0]) * (1 - 1e-15));
      REQUIRE((ratio < 1 || std::cmp_equal(kept, mesh.simplices.size())));
    }
  }
}

TEST_CASE("a region that has rounded to a line is empty, and its neighbours meet", "[outline]") {
  cpu host;
  const std::vector<point2<double>> points{{0, 0}, {1, 0}, {3, 0}, {3, 1}, {1, 1}, {0, 1}};
  const std::vector<border> borders{{1, 4, 0, 1}, {1, 4, 1, 2}};
  const region_map map = regions_between(host, points, borders, {3});
  CHECK(map.areas == std::vector{1.0, 0.0, 2.0});
  CHECK(map.indices == std::vector{0, 1, 4, 5, 1, 2, 3, 4});
  CHECK(map.across == std::vector{-1, 2, -1, -1, -1, -1, -1, 0});
  CHECK(regions_between(host, points, {}, {.regions = 2, .alone = 1}).areas ==
        std::vector{0.0, 3.0});
  CHECK_THROWS_WITH(regions_between(host, points, borders, {2}), contains("below 2"));
  CHECK_THROWS_WITH(regions_between(host, points, std::vector<border>{{1, 6, 0, 1}}, {2}),
                    contains("regions_between: ") && contains("border 0"));
}

}  // namespace
}  // namespace taut::testing
