// Groups, locate and verify in 3D.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/kit/verify.hpp>

#include "support/cgal_space.hpp"
#include "support/checks.hpp"
#include "support/space.hpp"
#include "support/space_inputs.hpp"

namespace taut::testing {
namespace {

using space_list = std::vector<point3<double>>;

/// Groups of every family, dimension and several sizes.
template <coordinate T>
struct mixed_groups {
  std::vector<point3<T>> points;
  std::vector<std::uint64_t> offsets{0};

  mixed_groups() {
    for (std::uint64_t seed = 0; const auto family : space_families) {
      for (const std::size_t count : {0, 1, 2, 3, 5, 20, 64, 150}) {
        const auto some = space_points<T>(family, subject::current().skips(5) ? 0 : count, ++seed);
        points.insert(points.end(), some.begin(), some.end());
        offsets.push_back(points.size());
      }
    }
  }
};

TEMPLATE_TEST_CASE("each 3D group has the hull of a call of its own", "[hull3][backend]", double,
                   std::int64_t) {
  const mixed_groups<TestType> input;
  const hull3_groups by_offsets = tested_hulls3(input.points, input.offsets);
  REQUIRE(by_offsets.size() + 1 == input.offsets.size());
  // Wrapped and grown hulls agree, in any batches, culled or not.
  detail::hull3_tuning tuning = eager_tuning3;
  for (const std::size_t longest : {0, 3, 64}) {
    tuning.short_points = longest;
    REQUIRE(tested_hulls3(input.points, input.offsets, tuning) == by_offsets);
  }

  // The groups are dealt out in turn, each in its own order.
  std::vector<std::size_t> rows(input.points.size());
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  const auto group_of = [&](std::size_t i) {
    return std::ranges::upper_bound(input.offsets, i) - input.offsets.begin() - 1;
  };
  std::ranges::stable_sort(rows, {}, [&](std::size_t i) { return i - input.offsets[group_of(i)]; });
  std::vector<point3<TestType>> dealt;
  std::vector<std::int32_t> labels;
  for (const std::size_t i : rows) {
    dealt.push_back(input.points[i]);
    labels.push_back(static_cast<std::int32_t>(group_of(i)) - 50);
  }
  const hull3_groups by_label = tested_hulls3_by_label(dealt, labels);

  cpu host;
  for (std::size_t g = 0, place = 0; g < by_offsets.size(); ++g) {
    CAPTURE(g);
    std::vector<std::uint64_t> names(input.offsets[g + 1] - input.offsets[g]);
    std::iota(names.begin(), names.end(), input.offsets[g]);
    hull3 want = convex_hull(host, std::span{input.points}.subspan(input.offsets[g], names.size()));
    detail::rename_vertices(want, names);
    REQUIRE(by_offsets.hull(g) == want);
    if (!names.empty()) {
      REQUIRE(by_label.labels.at(place) + 50 == static_cast<std::int64_t>(g));
      hull3 got = by_label.hull(place++);
      detail::rename_vertices(got, {rows.begin(), rows.end()});
      REQUIRE(got == want);
    }
  }
}

TEST_CASE("bad 3D groups and queries are refused by their place", "[hull3][backend]") {
  space_list points = space_points<double>("ball", 10, 1);
  CHECK(tested_hulls3(space_list{}, std::vector<int>{}).size() == 0);
  CHECK(tested_hulls3_by_label(space_list{}, std::vector<int>{}).size() == 0);
  CHECK(rejected_index([&] { tested_hulls3(points, std::vector{0, 6, 5, 10}); }) == 2);
  CHECK_THROWS_WITH(tested_hulls3_by_label(points, std::vector{1, 2}), contains("2 labels"));

  const hull3_groups hulls = tested_hulls3(points, std::vector{0, 5, 10});
  space_list queries(3);
  CHECK(rejected_index([&] { tested_places(points, hulls, queries, std::vector{0, 2, 1}); }) == 1);
  CHECK_THROWS_WITH(tested_places(space_list(3), hulls.hull(1), queries),
                    contains("there are 3 points"));

  queries[2].z = points[7].y = std::numeric_limits<double>::infinity();
  CHECK(rejected_index([&] { tested_places(points, hulls.hull(0), queries); }) == 2);
  CHECK(rejected_index([&] {
          tested_hulls3_by_label(points, std::vector{9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
        }) == 7);
}

/// Below three dimensions, a query is on a hull just if adding it changes nothing.
template <coordinate T>
std::vector<sign> right_places(std::vector<point3<T>> points, const hull3& hull,
                               const std::vector<point3<T>>& queries) {
  if (hull.dimension == 3) {
    return cgal_places(points, hull, queries);
  }
  cpu host;
  std::vector<sign> places;
  points.emplace_back();
  for (const point3<T> q : queries) {
    points.back() = q;
    places.push_back(convex_hull(host, points).indices == hull.indices ? sign::zero
                                                                       : sign::negative);
  }
  return places;
}

TEMPLATE_TEST_CASE("3D queries are located as CGAL does", "[hull3][backend]", double,
                   std::int64_t) {
  cpu host;
  std::array<int, 3> seen{};
  for (std::uint64_t seed = 0; const auto family : space_families) {
    for (const std::size_t count : {0, 1, 2, 3, 60}) {
      // In the first family, a brief run too has queries in all three places.
      if (++seed; seed > 5 && subject::current().skips(11)) {
        continue;
      }
      CAPTURE(family, count, seed);
      auto queries = space_points<TestType>(family, (2 * count) + 3, seed);
      const std::vector points(queries.begin(), queries.begin() + count);
      queries.push_back({});
      const hull3 hull = convex_hull(host, points);
      const std::vector<sign> places = tested_places(points, hull, queries);
      REQUIRE(places == right_places(points, hull, queries));
      std::ranges::for_each(places, [&](sign s) { ++seen.at(static_cast<int>(s) + 1); });
    }
  }
  CHECK(std::ranges::min(seen) > 0);
}

TEST_CASE("3D queries are located beside the hull that each names", "[hull3][backend]") {
  const mixed_groups<double> input;
  cpu host;
  const hull3_groups hulls = convex_hulls(host, input.points, input.offsets);
  std::vector<std::uint32_t> groups;
  std::vector<sign> want(input.points.size());
  for (std::uint32_t g = 0; g < hulls.size(); ++g) {
    const std::uint32_t named = g % 12 == 4 ? g + 1 : g;
    const std::size_t count = input.offsets[g + 1] - input.offsets[g];
    groups.insert(groups.end(), count, named);
    locate(host, input.points, hulls.hull(named),
           std::span{input.points}.subspan(input.offsets[g], count),
           std::span{want}.subspan(input.offsets[g], count));
  }
  CHECK(tested_places(input.points, hulls, input.points, groups) == want);
}

TEST_CASE("3D hulls and queries in device memory stay there", "[hull3][gpu]") {
  gpu& device = subject::current().device();
  cpu host;
  const auto points = space_points<float>("lattice", 6000, 2);
  const device_buffer there{device, points};
  const std::vector<int> groups(points.size());
  std::vector<sign> want(points.size());
  locate(host, points, convex_hull(host, points), points, want);
  device_buffer<sign> places{device, points.size()};
  locate(device, there, convex_hull(device, there), there, places);
  CHECK(places.to_host() == want);
  const device_buffer labels{device, groups};
  device_buffer<sign> again{device, points.size()};
  locate(device, there, convex_hulls_by_label(device, there, labels), there, labels, again);
  CHECK(again.to_host() == want);
}

TEST_CASE("every right 3D hull is verified, facing either way", "[verify][executor]") {
  cpu host;
  in_each_memory([&](auto& executor, auto /*place*/, auto /*fetch*/) {
    for (std::uint64_t seed = 0; const auto family : space_families) {
      if (++seed; subject::current().skips(9)) {
        continue;
      }
      CAPTURE(family, seed);
      const auto points = space_points<double>(family, 80, seed);
      hull3 hull = convex_hull(host, points);
      CHECK(verify_hull(executor, points, hull.indices).fault == hull_fault::none);
      CHECK(verify_hull(executor, points, std::span{hull.indices}.subspan(1)).fault ==
            hull_fault::point_outside);
      for (int turn = 0; turn < 2 && hull.dimension == 3; ++turn) {
        const hull_verdict verdict = verify_mesh(executor, points, hull.triangles);
        CHECK(verdict.fault == hull_fault::none);
        CHECK(verdict.clockwise == (turn == 1));
        CHECK(verdict.redundant.empty());
        std::ranges::for_each(hull.triangles, [](auto& t) { std::swap(t[0], t[1]); });
      }
    }
  });
}

TEST_CASE("each fault of a mesh has its witness", "[verify][host]") {
  cpu host;
  // A tetrahedron, a point within its base, one inside, one within an edge, and a repeat.
  space_list points{{0, 0, 0}, {8, 0, 0}, {0, 8, 0}, {0, 0, 8},
                    {2, 2, 0}, {1, 1, 1}, {4, 0, 0}, {0, 0, 8}};
  const auto with_base = [&](std::vector<int> base) {
    base.insert(base.end(), {0, 1, 3, 1, 2, 3, 2, 0, 7});
    return verify_mesh(host, points, base);
  };
  const auto witness = [](const hull_verdict& v) { return std::pair{v.fault, v.vertex}; };
  using found = std::pair<hull_fault, std::uint64_t>;
  CHECK(with_base({0, 2, 1}).fault == hull_fault::none);
  CHECK(with_base({0, 2, 4, 2, 1, 4, 1, 0, 4}).fault == hull_fault::none);
  CHECK(with_base({0, 2, 4, 2, 1, 4, 1, 0, 4}).redundant == std::vector<std::uint64_t>{2});
  CHECK(witness(with_base({0, 2, 5, 2, 1, 5, 1, 0, 5})) == found{hull_fault::reflex_turn, 1});
  CHECK(witness(with_base({})) == found{hull_fault::open_edge, 0});
  CHECK(with_base({0, 1, 2}).fault == hull_fault::none);
  CHECK(with_base({0, 1, 2}).mixed);
  CHECK_FALSE(with_base({0, 2, 1}).mixed);
  CHECK(with_base({0, 1, 2, 0, 2, 1}).fault == hull_fault::open_edge);
  CHECK(witness(with_base({0, 2, 6, 6, 2, 1, 1, 0, 6})) == found{hull_fault::flat_triangle, 6});
  CHECK(witness(with_base({0, 2, 8})) == found{hull_fault::not_an_input_point, 2});
  CHECK_THROWS_WITH(with_base({0}), contains("not whole triangles"));

  const space_list corners{points[0], points[2], {1, 2, 3}};
  CHECK(witness(verify_mesh(host, points, corners, std::vector{0, 1, 2})) ==
        found{hull_fault::not_an_input_point, 2});
  CHECK(verify_hull(host, points, points).redundant == std::vector<std::uint64_t>{4, 5, 6, 7});
  // A second tetrahedron, of half the size, in the corner of the first.
  space_list nested = points;
  nested.insert(nested.end(), {{0, 4, 0}, {0, 0, 4}});
  const std::vector both{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3, 0, 8, 6, 0, 6, 9, 6, 8, 9, 8, 0, 9};
  CHECK(witness(verify_mesh(host, nested, both)) == found{hull_fault::winds_twice, 12});
  points.push_back({2, 2, -5e-324});
  CHECK(with_base({0, 2, 1}).fault == hull_fault::point_outside);
  CHECK(with_base({0, 2, 1}).point == 8);

  // Two pyramids over a pentagram are convex at every edge.
  const space_list star{{0, 10, 0}, {-6, -8, 0}, {9, 3, 0}, {-9, 3, 0},
                        {6, -8, 0}, {0, 0, 5},   {0, 0, -5}};
  std::vector<int> twice;
  for (int k = 0; k < 5; ++k) {
    twice.insert(twice.end(), {k, (k + 1) % 5, 5, (k + 1) % 5, k, 6});
  }
  CHECK(verify_mesh(host, star, twice).fault == hull_fault::winds_twice);
}

}  // namespace
}  // namespace taut::testing
