// Hulls by group, and de-duplication.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <random>
#include <vector>

#include "support/cgal_oracle.hpp"
#include "support/checks.hpp"
#include "support/hard_inputs.hpp"
#include "support/pipeline.hpp"

namespace taut::testing {
namespace {

using indices = std::vector<std::uint64_t>;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

TEMPLATE_TEST_CASE("each group's hull is CGAL's, at every size and by either way of grouping",
                   "[pipeline][backend]", TAUT_COORDINATE_TYPES) {
  std::vector<point2<TestType>> points;
  indices offsets{0};
  hull2_groups want{{0}, {}, {}};
  for (const auto family : hard_families) {
    for (const std::size_t size : {0, 1, 2, 3, 7, 20, 31, 32, 33, 64, 65, 200, 1100}) {
      if (subject::current().skips(9)) {
        continue;
      }
      const auto group = hard_points<TestType>(family, size, offsets.size());
      for (const std::uint64_t index : cgal_hull(group).indices) {
        want.indices.push_back(points.size() + index);
      }
      points.insert(points.end(), group.begin(), group.end());
      offsets.push_back(points.size());
      want.offsets.push_back(want.indices.size());
    }
  }
  REQUIRE(tested_hulls(points, offsets) == want);

  // The groups are dealt out at random, each in its own order. The empty ones vanish.
  std::vector<std::int32_t> labels;
  hull2_groups labelled{{0}, {}, {}};
  for (std::size_t g = 0; g < want.size(); ++g) {
    labels.resize(offsets[g + 1], (3 * static_cast<int>(g)) - 50);
    if (offsets[g + 1] != offsets[g]) {
      labelled.labels.push_back(labels.back());
      labelled.offsets.push_back(want.offsets[g + 1]);
    }
  }
  std::ranges::shuffle(labels, std::mt19937{1});
  indices places(points.size());
  std::iota(places.begin(), places.end(), std::uint64_t{0});
  std::ranges::stable_sort(places, {}, [&](std::uint64_t i) { return labels[i]; });
  auto dealt = points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    dealt[places[i]] = points[i];
  }
  for (const std::uint64_t index : want.indices) {
    labelled.indices.push_back(places[index]);
  }
  REQUIRE(tested_hulls_by_label(dealt, labels) == labelled);
}

TEST_CASE("every group of up to five points of a tiny grid has its single hull",
          "[pipeline][backend]") {
  std::vector<point2<float>> points;
  indices offsets{0};
  indices want;
  cpu host;
  // The digits of a number in base 7, with no zeros among them, name a group's points.
  for (int number = 1; number < 16'807; ++number) {
    std::vector<point2<float>> group;
    for (int rest = number; rest % 7 != 0; rest /= 7) {
      group.push_back({static_cast<float>(rest % 7 % 3), static_cast<float>(rest % 7 % 2)});
    }
    for (const std::uint64_t index : convex_hull(host, group).indices) {
      want.push_back(points.size() + index);
    }
    points.insert(points.end(), group.begin(), group.end());
    offsets.push_back(points.size());
  }
  CHECK(tested_hulls(points, offsets).indices == want);
}

/// Six points within 2^bend of a line. Kind 1 puts the first anywhere, and kind 2 also repeats it.
std::vector<point2<double>> bent_group(std::mt19937_64& random, int bend, int kind) {
  std::uniform_real_distribution<double> unit{-1, 1};
  const double slope = unit(random);
  std::vector<point2<double>> group;
  while (group.size() < 6) {
    const double x = unit(random);
    group.push_back({x, (slope * x) + std::ldexp(unit(random), bend)});
  }
  group[0].y = kind == 0 ? group[0].y : unit(random);
  group[3] = group[kind == 2 ? 0 : 3];
  return group;
}

TEST_CASE("short groups are right where floats round, underflow or overflow",
          "[pipeline][backend]") {
  std::mt19937_64 random{1};
  std::vector<point2<double>> points;
  indices offsets{0};
  indices want;
  const std::vector exponents{-520, -145, -126, -70, -62, 0, 62, 64, 127, 129, 520};
  for (const int along_x : exponents) {
    for (const int along_y : exponents) {
      for (int bend = -58; bend < -16; ++bend) {
        auto group = bent_group(random, bend, -bend % 3);
        for (point2<double>& p : group) {
          p = {std::ldexp(p.x, along_x), std::ldexp(p.y, along_y)};
        }
        for (const std::uint64_t index : cgal_hull(group).indices) {
          want.push_back(points.size() + index);
        }
        points.insert(points.end(), group.begin(), group.end());
        offsets.push_back(points.size());
      }
    }
  }
  CHECK(tested_hulls(points, offsets).indices == want);
}

TEST_CASE("long groups beside short ones have the hulls of single calls",
          "[pipeline][backend][large]") {
  std::vector<point2<double>> points;
  std::vector<std::int32_t> offsets{0};
  indices want;
  cpu host;
  for (const auto family :
       {families::circle, families::grid, families::strip, families::gaussian}) {
    for (const std::size_t size : {5, 70'000}) {
      const auto group = plain_points<double>(family, size);
      for (const std::uint64_t index : convex_hull(host, group).indices) {
        want.push_back(points.size() + index);
      }
      points.insert(points.end(), group.begin(), group.end());
      offsets.push_back(static_cast<std::int32_t>(points.size()));
    }
  }
  CHECK(tested_hulls(points, offsets).indices == want);
}

TEST_CASE("bad groups are errors that name the place", "[pipeline][backend]") {
  auto points = hard_points<double>("disk", 100, 1);
  const auto fault_in = [&](const indices& offsets) {
    return rejected_index([&] { tested_hulls(points, offsets); });
  };
  CHECK(fault_in({1, 100}) == 0);
  CHECK(fault_in({0, 60, 50, 100}) == 2);
  CHECK(fault_in({0, 50, 101}) == 2);
  CHECK_THROWS_AS(tested_hulls(points, indices{}), invalid_input);
  CHECK_THROWS_AS(tested_hulls_by_label(points, indices(99)), invalid_input);

  points[95].x = not_a_number;
  CHECK(fault_in({0, 90, 100}) == 95);
  points[10].y = std::numeric_limits<double>::infinity();
  CHECK(fault_in({0, 90, 100}) == 10);
  indices labels(100, 7);
  labels[95] = 1;
  CHECK(rejected_index([&] { tested_hulls_by_label(points, labels); }) == 10);
  CHECK(rejected_index([&] { tested_unique(any_host_points2{points}); }) == 10);

  points.clear();
  CHECK(tested_hulls(points, indices{}).size() == 0);
  CHECK(tested_hulls_by_label(points, indices{}).size() == 0);
  CHECK(tested_hulls(points, indices{0, 0}).dimension(0) == -1);
  CHECK(tested_unique(any_host_points2{points}) == unique_points{});
}

TEMPLATE_TEST_CASE("unique points are those of an ordered map", "[pipeline][backend]",
                   TAUT_COORDINATE_TYPES) {
  for (const auto* const family : {"repeats", "lattice", "signed zeros", "any exponent"}) {
    for (const int dimension : {2, 3}) {
      CAPTURE(family, dimension);
      const auto flat = hard_points<TestType>(family, dimension == 2 ? 900 : 9000, 3);
      std::vector<point3<TestType>> solid;
      std::map<std::array<TestType, 3>, indices> seen;
      for (std::size_t i = 0; i < flat.size(); ++i) {
        solid.push_back({flat[i].x, flat[i].y, dimension == 2 ? 0 : flat[i / 2].x});
        seen[{solid[i].x, solid[i].y, solid[i].z}].push_back(i);
      }
      unique_points want{{}, {}, indices(flat.size())};
      for (const auto& [key, places] : seen) {
        for (const std::uint64_t i : places) {
          want.inverse[i] = want.first.size();
        }
        want.first.push_back(places.front());
        want.counts.push_back(places.size());
      }
      CHECK(tested_unique(dimension == 2 ? any_host_points{flat} : any_host_points{solid}) == want);
    }
  }
}

TEST_CASE("the pipeline's calls chain in one memory", "[pipeline][executor]") {
  in_each_memory([](auto& executor, auto place, auto fetch) {
    const auto points = place(std::vector<point2<float>>{{0, 0}, {9, 9}, {4, 0}, {0, 3}, {9, 9}});
    const auto hulls = convex_hulls_by_label(executor, points, place(std::vector{5, 8, 5, 5, 8}));
    CHECK(fetch(hulls.labels) == std::vector<std::int64_t>{5, 8});
    CHECK(fetch(convex_hulls(executor, points, place(std::vector{0, 2, 5})).offsets) ==
          indices{0, 2, 5});
    CHECK(fetch(measure(executor, points, hulls))[0].diameter == 5);
    CHECK(fetch(unique(executor, points).counts) == indices{1, 1, 1, 2});
    auto places = place(std::vector<sign>(5));
    locate(executor, points, hulls, points, place(std::vector{0, 0, 1, 0, 1}), places);
    using enum sign;
    CHECK(fetch(places) == std::vector{zero, negative, negative, zero, zero});
    const auto hull = convex_hull(executor, points);
    CHECK(measure(executor, points, hull).area == hull.area);
    locate(executor, points, hull, points, places);
    CHECK(fetch(places) == std::vector(5, zero));
  });
}

}  // namespace
}  // namespace taut::testing
