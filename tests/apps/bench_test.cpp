// The benchmark's word "verified" rests on these checks, so they must be able to fail.
#include <cstdint>
#include <utility>
#include <vector>

#include <taut/geometry/orient2d.hpp>

#include "bench/cgal.hpp"
#include "support/catch.hpp"

namespace taut::testing {
namespace {

TEST_CASE("the benchmark's certificate accepts only the right hull", "[bench]") {
  // Point 5 is on an edge, 6 repeats 2, and 7 is outside the rectangle by an ulp.
  const std::vector<point2<double>> points{{0, 0}, {4, 0}, {4, 3}, {0, 3},
                                           {1, 1}, {2, 0}, {4, 3}, {2, 3 + 0x1p-51}};
  const auto accepts = [&](std::vector<std::uint64_t> indices, double area = 12) {
    return bench::cgal_confirms(points, hull2{std::move(indices), 2, area, 14});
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
  const bench::triple_arrays tests{families::near_collinear_triple, 5000};
  std::vector<sign> signs(5000);
  cpu executor;
  orient2d(executor, tests.a.span(), tests.b.span(), tests.c.span(), signs);
  CHECK(bench::cgal_confirms(tests, signs));
  signs.back() = signs.back() == sign::zero ? sign::positive : sign::zero;
  CHECK_FALSE(bench::cgal_confirms(tests, signs));
}

}  // namespace
}  // namespace taut::testing
