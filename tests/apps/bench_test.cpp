// The benchmark's word "verified" rests on these checks, so they must be able to fail.
#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <taut/geometry/predicates.hpp>

#include "support/catch.hpp"
#include "support/certificates.hpp"
#include "support/test_table.hpp"
#include "support/wide_tests.hpp"

namespace taut::testing {
namespace {

TEST_CASE("the benchmark's certificate accepts only the right hull", "[bench]") {
  // Point 5 is on an edge, 6 repeats 2, and 7 is outside the rectangle by an ulp.
  const std::vector<point2<double>> points{{0, 0}, {4, 0}, {4, 3}, {0, 3},
                                           {1, 1}, {2, 0}, {4, 3}, {2, 3 + 0x1p-51}};
  const auto accepts = [&](std::vector<std::uint64_t> indices, double area = 12) {
    return confirms_hull(points, hull2{std::move(indices), 2, area, 14});
  };
  CHECK(accepts({0, 1, 2, 7, 3}));
  CHECK_FALSE(accepts({0, 1, 2, 7, 3}, 12.001));
  CHECK_FALSE(accepts({0, 1, 2, 3}));
  CHECK_FALSE(accepts({0, 5, 1, 2, 7, 3}));
  CHECK_FALSE(accepts({0, 1, 6, 7, 3}));
  CHECK_FALSE(accepts({1, 2, 7, 3, 0}));
  CHECK_FALSE(accepts({0, 3, 7, 2, 1}));
  CHECK_FALSE(accepts({0, 1, 2, 7, 8}));
}

TEST_CASE("the benchmark notices one wrong sign", "[bench]") {
  const test_table tests{"incircle-near", 5000};
  std::vector<std::int8_t> signs(5000);
  cpu executor;
  tests.run<memory_space::host>(executor, tests.arrays().data(), signs);
  CHECK(tests.differences_from_cgal(signs) == 0);
  signs.back() = 0;
  CHECK(tests.differences_from_cgal(signs) == 1);
}

TEST_CASE("the checks of sorts and of the pipeline can fail", "[bench]") {
  const std::vector keys{2.0, 1.0, 2.0};
  CHECK(is_stable_sort<double>(keys, {1, 2, 2}, {1, 0, 2}, 3));
  CHECK_FALSE(is_stable_sort<double>(keys, {1, 2, 2}, {1, 2, 0}, 3));
  CHECK_FALSE(is_stable_sort<double>(keys, {1, 2, 2}, {1, 0, 0}, 3));
  CHECK_FALSE(is_stable_sort<double>(keys, {2, 1, 2}, {0, 1, 2}, 3));
  CHECK_FALSE(is_stable_sort<double>(keys, {1, 2, 3}, {1, 0, 2}, 3));

  const std::vector<point2<double>> points{{0, 0}, {4, 1}, {1, 3}, {4, 1}};
  const std::vector<std::uint64_t> offsets{0, 4};
  cpu executor;
  hull2_groups hulls = convex_hulls(executor, points, offsets);
  auto measures = measure(executor, points, hulls);
  CHECK(confirms_groups(points, offsets, hulls, measures));
  CHECK(confirms_rectangles(points, hulls, measures));
  hulls.indices[1] = 3;
  CHECK_FALSE(confirms_groups(points, offsets, hulls, measures));
  measures[0].min_rectangle.corners[0].y += 1e-9;
  CHECK_FALSE(confirms_rectangles(points, hulls, measures));

  CHECK(confirms_unique(points, {{0, 2, 1}, {1, 1, 2}, {0, 2, 1, 2}}));
  CHECK_FALSE(confirms_unique(points, {{0, 2, 3}, {1, 1, 2}, {0, 2, 1, 2}}));
  const std::vector<point2<double>> queries{{1, 1}, {2, 0.5}};
  const auto ring = std::span{points}.first(3);
  CHECK(confirms_places(ring, queries, std::vector{sign::positive, sign::zero}));
  CHECK_FALSE(confirms_places(ring, queries, std::vector{sign::positive, sign::positive}));
}

TEST_CASE("the degenerate wide tests are half collinear, and GMP sees it", "[bench]") {
  for (const int bits : {9, 128, 2048}) {
    CAPTURE(bits);
    const wide_tests tests{wide_family::degenerate, bits, 1000};
    const std::vector<sign> want = gmp_tests{tests}.signs();
    CHECK(std::ranges::count(want, sign::zero) == 500);
    CHECK(std::ranges::count(want, sign::negative) > 150);

    const auto corner = [&](std::size_t k) {
      return wide_point2_view{&tests.words()[tests.offset(k, 0, 0)],
                              &tests.words()[tests.offset(k, 0, 1)], tests.size(),
                              tests.offset(0, 1, 0), tests.limbs()};
    };
    std::vector<sign> signs(tests.size());
    cpu executor;
    const stage_counts counts = orient2d(executor, corner(0), corner(1), corner(2), signs);
    CHECK(signs == want);
    CHECK(counts.wide == (bits == 9 ? 500 : 1000));
  }
}

}  // namespace
}  // namespace taut::testing
