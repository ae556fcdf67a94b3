#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include <taut/geometry/delaunay/detail/delaunay_call.hpp>
#include <taut/geometry/outline.hpp>
#include <taut/geometry/predicates.hpp>

#include "support/cgal_regions.hpp"
#include "support/checks.hpp"
#include "support/mesh_inputs.hpp"
#include "support/on_subject.hpp"

namespace taut::testing {
namespace {

using segment_vector = std::vector<index_pair>;
using plane_points = std::vector<point2<double>>;
using offset_vector = std::vector<std::uint64_t>;

/// `in_rounds` as if there were many points and segments, and no polygon were small.
triangulation_groups tested_walls(detail::delaunay_call asked, bool in_rounds) {
  asked.tuning = detail::gpu_delaunay_tuning(2);
  asked.tuning.serial_segments = asked.tuning.swept_points = in_rounds ? 0 : 1024;
  asked.tuning.star_vertices = in_rounds ? 100 : ~0U;
  asked.tuning.open_percent = 100;
  return on_subject([&](any_executor on) { return detail::perform<memory_space::host>(on, asked); },
                    asked);
}

triangulation tested_constrained(const any_host_points& points, const segment_vector& segments,
                                 bool in_rounds) {
  return tested_walls(
             {.points = points,
              .groups = {},
              .tuning = {},
              .constraints = {detail::constraint_list::by::pairs, any_host_segments{segments}}},
             in_rounds)
      .all;
}

triangulation_groups tested_fill(const plane_points& points, const offset_vector& rings,
                                 const offset_vector& polygons, bool in_rounds = false) {
  return tested_walls(
      {.points = any_host_points{points},
       .groups = {detail::grouping::by::offsets, any_host_integers{polygons}},
       .tuning = {},
       .constraints = {detail::constraint_list::by::rings, any_host_integers{rings}}},
      in_rounds);
}

constrained_set constrained_set_of(const triangulation& mesh) {
  constrained_set found;
  for (std::size_t e = 0; mesh.dimension == 2 && e < mesh.simplices.values.size(); ++e) {
    const auto [from, to] =
        std::minmax(mesh.simplices[e / 3][(e + 1) % 3], mesh.simplices[e / 3][(e + 2) % 3]);
    found.walls.insert(found.walls.end(), (mesh.walls[e / 3] >> (e % 3)) % 2, {from, to});
  }
  std::ranges::sort(found.walls);
  found.triangles = mesh.dimension == 2 ? set_of(mesh.simplices, 2) : simplex_set{};
  return found;
}

plane_points plane_points_of(const point_buffer& points) {
  const auto* const first = reinterpret_cast<const point2<double>*>(doubles_of(points).data());
  return {first, first + points.size()};
}

bool do_cross(const plane_points& at, index_pair a, index_pair b) {
  return intersect_segments(at[a[0]], at[a[1]], at[b[0]], at[b[1]]) == segment_relation::crossing;
}

segment_vector random_segments(std::mt19937_64& random, std::size_t points, std::size_t count) {
  segment_vector segments(count);
  for (index_pair& ends : segments) {
    ends = {static_cast<std::int32_t>(random() % points),
            static_cast<std::int32_t>(random() % points)};
  }
  return segments;
}

/// Those that cross no earlier one that was kept.
segment_vector uncrossed(const plane_points& at, const segment_vector& segments) {
  segment_vector kept;
  for (const index_pair own : segments) {
    if (std::ranges::none_of(kept, [&](index_pair other) { return do_cross(at, own, other); })) {
      kept.push_back(own);
    }
  }
  return kept;
}

/// Or else it must be refused, with a pair that crosses.
void check_constrained(const point_buffer& points, const segment_vector& segments, bool in_rounds) {
  const auto want = cgal_constrained(doubles_of(points), segments);
  try {
    const triangulation mesh = tested_constrained(points, segments, in_rounds);
    REQUIRE((want == constrained_set_of(mesh)));
    cpu host;
    REQUIRE(mesh == delaunay(host, points, segments));
  } catch (const crossing_segments& pair) {
    REQUIRE(!want);
    REQUIRE(pair.first < pair.second);
    REQUIRE(do_cross(plane_points_of(points), segments[pair.first], segments[pair.second]));
  }
}

TEST_CASE("a segment becomes edges, whatever it repeats or runs through",
          "[constrained][executor]") {
  const plane_points points{{0, 0}, {4, 0}, {2, 1}, {2, -1}, {8, 0}, {6, 1}, {6, -1}, {0, 0}};
  const segment_vector segments{{4, 7}, {0, 1}, {2, 2}, {0, 7}, {1, 0}};
  in_each_memory([&](auto& on, auto place, auto fetch) {
    const triangulation mesh = fetch(delaunay(on, place(points), place(segments)));
    CHECK(constrained_set_of(mesh).walls == segment_vector{{0, 1}, {0, 1}, {1, 4}, {1, 4}});
    CHECK_THROWS_WITH(delaunay(on, place(points), place(segment_vector{{2, 5}, {0, 4}, {5, 6}})),
                      "delaunay: segments 1 and 2 cross");
    CHECK(rejected_index([&] {
            return delaunay(on, place(points), place(segment_vector{{0, 1}, {8, 0}}));
          }) == 1);
    CHECK_THROWS_WITH(delaunay(on, place(points), place(std::vector{1, 2, 3})),
                      contains("has two"));
    CHECK_THROWS_WITH(delaunay(on, place(std::vector<point3<double>>(2)), place(segments)),
                      contains("2D"));
    CHECK(fetch(delaunay(on, place(plane_points{}), place(segment_vector{}))).dimension == -1);
  });
}

TEST_CASE("segments among every shape are as CGAL has them", "[constrained][backend]") {
  std::mt19937_64 random{5};
  for (const std::string name : mesh_shapes) {
    CAPTURE(name);
    const point_buffer points = shape_points(name, 2, 1000);
    const segment_vector segments =
        uncrossed(plane_points_of(points), random_segments(random, points.size(), 1500));
    check_constrained(points, segments, false);
    check_constrained(points, segments, true);
  }
}

TEST_CASE("segments among degenerate points are as CGAL has them", "[constrained][backend]") {
  for (std::uint64_t seed = 0; seed < (subject::current().brief() ? 20 : 3000); ++seed) {
    std::mt19937_64 random{seed};
    const point_buffer points = degenerate_points(random, 2);
    const segment_vector any = random_segments(random, points.size(), 1 + (random() % 40));
    CAPTURE(seed);
    check_constrained(points, seed % 4 < 2 ? uncrossed(plane_points_of(points), any) : any,
                      seed % 2 == 0);
  }
}

TEST_CASE("points in a frame take segments as the points that they mean",
          "[constrained][executor]") {
  std::mt19937_64 random{3};
  std::vector<point2<std::int32_t>> stored(300);
  std::ranges::generate(stored, [&] {
    return point2{static_cast<std::int32_t>(random() % 40),
                  static_cast<std::int32_t>(random() % 40)};
  });
  for (const double stretch : {-3.0, 0x1p100}) {
    const coordinate_frame frame{.scale = {stretch, 0.5, 1}};
    cpu host;
    const point_buffer meant = points_of(nearest_doubles(host, framed(stored, frame)), 2);
    const segment_vector segments =
        uncrossed(plane_points_of(meant), random_segments(random, 300, 200));
    in_each_memory([&](auto& on, auto place, auto fetch) {
      const auto own = place(stored);
      CHECK((constrained_set_of(fetch(delaunay(on, framed(own, frame), place(segments)))) ==
             cgal_constrained(doubles_of(meant), segments)));
    });
  }
}

double area_of(const plane_points& points, const triangulation_groups& found, std::size_t polygon) {
  double twice = 0;
  for (std::size_t t = found.offsets[polygon]; t < found.offsets[polygon + 1]; ++t) {
    const auto corners = found.all.simplices[t];
    twice += orientation_determinant(points[corners[0]], points[corners[1]], points[corners[2]]);
  }
  return twice / 2;
}

TEST_CASE("polygons are filled by the even-odd rule", "[constrained][backend]") {
  const plane_points points{{0, 0}, {0, 8}, {8, 8}, {8, 0}, {0, 0},  // Closed, and clockwise.
                            {4, 0}, {6, 4}, {2, 4},                  // A hole that touches it,
                            {4, 1}, {5, 3}, {3, 3},                  // with an island.
                            {1, 1}, {2, 2}, {3, 3},                  // No area.
                            {0, 0}, {2, 0}, {2, 2}, {0, 2},          // Two that share an edge.
                            {2, 0}, {4, 0}, {4, 2}, {2, 2}};
  const offset_vector rings{0, 5, 8, 11, 11, 14, 18, 22};
  for (const bool in_rounds : {false, true}) {
    const triangulation_groups found = tested_fill(points, rings, {0, 3, 3, 5, 7}, in_rounds);
    CHECK(found.dimensions == std::vector{2, -1, -1, 2});
    CHECK(area_of(points, found, 0) == 64 - 8 + 2);
    CHECK(area_of(points, found, 3) == 8);
    CHECK(found.all.hull.size() == 5 + 3 + 3 + 6);
  }
  CHECK(tested_fill({}, {}, {}).size() == 0);
  CHECK_THROWS_WITH(tested_fill(points, rings, {0, 8}), contains("offset 1 is 8"));
  CHECK_THROWS_WITH(
      tested_fill({{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 1}, {1, 0}, {0, 1}}, {0, 3, 7}, {0, 1, 2}),
      "delaunay: segments 3 and 5 cross");
}

TEST_CASE("many star-shaped polygons are filled as CGAL fills each", "[constrained][backend]") {
  std::mt19937_64 random{9};
  plane_points points;
  offset_vector rings{0};
  offset_vector polygons{0};
  for (int p = 0; p < 200; ++p) {
    const int corners = p == 7 ? 1500 : 3 + p;
    for (int k = 0; k < corners; ++k) {
      const double radius = 1 + static_cast<double>(random() % 5);
      const double angle = 2 * std::numbers::pi * k / corners;
      points.push_back({radius * std::cos(angle), radius * std::sin(angle)});
    }
    rings.push_back(points.size());
    polygons.push_back(p + 1);
  }
  const triangulation_groups found = tested_fill(points, rings, polygons);
  for (std::size_t p = 0; p < found.size(); ++p) {
    index_rows own{{}, 3};
    for (std::size_t k = 3 * found.offsets[p]; k < 3 * found.offsets[p + 1]; ++k) {
      own.values.push_back(found.all.simplices.values[k] - static_cast<std::int32_t>(rings[p]));
    }
    REQUIRE((set_of(own, 2) == cgal_polygon({&points[rings[p]].x, 2 * (rings[p + 1] - rings[p])})));
  }
}

/// A few rings on a lattice. Many touch or cross, and many do not.
void add_random_polygon(std::mt19937_64& random, plane_points& points, offset_vector& rings) {
  const auto below = [&](std::uint64_t end) { return static_cast<double>(random() % end); };
  const double step = std::array{1.0, 0.1, 0x1p-1070, 0x1p1000}.at(random() % 4);
  for (std::uint64_t left = 1 + (random() % 4), reach = 40; left > 0;
       --left, reach = 3 + (random() % 6)) {
    const point2 middle{below(20), below(20)};
    const double corners = 3 + below(reach);
    const double way = random() % 2 == 0 ? 1 : -1;
    for (int k = 0; k < corners; ++k) {
      const double radius = (static_cast<double>(reach) + (2 * below(reach))) / 3;
      const double angle = way * 2 * std::numbers::pi * k / corners;
      points.insert(points.end(), random() % 20 == 0 ? 2 : 1,
                    {step * std::round(middle.x + (radius * std::cos(angle))),
                     step * std::round(middle.y + (radius * std::sin(angle)))});
    }
    points.insert(points.end(), random() % 2, points[rings.back()]);
    rings.push_back(points.size());
  }
}

TEST_CASE("a sweep fills a polygon as walls do, and leaves them the rest",
          "[constrained][backend]") {
  std::mt19937_64 random{13};
  plane_points points;
  offset_vector rings{0};
  offset_vector polygons{0};
  for (int trial = 0; trial < (subject::current().brief() ? 20 : 3000); ++trial) {
    plane_points own;
    offset_vector ends{0};
    add_random_polygon(random, own, ends);
    CAPTURE(trial);
    try {
      std::ignore = tested_fill(own, ends, {0, ends.size() - 1}, true);
    } catch (const crossing_segments&) {
      REQUIRE_THROWS_AS(tested_fill(own, ends, {0, ends.size() - 1}), crossing_segments);
      continue;
    }
    std::transform(ends.begin() + 1, ends.end(), std::back_inserter(rings),
                   [&](std::uint64_t end) { return points.size() + end; });
    points.insert(points.end(), own.begin(), own.end());
    polygons.push_back(rings.size() - 1);
  }
  const triangulation_groups swept = tested_fill(points, rings, polygons);
  const triangulation_groups walled = tested_fill(points, rings, polygons, true);
  CHECK((swept.all.simplices != walled.all.simplices));
  CHECK((constrained_set_of(swept.all) == constrained_set_of(walled.all)));
  CHECK((swept.all.vertex_of == walled.all.vertex_of && swept.offsets == walled.offsets &&
         swept.dimensions == walled.dimensions && swept.all.hull.size() == walled.all.hull.size()));
  cpu host;
  CHECK((swept == fill_polygons(host, points, rings, polygons)));
  CHECK(dissolve(host, points, swept.all, std::vector<std::int32_t>(swept.all.simplices.size()))
            .indices.size() == swept.all.hull.size());
}

/// The paths must join their segments' ends, cross nowhere, and stray at most so far.
void check_split(plane_points points, const segment_vector& segments, long double reach) {
  cpu host;
  cpu alone{1};
  const segment_paths paths = split_crossings(host, points, segments);
  REQUIRE(paths == split_crossings(alone, points, segments));
  points.insert(points.end(), paths.crossings.begin(), paths.crossings.end());
  segment_vector pieces;
  long double strayed = 0;
  for (std::size_t s = 0; s < segments.size(); ++s) {
    const auto at = [&](std::int32_t row) {
      return point2<long double>{points[row].x, points[row].y};
    };
    const auto [from, to] = segments[s];
    REQUIRE(points[paths.indices[paths.offsets[s]]] == points[from]);
    REQUIRE(points[paths.indices[paths.offsets[s + 1] - 1]] == points[to]);
    for (std::size_t k = paths.offsets[s] + 1; k < paths.offsets[s + 1]; ++k) {
      pieces.push_back({paths.indices[k - 1], paths.indices[k]});
      const auto step = [&](std::int32_t row) {
        return point2{at(row).x - at(from).x, at(row).y - at(from).y};
      };
      strayed = std::max(strayed, std::fabs(detail::cross(step(to), step(paths.indices[k]))) /
                                      std::hypot(step(to).x, step(to).y));
    }
  }
  REQUIRE(strayed <= reach);
  REQUIRE(cgal_constrained({&points[0].x, 2 * points.size()}, pieces).has_value());
}

TEST_CASE("a crossing is the nearest double, and is added once", "[constrained]") {
  cpu host;
  const plane_points points{{0, 0}, {1, 1}, {0, 1}, {0.5, 0}, {1, 1}};
  const segment_paths paths =
      split_crossings(host, points, segment_vector{{0, 1}, {2, 3}, {4, 0}, {3, 3}});
  CHECK(paths.crossings == plane_points{{1.0 / 3, 1.0 / 3}});
  CHECK(paths.offsets == offset_vector{0, 3, 6, 9, 10});
  CHECK(paths.indices == std::vector{0, 5, 1, 2, 5, 3, 1, 5, 0, 3});

  const plane_points bows{{0, 0}, {2, 2}, {2, 0}, {0, 2}, {0, 1}, {3, 1}, {3, 2}};
  const segment_paths rings =
      split_crossings(host, bows, offset_vector{0, 4, 7}, offset_vector{0, 1, 2});
  CHECK(rings.crossings == plane_points{{1, 1}});
  CHECK(rings.indices == std::vector{0, 7, 1, 2, 7, 3, 4, 5, 6});
  CHECK_THROWS_WITH(split_crossings(host, std::vector<point3<double>>(2), segment_vector{{0, 1}}),
                    Catch::StartsWith("split_crossings: "));
}

TEST_CASE("splitting ends, and bends no segment by more than some roundings", "[constrained]") {
  std::mt19937_64 random{11};
  const auto unit = [&] { return static_cast<double>(random() >> 11) * 0x1p-53; };
  for (const double origin : {0.0, 1.0, 6.5e6}) {
    CAPTURE(origin);
    const double ulp = 0x1p-52 * (origin + 2);
    plane_points spokes;   // All pass within roundings of one point.
    plane_points grazing;  // All lie within roundings of one line.
    plane_points crowded;  // Among a few doubles.
    segment_vector pairs;
    for (int k = 0; k < 60; ++k) {
      const double angle = unit() * 3;
      for (const double way : {-1.0, 1.0}) {
        const double along = (way * unit()) + way;
        spokes.push_back(
            {origin + 0.3 + (way * std::cos(angle)), origin + 0.7 + (way * std::sin(angle))});
        grazing.push_back({origin + along, origin + (along / 3) + (ulp * 4 * unit())});
        crowded.push_back({origin + 1 + (ulp * 12 * unit()), origin + 1 + (ulp * 12 * unit())});
      }
      pairs.push_back({2 * k, (2 * k) + 1});
    }
    for (const plane_points& points : {spokes, grazing, crowded}) {
      check_split(points, pairs, 32 * ulp);
    }
  }
  for (const std::string name : mesh_shapes) {
    CAPTURE(name);
    const point_buffer points = shape_points(name, 2, 150);
    const auto [low, high] = std::ranges::minmax(doubles_of(points));
    check_split(plane_points_of(points), random_segments(random, points.size(), 100),
                0x1p-47 * std::max(high, -low));
  }
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const point_buffer points = degenerate_points(random, 2);
    const auto [low, high] = std::ranges::minmax(doubles_of(points));
    check_split(plane_points_of(points), random_segments(random, points.size(), 25),
                (0x1p-47 * std::max(high, -low)) + 0x1p-1069);
  }
}

}  // namespace
}  // namespace taut::testing
