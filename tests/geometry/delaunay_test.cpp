#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/delaunay/detail/delaunay_call.hpp>
#include <taut/geometry/delaunay/detail/graph_call.hpp>
#include <taut/geometry/kit/generate.hpp>
#include <taut/geometry/kit/verify_delaunay.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/point_buffer.hpp>
#include <taut/geometry/predicates.hpp>

#include "support/catch.hpp"
#include "support/cgal_delaunay.hpp"
#include "support/checks.hpp"
#include "support/fibers.hpp"
#include "support/mesh_inputs.hpp"
#include "support/on_subject.hpp"

namespace taut::testing {
namespace {

using detail::delaunay_call;
using detail::delaunay_tuning;

/// By the public call; or if `cramped`, by the Call behind it.
triangulation_groups tested_meshes(const any_host_points& points,
                                   const std::vector<std::int64_t>& offsets, bool cramped) {
  const delaunay_call asked{
      points,
      {detail::grouping::by::offsets, any_host_integers{offsets}},
      cramped ? cramped_tuning(points.dimension) : detail::gpu_delaunay_tuning(points.dimension)};
  return on_subject(
      [&](any_executor on) {
        return cramped ? detail::perform<memory_space::host>(on, asked)
                       : delaunay_groups(on, points, offsets);
      },
      asked);
}

triangulation tested_mesh(const any_host_points& points, bool cramped = false) {
  return tested_meshes(points, {0, static_cast<std::int64_t>(points.size)}, cramped).all;
}

void check_like_cgal(const point_buffer& points, const triangulation& mesh) {
  const bool same = set_of(mesh.simplices, points.dimension) ==
                    cgal_simplices(doubles_of(points), points.dimension);
  REQUIRE(same);
  if (mesh.dimension == points.dimension) {
    REQUIRE(objection_to(mesh, doubles_of(points), points.dimension).empty());
  }
}

/// Each group must be as CGAL has it, and just as it is alone on the CPU.
void check_degenerate_groups(std::uint64_t seed, int count) {
  std::mt19937_64 random{seed};
  const int space = 2 + static_cast<int>(seed % 2);
  std::vector<point_buffer> groups;
  std::vector<double> all;
  std::vector<std::int64_t> offsets{0};
  for (int g = 0; g < count; ++g) {
    groups.push_back(g == 3 ? points_of({}, space) : degenerate_points(random, space));
    std::ranges::copy(doubles_of(groups.back()), std::back_inserter(all));
    offsets.push_back(std::ssize(all) / space);
  }
  const triangulation_groups found =
      tested_meshes(points_of(all, space), offsets, seed / 2 % 2 == 1);
  cpu host{1};
  for (int g = 0; g < count; ++g) {
    CAPTURE(seed, g, doubles_of(groups[g]));
    const triangulation alone = delaunay(host, groups[g]);
    check_like_cgal(groups[g], alone);
    REQUIRE(found.dimensions[g] == alone.dimension);
    REQUIRE(found.offsets[g + 1] - found.offsets[g] == alone.simplices.size());
    const auto holds = [&](const index_rows& whole, const index_rows& own, std::int64_t first) {
      bool same = true;
      for (std::size_t k = 0; k < own.size() * whole.width; ++k) {
        const std::int32_t want =
            std::cmp_less(k % whole.width, own.width) ? own[k / whole.width][k % whole.width] : -1;
        same = same &&
               whole.values[(found.offsets[g] * whole.width) + k] == (want < 0 ? -1 : want + first);
      }
      return same;
    };
    REQUIRE(holds(found.all.simplices, alone.simplices, offsets[g]));
    REQUIRE(
        holds(found.all.neighbours, alone.neighbours, static_cast<std::int64_t>(found.offsets[g])));
  }
}

TEST_CASE("a square and its centre give four triangles", "[delaunay][backend]") {
  const std::vector<point2<float>> points{{0, 0}, {2, 0}, {2, 2}, {0, 2}, {1, 1}, {2, -0.0F}};
  const triangulation mesh = tested_mesh(points);
  CHECK(mesh.dimension == 2);
  CHECK(set_of(mesh.simplices, 2) ==
        simplex_set{{0, 1, 4, -1}, {0, 4, 3, -1}, {1, 2, 4, -1}, {2, 3, 4, -1}});
  CHECK(std::ranges::count(mesh.neighbours.values, -1) == 4);
  CHECK(mesh.hull.size() == 4);
  CHECK(mesh.vertex_of == std::vector{0, 1, 2, 3, 4, 1});
  CHECK(tested_mesh(std::vector<point3<double>>{}) == triangulation{});
}

TEST_CASE("every shape is triangulated as CGAL does it, in one order", "[delaunay][backend]") {
  cpu host{1};
  for (const int space : {2, 3}) {
    for (const std::string name : mesh_shapes) {
      CAPTURE(name, space);
      const point_buffer points = shape_points(name, space, space == 2 ? 5000 : 1500);
      const triangulation mesh = tested_mesh(points);
      check_like_cgal(points, mesh);
      REQUIRE(mesh == delaunay(host, points));
      const point_buffer fewer = shape_points(name, space, 400);
      REQUIRE(tested_mesh(fewer, true) == delaunay(host, fewer));
    }
  }
}

/// Of whatever stars can be proved, however few.
triangulation tested_stars(const point_buffer& points) {
  delaunay_call asked{points.view(), {}, detail::gpu_delaunay_tuning(2)};
  asked.tuning.star_vertices = 1;
  asked.tuning.open_percent = 100;
  const auto by_call = [&](any_executor on) {
    return detail::perform<memory_space::host>(on, asked);
  };
  return on_subject(by_call, asked).all;
}

TEST_CASE("stars give the mesh that insertion does", "[delaunay][backend]") {
  cpu host{1};
  for (const std::string name : mesh_shapes) {
    CAPTURE(name);
    const point_buffer points = shape_points(name, 2, 3000);
    REQUIRE(tested_stars(points) == delaunay(host, points));
  }
  // Lattices with gaps, some of whose points are moved by about what floats can see.
  std::mt19937_64 random{5};
  for (int trial = 0; trial < 48; ++trial) {
    const double step = std::array{1.0, 0.1, 0x1p-140, 0x1p140 / 3}.at(trial % 4);
    const double origin = step * std::array{0.0, -20.0, 1e9}.at(trial % 3);
    const auto moved = [&](int k) {
      const double off = random() % 8 == 0 ? std::ldexp(1, -10 - (trial % 24)) : 0;
      return origin + (step * (k + off));
    };
    std::vector<double> coordinates;
    for (int k = 0; k < 1500; ++k) {
      coordinates.push_back(moved(static_cast<int>(random() % (24 + trial))));
      coordinates.push_back(moved(static_cast<int>(random() % 40)));
    }
    CAPTURE(trial);
    const point_buffer points = points_of(coordinates, 2);
    REQUIRE(tested_stars(points) == delaunay(host, points));
  }
}

TEST_CASE("each shape of a million points is triangulated as CGAL does it", "[.][million_meshes]") {
  for (const std::string name : mesh_shapes) {
    for (const int space : {2, 3}) {
      DYNAMIC_SECTION(name << space) {
        const point_buffer points = shape_points(name, space, 1'000'000);
        check_like_cgal(points, tested_mesh(points));
      }
    }
  }
}

TEST_CASE("degenerate groups of any dimension are each as alone", "[delaunay][backend]") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    check_degenerate_groups(seed, 60);
  }
}

TEST_CASE("a hundred thousand degenerate sets are triangulated as CGAL does it", "[.][soak]") {
  for (std::uint64_t seed = 100; seed < 200; ++seed) {
    check_degenerate_groups(seed, 1000);
  }
}

TEST_CASE("points of any exponents, and clusters of any depth, are triangulated",
          "[delaunay][backend]") {
  const std::vector<double> extreme = generate(find_family("extreme"), 90);
  std::vector<double> nested;
  for (int k = 0; k < 360; ++k) {
    nested.push_back(std::ldexp(1 + (k * k % 7), -3 * k));
  }
  for (const int space : {2, 3}) {
    for (const std::vector<double>& coordinates : {extreme, nested}) {
      check_like_cgal(points_of(coordinates, space), tested_mesh(points_of(coordinates, space)));
    }
  }
}

TEST_CASE("segments ascend, and triangles in space face up", "[delaunay][backend]") {
  std::mt19937_64 random{3};
  std::array<int, 3> seen{};
  for (int trial = 0; trial < 400; ++trial) {
    const point_buffer points = degenerate_points(random, 2 + (trial % 2));
    const triangulation mesh = tested_mesh(points);
    for (std::size_t t = 0; t < mesh.simplices.size() && mesh.dimension < points.dimension; ++t) {
      const auto corner = [&](int k) {
        return std::span{doubles_of(points)}.subspan(
            std::size_t{1} * mesh.simplices[t][k] * points.dimension, points.dimension);
      };
      ++seen.at(mesh.dimension);
      if (mesh.dimension == 1) {
        REQUIRE(std::ranges::lexicographical_compare(corner(0), corner(1)));
        REQUIRE(mesh.hull.size() == 2);
      }
      sign facing = mesh.dimension == 2 ? sign::zero : sign::positive;
      for (int axis = 2; facing == sign::zero; --axis) {
        const auto shadow = [&](int k) {
          return point2{corner(k)[(axis + 1) % 3], corner(k)[(axis + 2) % 3]};
        };
        facing = orient2d(shadow(0), shadow(1), shadow(2));
      }
      REQUIRE(facing == sign::positive);
    }
  }
  CHECK(std::ranges::min(seen) > 10);
}

TEST_CASE("every type and frame is triangulated as the points that it means",
          "[delaunay][executor]") {
  cpu host;
  std::mt19937 random{1};
  const auto simplices = [](auto& on, const auto& points) {
    return set_of(detail::on_host(delaunay(on, points)).simplices, 3);
  };
  std::vector<point3<std::int32_t>> stored(300);
  std::ranges::generate(stored, [&] {
    return point3<std::int32_t>{static_cast<int>(random() % 9), static_cast<int>(random() % 9),
                                static_cast<int>(random() % 9)};
  });
  const auto converted = [&]<class T>(auto f, T /*type*/) {
    std::vector<point3<T>> points;
    std::ranges::transform(stored, std::back_inserter(points),
                           [&](auto p) { return point3<T>{f(p.x), f(p.y), f(p.z)}; });
    return points;
  };
  const auto by_cgal = [&](const coordinate_frame& frame) {
    return cgal_simplices(nearest_doubles(host, framed(stored, frame)), 3);
  };
  in_each_memory([&](auto& on, auto place, auto /*fetch*/) {
    const auto kept = place(stored);
    const auto floats = place(converted([](int v) { return static_cast<float>(v); }, float{}));
    const auto far =
        place(converted([](int v) { return (std::int64_t{1} << 62) + v; }, std::int64_t{}));
    const auto wide = place(converted(
        [](int v) { return wide_int<128>{(detail::int128{v} << 100) + 1}; }, wide_int<128>{}));
    for (const coordinate_frame& frame : {coordinate_frame{},
                                          {{3, 4, 5}, {1e6, 0, 0}},
                                          {{-1, 1, -1}},
                                          {{-0.75, 2, 0x1p-70}},
                                          {{1, 0x1p200, 1}}}) {
      CAPTURE(frame.scale);
      const simplex_set want = by_cgal(frame);
      CHECK((simplices(on, framed(kept, frame)) == want));
      CHECK((simplices(on, framed(floats, frame)) == want));
      CHECK((simplices(on, framed(far, frame)) == want));
      CHECK((simplices(on, framed(wide, frame)) == want));
    }
    // No doubles hold these, so the integers' kernels are held against the wide ones.
    const coordinate_frame survey{{0.03, 0.04, 0.05}, {512e3, 6581e3, 0}};
    CHECK((simplices(on, framed(kept, survey)) == simplices(on, framed(wide, survey))));
    CHECK((simplices(on, framed(kept, survey)) != by_cgal({})));
  });
}

TEST_CASE("groups by label are groups by offsets, and bad points are named",
          "[delaunay][executor]") {
  in_each_memory([](auto& on, auto place, auto /*fetch*/) {
    std::vector<point2<double>> points{{0, 0}, {5, 5}, {1, 0}, {6, 5}, {0, 1}, {5, 5}};
    const auto found = detail::on_host(
        delaunay_by_label(on, place(points), place(std::vector{9, -1, 9, -1, 9, -1})));
    CHECK(found.labels == std::vector<std::int64_t>{-1, 9});
    CHECK(found.dimensions == std::vector{1, 2});
    CHECK(set_of(found.all.simplices, 2) == simplex_set{{0, 2, 4, -1}, {1, 3, -1, -1}});
    CHECK(found.all.vertex_of == std::vector{0, 1, 2, 3, 4, 1});
    CHECK(rejected_index(
              [&] { (void)delaunay_groups(on, place(points), place(std::vector{0, 7, 6})); }) == 1);
    points[4].y = points[5].x = std::numeric_limits<double>::infinity();
    CHECK(rejected_index([&] { (void)delaunay(on, place(points)); }) == 4);
  });
}

TEST_CASE("progress rises to 1, and may end the call", "[delaunay][host]") {
  cpu host;
  const point_buffer points = shape_points("uniform", 2, 1000);
  std::vector<double> shares;
  const triangulation mesh =
      delaunay(host, points, {[&](double share) { shares.push_back(share); }});
  CHECK((std::ranges::is_sorted(shares) && shares.size() > 5 && shares.back() == 1));
  CHECK_THROWS_AS(
      delaunay(host, points, {[](double /*share*/) { throw std::logic_error{"stop"}; }}),
      std::logic_error);
  CHECK(delaunay(host, points) == mesh);
}

TEST_CASE("the forecast is a little under a quadratic mesh's size", "[delaunay][host]") {
  cpu host;
  const auto share_forecast = [&](const char* family) {
    const std::vector<double> numbers = generate(find_family(family, 3), 600);
    const std::span points{reinterpret_cast<const point3<double>*>(numbers.data()), 600};
    return static_cast<double>(detail::forecast_tetrahedra(detail::host_of(host), points)) /
           static_cast<double>(delaunay(host, points).simplices.size());
  };
  const double lines = share_forecast("two-lines");
  CHECK((lines > 0.7 && lines < 0.9));
  CHECK(share_forecast("curve") < 1);
  CHECK(share_forecast("uniform") < 1);
}

TEST_CASE("more points than can be numbered are refused", "[delaunay]") {
  cpu host;
  const double zero = 0;
  CHECK_THROWS_WITH(delaunay(host, point2_view{&zero, &zero, std::size_t{1} << 31, 0}),
                    Catch::StartsWith("delaunay: there are 2147483648 points"));
}

TEST_CASE("a quadratic mesh that cannot be numbered is refused before it has grown",
          "[delaunay][executor]") {
  const point_buffer points = points_of(generate(find_family("two-lines", 3), 1 << 17), 3);
  double done = 0;
  cpu host;
  const any_executor on = subject::current().kind() == backend_kind::gpu
                              ? any_executor{subject::current().device()}
                              : any_executor{host};
  CHECK_THROWS_WITH(
      delaunay(on, any_host_points{points.view()}, {[&](double share) { done = share; }}),
      Catch::Contains("can be numbered"));
  CHECK(done < 0.05);
}

TEST_CASE("a mesh past the index width or the memory is refused with its size",
          "[delaunay][host]") {
  detail::cpu_backend backend{1};
  detail::simplex_pool<3> pool;
  CHECK_THROWS_WITH(pool.reserve(backend, 2'000'000'000, 0),
                    Catch::Contains("2000000000 simplices"));
  constexpr std::size_t beyond_any_host = std::size_t{1} << 45;
  CHECK_THROWS_WITH(pool.require_host_memory("", beyond_any_host, beyond_any_host),
                    Catch::Contains("the host has"));
  CHECK_NOTHROW(pool.require_host_memory("", 2'000'000, 2'000'000));
  detail::test_backend failing{1};
  failing.fail_after(0);
  CHECK_THROWS_WITH(pool.reserve(failing, 5000, 0), Catch::Contains("5000 simplices"));
}

TEST_CASE("the graph has each edge of the simplices once", "[delaunay][backend]") {
  std::mt19937_64 random{5};
  for (int trial = 0; trial < 40; ++trial) {
    const point_buffer points = degenerate_points(random, 2 + (trial % 2));
    const triangulation mesh = tested_mesh(points);
    std::vector<std::set<std::int32_t>> around(points.size());
    for (std::size_t k = 0; k < mesh.simplices.values.size(); ++k) {
      const auto corners = mesh.simplices[k / mesh.simplices.width];
      around[mesh.simplices.values[k]].insert(corners.begin(), corners.end());
    }
    vertex_graph want{{0}, {}, {{}, 2}};
    for (int v = 0; std::cmp_less(v, around.size()); ++v) {
      around[v].erase(v);
      want.indices.insert(want.indices.end(), around[v].begin(), around[v].end());
      want.offsets.push_back(want.indices.size());
      std::for_each(around[v].upper_bound(v), around[v].end(), [&](int other) {
        want.edges.values.insert(want.edges.values.end(), {v, other});
      });
    }
    const detail::graph_call asked{detail::simplex_rows::of<memory_space::host>("", mesh)};
    REQUIRE(on_subject([&](any_executor on) { return graph_of(on, mesh); }, asked) == want);
  }
}

/// A team of a GPU's threads, played on the host.
template <int Size>
struct fiber_team : fiber_group<Size> {
  using all = fiber_group<Size>;

  static std::uint32_t ballot(bool flag) {
    return static_cast<std::uint32_t>(all::sum(std::uint64_t{flag} << all::rank()));
  }
  static std::uint32_t broadcast(std::uint32_t value, int from) {
    return static_cast<std::uint32_t>(all::sum(all::rank() == from ? value : 0));
  }
  static void pause(std::uint32_t /*nanoseconds*/) {}
};

struct fiber_backend : detail::test_backend {
  using test_backend::test_backend;
};

template <int D>
void run_pass(fiber_backend& /*backend*/, const detail::insertion_pass<D>& pass,
              detail::quad* /*memory*/) {
  constexpr int threads = 8;
  std::vector<detail::quad> room(detail::cavity<D>::quads_for(pass.capacity));
  for (std::uint32_t team = 0; team < pass.teams(); ++team) {
    run_fibers(threads, [&] { pass.template work<fiber_team<threads>, true>(team, room.data()); });
  }
}

TEST_CASE("a team of several threads proves the stars that one does", "[delaunay][host]") {
  for (const std::string name : {"uniform", "decimal-grid"}) {
    const point_buffer points = shape_points(name, 2, 1200);
    cpu host;
    detail::test_backend backend{1};
    detail::call<detail::test_backend> on{backend, detail::host_of(host), ""};
    triangulation_groups found;
    const auto grown = detail::grow_mesh<2>(on, {points.view(), {}, cramped_tuning(2)}, found);
    detail::star_pass pass{{grown.tests, static_cast<std::uint32_t>(points.size())}, {}};
    const auto boxes = pass.tree.build(backend);
    std::vector<std::uint32_t> spokes(detail::star_table::most_spokes * (points.size() + 32));
    std::vector<std::uint8_t> alone(points.size());
    std::vector<std::uint8_t> together(points.size());
    pass.stars = {spokes.data(), alone.data()};
    run_pass(backend, pass);
    pass.stars.sizes = together.data();
    detail::star_pool pool{};
    for (std::uint32_t team = 0; team < pass.teams(); ++team) {
      run_fibers(8, [&] { pass.work<fiber_team<8>>(team, pool); });
    }
    CHECK(together == alone);
    CHECK(std::ranges::count(alone, 0) < 200);
  }
}

TEMPLATE_TEST_CASE_SIG("a team of several threads grows the same mesh as one", "[delaunay][host]",
                       ((int D), D), 2, 3) {
  cpu host;
  for (const std::string name : {"grid", "hub", "two-lines"}) {
    const point_buffer points = shape_points(name, D, 120);
    const delaunay_call asked{points.view(), {}, cramped_tuning(D)};
    fiber_backend backend{1};
    detail::call<detail::test_backend> on{backend, detail::host_of(host), ""};
    detail::call<fiber_backend> in_teams{backend, on.host, ""};
    triangulation found{.dimension = D, .vertex_of = std::vector<std::int32_t>(points.size())};
    detail::grown_mesh<D> grown{detail::order_distinct<D>(
        on, asked.points, {}, find_groups(on, {}, points.size()), found.vertex_of.data())};
    detail::triangulate<D>(in_teams, asked, grown, &found.dimension);
    const auto mesh = grown.pool.view();
    write_simplices(
        on, mesh, order_simplices(on.backend, mesh, grown.pool.used, grown.order.rows.size(), 256),
        grown.order.rows, found);
    CHECK(found.neighbours == delaunay(host, points).neighbours);
  }
}

TEST_CASE("verify_delaunay accepts any breaking of ties, and names each fault",
          "[verify][executor]") {
  using fault = triangulation_fault;
  cpu host;
  const any_executor on = subject::current().kind() == backend_kind::gpu
                              ? any_executor{subject::current().device()}
                              : any_executor{host};
  const std::vector<point2<double>> points{{0, 0}, {2, 0}, {2, 2}, {0, 2}, {1, 5}, {2, 2}};
  const auto judged = [&](const std::vector<int>& corners) {
    return verify_delaunay(on, points, corners);
  };
  CHECK(judged({0, 1, 2, 0, 3, 5, 2, 4, 3}).fault == fault::none);
  CHECK(judged({0, 1, 3, 1, 2, 3, 2, 4, 3}).ties == 1);
  CHECK(judged({0, 1, 2, 0, 2, 6}).fault == fault::not_an_input_point);
  CHECK(judged({0, 1, 2, 0, 2, 5}).fault == fault::flat_simplex);
  CHECK(judged({0, 1, 2, 0, 1, 3, 2, 4, 3}).fault == fault::overlap);
  CHECK(judged({0, 1, 2, 0, 2, 3}).point == 4);
  CHECK(judged({}).fault == fault::missing_point);
  CHECK(judged({0, 1, 2, 2, 4, 3}).fault == fault::not_convex);
  const triangulation_verdict flipped = judged({0, 1, 2, 0, 2, 4, 0, 4, 3});
  CHECK((flipped.fault == fault::not_delaunay && flipped.simplex == 1 && flipped.point == 3));
  CHECK(verify_delaunay(on, std::span{points}.first(2), std::vector<int>{}).fault == fault::none);

  // A pentagram round a centre is right everywhere but in going round twice.
  const std::vector<point2<double>> star{{0, 0}, {10, 0}, {-8, 6}, {3, -9}, {3, 9}, {-8, -6}};
  CHECK(verify_delaunay(on, star, std::vector{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 1}).fault ==
        fault::not_convex);

  const point_buffer solid = shape_points("staggered", 3, 250);
  std::vector<std::int32_t> corners = delaunay(host, solid).simplices.values;
  CHECK(verify_delaunay(on, solid, corners).fault == fault::none);
  CHECK(verify_delaunay(on, framed(solid.view(), {{1, 1, 9}}), corners).fault ==
        fault::not_delaunay);
  for (std::ptrdiff_t t = 0; t < 400; t += 37) {
    std::vector<std::int32_t> fewer = corners;
    fewer.erase(fewer.begin() + (4 * t), fewer.begin() + (4 * t) + 4);
    CHECK(verify_delaunay(on, solid, fewer).fault != fault::none);
  }
}

}  // namespace
}  // namespace taut::testing
