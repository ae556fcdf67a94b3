#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <taut/geometry/predicates.hpp>
#include <taut/geometry/voronoi/detail/voronoi_call.hpp>

#include "support/cgal_regions.hpp"
#include "support/checks.hpp"
#include "support/mesh_inputs.hpp"
#include "support/on_subject.hpp"

namespace taut::testing {
namespace {

voronoi_diagram tested_cells(const any_host_points& points, std::optional<clip_box> box = {},
                             std::span<const double> weights = {}) {
  cpu host;
  const triangulation mesh =
      weights.empty() ? delaunay(host, points) : weighted_delaunay(host, points, weights);
  const voronoi_diagram plain = voronoi(host, points, mesh, box, weights);
  detail::voronoi_call asked{detail::mesh_input::of<memory_space::host>("voronoi", points, mesh),
                             plain.box};
  asked.input.weights = weights;
  try {
    voronoi_diagram found =
        on_subject([&](any_executor on) { return voronoi(on, points, mesh, box, weights); }, asked);
    REQUIRE((found == plain));
    return found;
  } catch (const detail::flat_cells& lighter) {
    return tested_cells(points, box, lighter.weights);
  }
}

bool is_near(double got, double want, double share, double beside = 0) {
  return got == want || std::fabs(got - want) <= (share * std::max(want, beside)) + 1e-323;
}

std::vector<double> vertex_of(const voronoi_diagram& cells, std::size_t v) {
  return {&cells.vertices[v * cells.dimension],
          &cells.vertices[v * cells.dimension] + cells.dimension};
}

std::vector<exact_face> faces_of(const voronoi_diagram& cells, std::size_t site) {
  std::vector<exact_face> faces;
  for (std::size_t f = cells.offsets[site]; f < cells.offsets[site + 1]; ++f) {
    exact_face& face = faces.emplace_back(cells.neighbours[f], cells.face_sizes[f]);
    const std::array ends{
        cells.corners[f],
        cells.corners[f + 1 < cells.offsets[site + 1] ? f + 1 : cells.offsets[site]]};
    for (const std::int32_t v : cells.dimension == 2 ? ends : cells.ring(cells.rings[f])) {
      face.corners.push_back(vertex_of(cells, v));
    }
    std::ranges::sort(face.corners);
  }
  std::ranges::sort(faces, {}, &exact_face::neighbour);
  return faces;
}

void check_cells(const point_buffer& points, const voronoi_diagram& cells,
                 std::span<const double> weights = {}) {
  const std::vector<exact_cell> all =
      exact_cells(doubles_of(points), weights, cells.box, points.dimension);
  double reach = 0;
  for (int axis = 0; axis < 3; ++axis) {
    reach = std::max({reach, cells.box.high.at(axis), -cells.box.low.at(axis)});
  }
  for (std::size_t site = 0; site < all.size(); ++site) {
    const std::vector<exact_face> faces = faces_of(cells, site);
    CAPTURE(site, cells.sizes[site], all[site].size);
    REQUIRE(faces.size() == all[site].faces.size());
    REQUIRE(is_near(cells.sizes[site], all[site].size, 1e-10));
    for (std::size_t f = 0; f < faces.size(); ++f) {
      REQUIRE(faces[f].neighbour == all[site].faces[f].neighbour);
      REQUIRE(faces[f].corners == all[site].faces[f].corners);
      REQUIRE(is_near(faces[f].size, all[site].faces[f].size, 1e-10));
    }
    for (int axis = 0; axis < points.dimension; ++axis) {
      const double at = cells.centroids[(site * points.dimension) + axis];
      REQUIRE(
          (faces.empty() ? std::isnan(at) : is_near(at, all[site].centroid[axis], 1e-10, reach)));
    }
  }
}

TEST_CASE("the cells of a grid share their corners", "[voronoi][executor]") {
  const std::vector<point2<float>> points{{0, 0}, {2, 0}, {0, 2}, {2, 2}, {0, 0}};
  in_each_memory([&](auto& on, auto place, auto fetch) {
    const auto own = place(points);
    const auto mesh = delaunay(on, own);
    const voronoi_diagram cells = fetch(voronoi(on, own, mesh, clip_box{{-1, -1}, {2, 5}}));
    CHECK(cells.sizes == std::vector<double>{4, 2, 8, 4, 0});
    CHECK(cells.offsets == std::vector<std::uint64_t>{0, 4, 8, 12, 16, 16});
    CHECK(cells.vertices.size() == 18);
    CHECK(std::set(cells.neighbours.begin(), cells.neighbours.begin() + 4) ==
          std::set{-3, -1, 1, 2});
    CHECK(fetch(voronoi(on, own, mesh)).box == clip_box{{-0.1, -0.1}, {2.1, 2.1}});
    CHECK(fetch(circumcentres(on, own, mesh)) == std::vector<double>{1, 1, 1, 1});
    CHECK_THROWS_WITH(voronoi(on, own, mesh, clip_box{{0, 1}, {1, 1}}), contains("on y"));
    CHECK_THROWS_WITH(voronoi(on, framed(own, {.tens = 1}), mesh), contains("power of ten"));
  });
  CHECK(tested_cells(std::vector<point3<double>>{}).size() == 0);
  CHECK(tested_cells(std::vector<point3<double>>{{5, 5, 5}}).sizes == std::vector{8.0});
}

TEST_CASE("a mesh that is not the points' own is refused", "[voronoi]") {
  cpu host;
  const std::vector<point2<double>> points{{0, 0}, {4, 0}, {2, 1}, {2, -1}};
  CHECK_THROWS_WITH(voronoi(host, points, delaunay(host, points, std::vector{0, 1})),
                    contains("is not of the Delaunay triangulation"));
  const std::vector<point2<double>> dart{{0, 0}, {4, 2}, {0, 4}, {1, 2}};
  CHECK_THROWS_WITH(
      voronoi(host, dart, fill_polygons(host, dart, std::vector{0, 4}, std::vector{0, 1}).all,
              clip_box{{-4, 0}, {4, 4}}),
      contains("do not fill"));
  const point_buffer many = shape_points("uniform", 3, 50);
  const triangulation mesh = delaunay(host, many);
  for (std::size_t k = 0; k < 2 * mesh.simplices.values.size(); k += 7) {
    triangulation broken = mesh;
    (k % 2 == 0 ? broken.simplices : broken.neighbours).values[k / 2] +=
        1 + static_cast<int>(k % 50);
    CHECK_THROWS_AS(voronoi(host, many, broken), invalid_input);
  }
}

TEST_CASE("the cells of every shape are those that fractions give", "[voronoi][backend]") {
  for (const int space : {2, 3}) {
    for (const std::string name : mesh_shapes) {
      CAPTURE(name, space);
      const point_buffer many = shape_points(name, space, 1000);
      const voronoi_diagram cells = tested_cells(many);
      double volume = 1;
      for (int axis = 0; axis < space; ++axis) {
        volume *= cells.box.high.at(axis) - cells.box.low.at(axis);
      }
      REQUIRE(is_near(std::reduce(cells.sizes.begin(), cells.sizes.end()), volume, 1e-10));
      point_buffer few = shape_points(name, space, 27);
      few.values_as<double>().resize(std::min<std::size_t>(few.size(), 27) * space);
      if (subject::current().kind() == backend_kind::cpu) {  // The others equal it.
        check_cells(few, tested_cells(few));
      }
    }
  }
}

/// Its sides often pass through sites, and through the planes between them.
clip_box awkward_box(std::mt19937_64& random, const point_buffer& points, clip_box box) {
  for (int axis = 0; axis < points.dimension; ++axis) {
    const auto any = [&] {
      return doubles_of(points)[((random() % points.size()) * points.dimension) + axis] / 2;
    };
    double& side = (random() % 2 == 0 ? box.low : box.high).at(axis);
    const double was = std::exchange(side, any() + any());
    const double width = box.high.at(axis) - box.low.at(axis);
    side = width > 0 && random() % 4 != 0 ? side : was;
    if (random() % 8 == 0) {
      box.high.at(axis) = std::nextafter(box.low.at(axis), HUGE_VAL);
    }
  }
  return box;
}

TEST_CASE("degenerate sites, boxes and weights give the cells that fractions give",
          "[voronoi][backend]") {
  const bool checks = subject::current().kind() == backend_kind::cpu;
  for (std::uint64_t seed = 0; seed < (subject::current().brief() ? 12 : 500); ++seed) {
    std::mt19937_64 random{seed};
    const int space = 2 + static_cast<int>(seed % 2);
    point_buffer points = degenerate_points(random, space);
    points.values_as<double>().resize(std::min<std::size_t>(points.size(), 14) * space);
    const std::vector<double> weights =
        degenerate_weights(random, seed % 3 == 0 ? points.size() : 0);
    CAPTURE(seed, doubles_of(points), weights);
    const voronoi_diagram cells =
        tested_cells(points, awkward_box(random, points, tested_cells(points).box), weights);
    if (checks) {
      check_cells(points, cells, weights);
    }
  }
}

TEST_CASE("a flat cell does not part the two that meet there", "[voronoi][backend]") {
  for (const int space : {2, 3}) {
    const std::vector<point3<double>> line{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
    const voronoi_diagram cells =
        tested_cells(first_axes(any_host_points{line}, space), clip_box{{0, 0, 0}, {3, 1, 1}},
                     std::vector{0.0, -2.0, -2.0, 0.0});
    CHECK(cells.sizes == std::vector{1.5, 0.0, 0.0, 1.5});
    CHECK(std::ranges::max(cells.neighbours) == 3);
    CHECK(std::ranges::count(cells.neighbours, 1) + std::ranges::count(cells.neighbours, 2) == 0);
  }
}

TEST_CASE("sites in a frame, and wide ones, have the cells of the points that they mean",
          "[voronoi][backend]") {
  std::mt19937_64 random{6};
  std::vector<point3<std::int64_t>> stored(20);
  const auto small = [&] { return static_cast<std::int64_t>(random() % 9) - 4; };
  std::ranges::generate(
      stored, [&] { return point3{small(), small() * (std::int64_t{1} << 40), small()}; });
  const auto points =
      framed(stored, {.scale = {-0.75, 0x1p-40, 2}, .offset = {1e6, 0, 0.5}, .twos = -3});
  cpu host;
  for (const int space : {2, 3}) {
    const point_buffer meant = points_of(nearest_doubles(host, first_axes(points, space)), space);
    check_cells(meant, tested_cells(first_axes(points, space)));
    check_cells(meant, tested_cells(detail::as_wide(host, std::array{meant.view()})));
  }
}

TEST_CASE("the rings of a solid cell turn counter-clockwise from outside", "[voronoi]") {
  const voronoi_diagram cells = tested_cells(shape_points("uniform", 3, 60));
  const auto at = [](const double* p) { return point3{p[0], p[1], p[2]}; };
  for (std::size_t site = 0; site < cells.size(); ++site) {
    for (std::size_t f = cells.offsets[site]; f < cells.offsets[site + 1]; ++f) {
      const auto corner = [&](int k) {
        return at(&cells.vertices[std::size_t{3} * cells.ring(cells.rings[f])[k]]);
      };
      REQUIRE(orient3d(corner(0), corner(1), corner(2), at(&cells.centroids[3 * site])) ==
              (cells.rings[f] < 0 ? sign::positive : sign::negative));
    }
  }
}

TEST_CASE("a clip takes what lies outside all its polygons", "[voronoi][executor]") {
  const std::vector<point2<double>> points{{1, 1}, {3, 1}, {1, 3}, {3, 3}, {9, 9}};
  const voronoi_diagram cells = tested_cells(points, clip_box{{0, 0}, {10, 10}});
  // A square with a hole, and a triangle that overlaps it.
  const polygon_set clip{{{0, 0},
                          {0, 3},
                          {3, 3},
                          {3, 0},
                          {0.5, 0.5},
                          {1, 0.5},
                          {1, 1},
                          {0.5, 1},
                          {2, 0},
                          {4, 0},
                          {2, 2}},
                         {0, 4, 8, 11},
                         {0, 2, 3}};
  cpu host;
  const cell_map map = cell_polygons(host, cells, &clip);
  CHECK(map.sizes == std::vector{3.75, 2.5, 2.0, 1.0, 0.0});
  CHECK(map.regions.offsets == std::vector<std::uint64_t>{0, 1, 2, 3, 4, 4});
  CHECK(map.regions.polygon_offsets[1] == 2);
  CHECK(std::vector(&map.neighbours[map.offsets[3]], &map.neighbours[map.offsets[3]] + 3) ==
        std::vector{-1, 1, 2});
  CHECK(std::vector(&map.face_sizes[map.offsets[3]], &map.face_sizes[map.offsets[3]] + 3) ==
        std::vector{2.0, 1.0, 1.0});
  CHECK(map.centroids[6] == 2.5);
  CHECK(std::isnan(map.centroids[8]));
}

/// Its polygons must be those that its own triangles dissolve to, and so valid.
void check_region(const region_map& map, std::size_t k, double area, double error) {
  cpu host;
  const auto first =
      map.ring_offsets.begin() + static_cast<std::ptrdiff_t>(map.polygon_offsets[map.offsets[k]]);
  std::vector<std::uint64_t> rings(
      first, map.ring_offsets.begin() +
                 static_cast<std::ptrdiff_t>(map.polygon_offsets[map.offsets[k + 1]]) + 1);
  const point_buffer corners =
      gather(host, map.points, std::span{map.indices}.subspan(*first, rings.back() - *first));
  std::ranges::for_each(rings, [&](std::uint64_t& end) { end -= *first; });
  const triangulation mesh =
      fill_polygons(host, corners, rings, std::array{std::size_t{0}, rings.size() - 1}).all;
  const outline parts =
      dissolve(host, corners, mesh, std::vector<std::int32_t>(mesh.simplices.size()));
  REQUIRE(parts.size() == map.offsets[k + 1] - map.offsets[k]);
  REQUIRE(parts.indices.size() == corners.size());
  REQUIRE(std::fabs(std::reduce(parts.sizes.begin(), parts.sizes.end()) - area) <= error);
}

TEST_CASE("rounded cells neither cross nor leave gaps", "[voronoi]") {
  cpu host;
  for (int trial = 0; trial < 90; ++trial) {
    const double angle = trial * std::numbers::pi / 180;
    const double origin = std::array{0.0, 6.5e6, 1e14}.at(trial % 3);
    std::vector<point2<double>> points;
    for (int k = 0; k < 256; ++k) {
      const point2 own{0.1 * (k % 16), 0.1 * (k >> 4)};
      points.push_back({origin + ((own.x * std::cos(angle)) - (own.y * std::sin(angle))),
                        origin + ((own.x * std::sin(angle)) + (own.y * std::cos(angle)))});
      points.insert(points.end(), trial % 2 == 1 && k % (1 + trial) == 0 ? 1 : 0,
                    {std::nextafter(points.back().x, 0), points.back().y});
    }
    CAPTURE(trial);
    const voronoi_diagram cells = tested_cells(points);
    const region_map map = cell_polygons(host, cells).regions;
    std::vector<point2<double>> corners(map.indices.size());
    std::ranges::transform(map.indices, corners.begin(),
                           [&](std::int32_t v) { return map.points[v]; });
    // As one polygon they must have the box's rim, and no other.
    const auto whole = fill_polygons(host, corners, map.ring_offsets,
                                     std::array{std::size_t{0}, map.ring_offsets.size() - 1});
    for (const std::int32_t v : whole.all.hull.values) {
      REQUIRE((corners[v].x == cells.box.low[0] || corners[v].x == cells.box.high[0] ||
               corners[v].y == cells.box.low[1] || corners[v].y == cells.box.high[1]));
    }
    for (std::size_t site = 0; site < points.size(); ++site) {
      check_region(map, site, cells.sizes[site], 0x1p-50 * (origin + 1));
    }
  }
}

}  // namespace
}  // namespace taut::testing
