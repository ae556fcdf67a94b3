#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <taut/geometry/delaunay/detail/delaunay_call.hpp>
#include <taut/geometry/predicates.hpp>
#include <taut/geometry/predicates/detail/power_call.hpp>

#include "support/cgal_regions.hpp"
#include "support/checks.hpp"
#include "support/mesh_inputs.hpp"
#include "support/on_subject.hpp"

namespace taut::testing {
namespace {

triangulation tested_weighted(const point_buffer& points, const std::vector<double>& weights,
                              bool cramped) {
  const detail::delaunay_call asked{
      .points = points.view(),
      .groups = {},
      .tuning = cramped ? cramped_tuning(3) : detail::gpu_delaunay_tuning(3),
      .weights = weights};
  return on_subject([&](any_executor on) { return detail::perform<memory_space::host>(on, asked); },
                    asked)
      .all;
}

void check_weighted(const point_buffer& points, const std::vector<double>& weights, bool cramped) {
  const triangulation mesh = tested_weighted(points, weights, cramped);
  cpu host;
  REQUIRE(mesh == weighted_delaunay(host, points, weights));
  if (mesh.dimension == points.dimension) {
    REQUIRE((set_of(mesh.simplices, points.dimension) ==
             cgal_regular(doubles_of(points), weights, points.dimension)));
  }
  std::set<std::int32_t> vertices(mesh.vertex_of.begin(), mesh.vertex_of.end());
  vertices.erase(-1);
  REQUIRE(vertices == std::set(mesh.simplices.values.begin(), mesh.simplices.values.end()));
}

TEST_CASE("the power test is exact, and is incircle or insphere for equal weights", "[weighted]") {
  const point2<double> a{0, 0};
  const point2<double> b{2, 0};
  const point2<double> c{0, 2};
  CHECK(power_test(a, b, c, {2, 2}, 7, 7, 7, 7) == sign::zero);
  CHECK(power_test(a, b, c, {2, 2}, 0, 0, 0, 5e-324) == sign::positive);
  CHECK(power_test(a, c, b, {2, 2}, 0, 0, 0, 5e-324) == sign::negative);
  CHECK(power_test(a, b, c, {1, 1}, 1e300, 2, 2, 0) == sign::zero);
  CHECK(power_test(a, b, c, {0.5, 0.5}, 1, 2, 3, 0.25) == sign::zero);
  CHECK(power_test.filter(a, b, c, {0.5, 0.5}, 1, 2, 3, 0.25) == filter_sign::uncertain);
  CHECK(power_test.filter(a, b, c, {0.5, 0.5}, 1, 2, 3, 0.26) == filter_sign::positive);
  const point3<double> p[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {0.25, 0.5, 0.75}};
  for (const double more : {-0x1p-51, 0.0, 0x1p-51}) {
    CHECK(power_test(p[0], p[1], p[2], p[3], p[4], 4, 8, 2, 1, 0.75 + more) ==
          detail::sign_of(more));
  }
}

TEST_CASE("a batch of power tests has the single calls' signs", "[weighted][executor]") {
  std::mt19937_64 random{3};
  for (const int space : {2, 3}) {
    const point_buffer points = shape_points("decimal-grid", space, 27);
    const std::vector<double> w = degenerate_weights(random, points.size());
    std::vector<std::uint64_t> rows(std::size_t{2000} * (space + 2));
    std::ranges::generate(rows, [&] { return random() % points.size(); });
    const auto* const p = reinterpret_cast<const point2<double>*>(doubles_of(points).data());
    const auto* const q = reinterpret_cast<const point3<double>*>(p);
    std::vector<sign> want;
    for (const std::uint64_t* r = rows.data(); r != rows.data() + rows.size(); r += space + 2) {
      want.push_back(space == 2 ? power_test(p[r[0]], p[r[1]], p[r[2]], p[r[3]], w[r[0]], w[r[1]],
                                             w[r[2]], w[r[3]])
                                : power_test(q[r[0]], q[r[1]], q[r[2]], q[r[3]], q[r[4]], w[r[0]],
                                             w[r[1]], w[r[2]], w[r[3]], w[r[4]]));
    }
    const detail::power_call asked{points.view(), w, any_host_integers{rows}};
    CHECK((on_subject([&](any_executor on) { return power_test.indexed(on, points, w, rows); },
                      asked) == want));
    cpu host;
    rows[7] = 27;
    CHECK(rejected_index([&] { return power_test.indexed(host, points, w, rows); }) == 1);
    CHECK_THROWS_WITH(power_test.indexed(host, framed(points.view(), {.twos = 1}), w, rows),
                      contains("no frame"));
  }
}

TEST_CASE("light points and lighter repeats are hidden", "[weighted][executor]") {
  const std::vector<point2<double>> points{{0, 0}, {4, 0}, {0, 4}, {1, 1}, {4, 0}, {0, 4}, {2, 0}};
  in_each_memory([&](auto& on, auto place, auto fetch) {
    const auto weights = place(std::vector<double>{0, 0, 0, -9, 1, -0.0, -5});
    const triangulation mesh = fetch(weighted_delaunay(on, place(points), weights));
    CHECK(mesh.vertex_of == std::vector{0, -1, 2, -1, 4, 2, -1});
    CHECK(set_of(mesh.simplices, 2) == simplex_set{{0, 4, 2, -1}});
    const auto line = place(std::vector<point2<float>>{{0, 0}, {1, 1}, {2, 2}});
    const auto middle_is_light = place(std::vector<double>{0, -3, 0});
    CHECK(fetch(weighted_delaunay(on, line, middle_is_light)).simplices.values ==
          std::vector{0, 2});
    CHECK_THROWS_WITH(weighted_delaunay(on, line, weights), contains("7 weights"));
    const auto bad = place(std::vector<double>{0, NAN, 0});
    CHECK(rejected_index([&] { return weighted_delaunay(on, line, bad); }) == 1);
  });
}

TEST_CASE("every shape with weights is as CGAL has it", "[weighted][backend]") {
  std::mt19937_64 random{4};
  for (const int space : {2, 3}) {
    for (const std::string name : mesh_shapes) {
      CAPTURE(name, space);
      const point_buffer points = shape_points(name, space, 600);
      const double step = doubles_of(points)[0] - doubles_of(points)[space];
      std::vector<double> weights(points.size());
      for (const double share : {0.0, 0x1p-12, 0x1p-5}) {
        std::ranges::generate(
            weights, [&] { return step * step * share * static_cast<double>(random() % 8); });
        check_weighted(points, weights, share == 0x1p-12);
      }
    }
  }
}

TEST_CASE("degenerate points with weights are as CGAL has them", "[weighted][backend]") {
  for (std::uint64_t seed = 0; seed < (subject::current().brief() ? 20 : 1500); ++seed) {
    std::mt19937_64 random{seed};
    const point_buffer points = degenerate_points(random, 2 + static_cast<int>(seed % 2));
    CAPTURE(seed);
    check_weighted(points, degenerate_weights(random, points.size()), seed % 4 < 2);
  }
}

TEST_CASE("weights count in the units that a frame gives", "[weighted][executor]") {
  std::mt19937_64 random{8};
  std::vector<point3<std::int64_t>> stored(200);
  const auto small = [&] { return static_cast<std::int64_t>(random() % 9); };
  std::ranges::generate(stored, [&] { return point3{small(), small(), small()}; });
  const std::vector<double> weights = degenerate_weights(random, stored.size());
  const coordinate_frame frame{.scale = {0.75, -0.5, 2}, .offset = {100, 0, 0}};
  cpu host;
  for (const int space : {2, 3}) {
    const auto want = cgal_regular(nearest_doubles(host, first_axes(framed(stored, frame), space)),
                                   weights, space);
    in_each_memory([&](auto& on, auto place, auto fetch) {
      const auto own = place(stored);
      const auto heavy = place(weights);
      CHECK(
          (set_of(
               fetch(weighted_delaunay(on, first_axes(framed(own, frame), space), heavy)).simplices,
               space) == want));
    });
  }
}

}  // namespace
}  // namespace taut::testing
