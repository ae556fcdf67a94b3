// The 3D hull, against CGAL's and an independent certificate.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <taut/arith/wide_int.hpp>
#include <taut/geometry/hull_accumulator.hpp>

#include "support/cgal_oracle.hpp"
#include "support/cgal_space.hpp"
#include "support/checks.hpp"
#include "support/space.hpp"
#include "support/space_inputs.hpp"
#include "support/space_oracle.hpp"

namespace taut::testing {
namespace {

using index_list = std::vector<std::uint64_t>;
using triple_list = std::vector<std::array<std::uint64_t, 3>>;

constexpr std::string_view no_objection;

template <coordinate T>
void require_right(const std::vector<point3<T>>& points, const hull3& got) {
  const bool recomputed = subject::current().kind() != backend_kind::test;
  REQUIRE(space_objection(points, got, recomputed) == no_objection);
}

TEST_CASE("a cube's hull is as the contract spells it out", "[hull3][backend]") {
  // Point 1 is inside, 2 within a face, 4 within an edge, and 11 repeats 3.
  const std::vector<point3<double>> points{{0, 0, 0}, {1, 1, 1}, {1, 1, 0}, {2, 0, 0},
                                           {1, 0, 0}, {2, 2, 0}, {0, 2, 0}, {0, 0, 2},
                                           {2, 0, 2}, {2, 2, 2}, {0, 2, 2}, {2, -0.0, 0}};
  const hull3 hull = tested_hull3(points, eager_tuning3);
  CHECK(hull.dimension == 3);
  CHECK(hull.indices == index_list{0, 3, 5, 6, 7, 8, 9, 10});
  CHECK(hull.facet_indices ==
        index_list{0, 3, 8, 7, 0, 6, 5, 3, 0, 7, 10, 6, 3, 5, 9, 8, 5, 6, 10, 9, 7, 8, 9, 10});
  CHECK(hull.facet_offsets == index_list{0, 4, 8, 12, 16, 20, 24});
  CHECK(hull.triangles[2] == std::array<std::uint64_t, 3>{0, 6, 5});
  CHECK(hull.neighbours[0] == std::array<std::uint64_t, 3>{7, 1, 3});
  CHECK(hull.planes[0] == plane{0, -1, 0, 0});
  CHECK(hull.planes[5] == plane{0, 0, 1, -2});
  CHECK(hull.area == 24);
  CHECK(hull.volume == 8);
}

TEST_CASE("3D input of lower dimension is a result", "[hull3][backend]") {
  using list = std::vector<point3<double>>;
  CHECK(tested_hull3(list{}) == hull3{{{}, {0}, {}, {}, {}, {}}});
  CHECK(tested_hull3(list{{0, 1, 2}, {-0.0, 1, 2}}) == hull3{{{0}, {0}, {}, {}, {}, {}}, 0});
  CHECK(tested_hull3(list{{1, 1, 1}, {3, 3, 3}, {0, 0, 0}, {3, 3, 3}}).indices == index_list{1, 2});

  const hull3 flat = tested_hull3(list{{1, 1, 5}, {0, 0, 5}, {0, 3, 5}, {4, 3, 5}, {4, 0, 5}});
  CHECK(flat.dimension == 2);
  CHECK(flat.triangles == triple_list{{1, 2, 3}, {1, 3, 4}});
  CHECK(flat.neighbours ==
        triple_list{{no_neighbour, 1, no_neighbour}, {no_neighbour, no_neighbour, 0}});
  CHECK(flat.planes == std::vector<plane>{{0, 0, -1, 5}});
  CHECK(flat.area == 12);
}

TEMPLATE_TEST_CASE("degenerate 3D families equal CGAL's", "[hull3][backend]",
                   TAUT_COORDINATE_TYPES) {
  detail::hull3_tuning at_random = eager_tuning3;
  at_random.patience = 0;
  std::uint64_t seed = sizeof(TestType) + (std::integral<TestType> ? 1 : 0);
  for (const auto family : space_families) {
    for (const std::size_t count : {4, 7, 40, 300}) {
      if (++seed; subject::current().skips(13)) {
        continue;
      }
      CAPTURE(family, count, seed);
      const auto points = space_points<TestType>(family, count, seed);
      const hull3 hull = tested_hull3(points, eager_tuning3);
      require_right(points, hull);
      REQUIRE(tested_hull3(points) == hull);
      REQUIRE(tested_hull3(points, at_random) == hull);
    }
    ++seed;
  }
}

TEST_CASE("larger 3D families equal CGAL's", "[hull3][backend][large]") {
  for (std::uint64_t seed = 0; const auto family : space_families) {
    CAPTURE(family, ++seed);
    const auto points =
        space_points<double>(family, family == "any exponent" ? 2000 : 17'000, seed);
    const hull3 hull = tested_hull3(points);
    cpu host;
    REQUIRE(hull == convex_hull(host, points));
    if (subject::current().kind() == backend_kind::cpu && hull.indices.size() < 5000) {
      require_right(points, hull);
    } else if (subject::current().kind() == backend_kind::cpu && hull.dimension == 3) {
      REQUIRE(cgal_objection(points, hull) == no_objection);
    }
  }
}

// It takes CGAL minutes, so it runs only when asked for. Sections can run side by side.
TEST_CASE("3D families of a million points equal CGAL's", "[.][million]") {
  for (std::uint64_t seed = 0; const auto family : space_families) {
    ++seed;
    DYNAMIC_SECTION(family) {
      const auto points = space_points<double>(family, 1'000'000, seed);
      // On these two, CGAL's own hull takes over eight minutes.
      if (family == "spiral" || family == "cylinder") {
        REQUIRE(cgal_objection(points, tested_hull3(points)) == no_objection);
      } else {
        require_right(points, tested_hull3(points));
      }
    }
  }
}

TEST_CASE("a point that sees hundreds of facets leaves the others their places",
          "[hull3][backend]") {
  // In a random order, apexes come late. Points in line with them lie in the new facets' planes.
  detail::hull3_tuning at_random = eager_tuning3;
  at_random.patience = 0;
  at_random.cull_threshold = std::numeric_limits<std::size_t>::max();
  for (std::uint64_t seed = 0; seed < (subject::current().brief() ? 2 : 12); ++seed) {
    std::mt19937_64 random{seed};
    std::vector<point3<std::int32_t>> points;
    for (int k = 0; k < 600; ++k) {
      const int x = static_cast<int>(random() % 201) - 100;
      const int side = static_cast<int>(random() % 3) - 1;
      const int up = k % 40 == 0 ? static_cast<int>(random() % 9) : 0;
      points.push_back(up != 0 ? point3{side, 9000 + (500 * (x % 3)), up * up}
                               : point3{x, x * x, -(k % 2)});
    }
    CAPTURE(seed);
    require_right(points, tested_hull3(points, at_random));
  }
}

TEST_CASE("no point waits until it sees much of the hull", "[hull3][host][large]") {
  // One thread builds a cone, so on a GPU the largest ones set the time. With claims ranked at
  // random alone, the first three are 450, 574 and 9,861.
  const auto largest = [](const char* family) {
    return largest_cone(space_points<double>(family, 20'000, 1));
  };
  CHECK(largest("cylinder") < 100);
  CHECK(largest("spiral") < 100);
  CHECK(largest("skew curves") < 1000);
  CHECK(largest("moment curve") < 100);
}

TEST_CASE("the 3D cull drops most points, but none that is an ulp outside",
          "[hull3][host][large]") {
  for (const auto* const family : {"cube", "ball", "needle"}) {
    CAPTURE(family);
    CHECK(survivors3(space_points<double>(family, 600'000, 1)).size() < 60'000);
  }
  auto points = space_points<double>("cube", 200'000, 1);
  for (int corner = 0; corner < 8 * 2000; ++corner) {
    points[std::size_t{11} * corner] = {1.0 * (corner % 2), 1.0 * (corner / 2 % 2),
                                        1.0 * (corner / 4 % 2)};
  }
  index_list planted;
  for (std::uint64_t i = 5; i < points.size(); i += 1100) {
    (i % 3 == 0 ? points[i].x : points[i].z) = i % 7 < 3 ? 1 + 0x1p-52 : -5e-324;
    planted.push_back(i);
  }
  const index_list kept = survivors3(points);
  CHECK(kept.size() < 30'000);
  CHECK(std::ranges::includes(kept, planted));
}

TEST_CASE("the 3D cull finds the few points that hide a sphere", "[hull3][host][large]") {
  auto points = space_points<double>("sphere", 600'000, 1);
  for (std::size_t corner = 0; corner < 8; ++corner) {
    const auto end = [&](std::size_t bit) { return (corner & bit) == 0 ? -3.0 : 3.0; };
    points[70'001 * (corner + 1)] = {end(1), end(2), end(4)};
  }
  CHECK(survivors3(points).size() < 100);
}

TEST_CASE("the first 3D point that is not finite is named", "[hull3][backend]") {
  for (const std::size_t count : {10, 30'000}) {
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity()}) {
      auto points = space_points<float>("ball", count, 1);
      points[count - 1].x = points[count - 3].z = bad;
      CHECK(rejected_index([&] { tested_hull3(points); }) == count - 3);
      points[0] = {bad, bad, bad};
      CHECK(rejected_index([&] { tested_hull3(points); }) == 0);
    }
  }
}

TEST_CASE("3D points in columns, in either memory and in chunks give one hull",
          "[hull3][executor]") {
  const auto points = space_points<float>("ball", subject::current().brief() ? 9000 : 50'000, 2);
  std::array<std::vector<float>, 3> columns;
  for (const point3<float> p : points) {
    columns[0].push_back(p.x);
    columns[1].push_back(p.y);
    columns[2].push_back(p.z);
  }
  cpu host;
  const hull3 want = convex_hull(host, points);
  in_each_memory([&](auto& executor, auto place, auto /*fetch*/) {
    const auto x = place(columns[0]);
    const auto y = place(columns[1]);
    const auto z = place(columns[2]);
    hull_accumulator<float, 3> all;
    for (std::size_t first = 0; first < points.size(); first += 8500) {
      const std::size_t count = std::min<std::size_t>(8500, points.size() - first);
      using view = std::conditional_t<detail::array_for<decltype(x), cpu>, point3_view<float>,
                                      device_point3_view<float>>;
      all.add(executor, view{x.data() + first, y.data() + first, z.data() + first, count, 1});
    }
    CHECK(all.hull() == want);
    CHECK(all.vertices().back() == points[want.indices.back()]);
  });
}

TEST_CASE("3D host input goes through a GPU within its budget", "[hull3][gpu][large]") {
  gpu device;
  cpu host;
  for (const auto* const family : {"sphere", "box faces"}) {
    const auto points = space_points<double>(family, 100'000, 1);
    for (const std::size_t budget : {std::size_t{1} << 30, std::size_t{20} << 20}) {
      device.release_scratch();
      device.set_memory_budget(budget);
      CHECK(convex_hull(device, points) == convex_hull(host, points));
      CHECK(device.peak_scratch_bytes() > 0);
      CHECK(device.peak_scratch_bytes() <= budget);
    }
  }
  const std::vector<point3<wide_int<128>>> wide(5);
  CHECK(convex_hull(device, wide) == convex_hull(host, wide));
}

TEST_CASE("wide 3D points have the hull of the narrow ones that they scale", "[hull3][host]") {
  cpu host;
  for (std::uint64_t seed = 0; const auto family : space_families) {
    CAPTURE(family, ++seed);
    const auto narrow = space_points<std::int64_t>(family, 60, seed);
    // Times 2^128, plus an offset in the lower limbs.
    const auto widen = [](std::int64_t value) {
      wide_int<192> number{};
      number.limbs[0] = 12345;
      number.limbs[2] = static_cast<std::uint64_t>(value);
      return number;
    };
    std::vector<point3<wide_int<192>>> wide;
    for (const point3<std::int64_t> p : narrow) {
      wide.push_back({widen(p.x), widen(p.y), widen(p.z)});
    }
    const hull3 want = convex_hull(host, narrow);
    const hull3 got = convex_hull(host, wide);
    REQUIRE(got.triangles == want.triangles);
    REQUIRE(got.indices == want.indices);
    REQUIRE(within_ulps(got.area, std::ldexp(want.area, 256)));
    REQUIRE(within_ulps(got.volume, std::ldexp(want.volume, 384)));
  }
  const std::vector<point3<wide_int<2112>>> too_wide(4);
  CHECK_THROWS_WITH(convex_hull(host, too_wide), contains("may have 2048 bits, not 2112"));
}

TEST_CASE("wide 3D points whose differences fit in two doubles, or just fail to", "[hull3][host]") {
  cpu host;
  for (std::uint64_t seed = 0; const auto family : space_families) {
    const auto narrow = space_points<std::int64_t>(family, 60, ++seed);
    const hull3 want = convex_hull(host, narrow);
    for (const int shift : {0, 41, 42, 43, 63}) {
      CAPTURE(family, seed, shift);
      const auto widen = [&](std::int64_t value) {
        return wide_int<128>{detail::int128{value} << shift};
      };
      std::vector<point3<wide_int<128>>> wide;
      for (const point3<std::int64_t> p : narrow) {
        wide.push_back({widen(p.x), widen(p.y), widen(p.z)});
      }
      const hull3 got = convex_hull(host, wide);
      REQUIRE(got.triangles == want.triangles);
      REQUIRE(within_ulps(got.volume, std::ldexp(want.volume, 3 * shift)));
      for (std::size_t f = 0; f < want.planes.size(); ++f) {
        REQUIRE(std::fabs(std::ldexp(got.planes[f].offset, -shift) - want.planes[f].offset) <=
                0x1p14);
      }
    }
  }
}

TEST_CASE("a 3D hull survives the failure of each allocation", "[hull3][host]") {
  const auto points = space_points<double>("cylinder", 100, 1);
  cpu host;
  for (std::size_t allowed = 0;; ++allowed) {
    try {
      const hull3 hull = hull3_with_allowance(points, allowed);
      CHECK(hull == convex_hull(host, points));
      CHECK(allowed > 30);
      return;
    } catch (const out_of_memory&) {
      REQUIRE(allowed < 1000);
    }
  }
}

TEST_CASE("a 3D hull's memory is linear in its input", "[hull3][host][large]") {
  for (const auto& [family, bytes] : {std::pair{"sphere", 1024}, {"cone", 1024}, {"cube", 48}}) {
    cpu host;
    const auto points = space_points<double>(family, 100'000, 1);
    CHECK(convex_hull(host, points).dimension == 3);
    CHECK(host.peak_scratch_bytes() < points.size() * bytes);
  }
}

TEST_CASE("the 3D certificate accepts only the right hull", "[hull3][host]") {
  const auto points = space_points<double>("ball", 200, 1);
  cpu host;
  const hull3 right = convex_hull(host, points);
  const auto objection = [&](auto spoil) {
    auto changed = points;
    hull3 hull = right;
    spoil(changed, hull);
    return cgal_objection(changed, hull);
  };
  const std::uint64_t last = right.indices.back();
  std::uint64_t inner = 0;
  while (std::ranges::binary_search(right.indices, inner)) {
    ++inner;
  }
  CHECK(objection([](auto&, auto&) {}).empty());
  CHECK_THAT(objection([&](auto& p, auto&) { p[inner] = {0, 0, 1.01}; }), contains("outside"));
  CHECK_THAT(objection([&](auto& p, auto&) { p[inner] = p[last]; }), contains("twin"));
  CHECK_THAT(objection([&](auto& p, auto&) { p[last] = {0, 0, 0}; }), contains("concave"));
  CHECK_THAT(objection([](auto&, auto& h) { h.neighbours[3][0] = 3; }), contains("closed"));
  CHECK_THAT(objection([](auto&, auto& h) { std::swap(h.triangles[0], h.triangles[1]); }),
             contains("order"));
  CHECK_THAT(objection([](auto&, auto& h) { h.volume *= 1 + 2e-15; }), contains("volume"));
  CHECK_THAT(objection([](auto&, auto& h) { h.planes[2].offset += 1e-14; }), contains("plane"));
  auto fewer = points;
  fewer[last] = {0, 0, 0};
  CHECK_FALSE(cgal_agrees(points, convex_hull(host, fewer)));
}

}  // namespace
}  // namespace taut::testing
