#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include <taut/geometry/kit/verify.hpp>

#include "support/cgal_oracle.hpp"
#include "support/checks.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

using ring = std::vector<std::uint64_t>;

template <class Points, class Ring>
hull_verdict verdict_of(const Points& points, const Ring& claimed) {
  cpu host;
  return subject::current().kind() == backend_kind::gpu
             ? verify_hull(subject::current().device(), points, claimed)
             : verify_hull(host, points, claimed);
}

TEST_CASE("each fault has its witness", "[verify][executor]") {
  // A pentagon; then 5 on an edge, 6 inside, and 7 the same as 2.
  const std::vector<point2<double>> points{{0, 0},  {4, 0}, {5, 3}, {2, 5},
                                           {-1, 3}, {2, 0}, {2, 2}, {5, 3}};
  const auto require = [&](const ring& claimed, hull_fault fault, std::uint64_t witness = 0,
                           const ring& redundant = {}) {
    CAPTURE(claimed);
    const hull_verdict found = verdict_of(points, claimed);
    CHECK(found.fault == fault);
    CHECK((fault == hull_fault::point_outside ? found.point : found.vertex) == witness);
    CHECK(found.redundant == redundant);
  };
  require({2, 3, 4, 0, 1}, hull_fault::none);
  require({0, 4, 3, 7, 1, 0}, hull_fault::none);
  require({0, 5, 1, 2, 7, 3, 4}, hull_fault::none, 0, {1, 4});
  require({0, 1, 2, 4}, hull_fault::point_outside, 3);
  require({0, 1, 2, 6, 3, 4}, hull_fault::reflex_turn, 3);
  require({0, 1, 5, 1, 2, 3, 4}, hull_fault::reflex_turn, 1);
  require({4, 1, 3, 0, 2}, hull_fault::winds_twice, 3);
  require({4, 0, 1, 2, 3, 4, 0, 1, 2, 3}, hull_fault::winds_twice, 5);
  require({0, 1, 8}, hull_fault::not_an_input_point, 2);
  require({}, hull_fault::point_outside, 0);
  require({0}, hull_fault::point_outside, 1);
  require({0, 5, 1}, hull_fault::point_outside, 2, {1});
  CHECK(verdict_of(points, ring{0, 4, 3, 2, 1}).clockwise);

  std::vector claimed(points.begin(), points.begin() + 5);
  CHECK(verdict_of(points, claimed).fault == hull_fault::none);
  claimed[3].y += 0x1p-50;
  CHECK(verdict_of(points, claimed).fault == hull_fault::not_an_input_point);
  CHECK(verdict_of(points, claimed).vertex == 3);
  claimed[1].x = std::numeric_limits<double>::quiet_NaN();
  CHECK(rejected_index([&] { verdict_of(points, claimed); }) == 1);
}

TEMPLATE_TEST_CASE("CGAL's hull is right, and wrong with any vertex left out", "[verify][executor]",
                   double, std::int64_t) {
  for (const auto family : hard_families) {
    CAPTURE(family);
    const auto points = hard_points<TestType>(family, 300, 5);
    ring claimed = cgal_hull(points).indices;
    std::ranges::rotate(claimed, claimed.begin() + (std::ssize(claimed) / 2));
    std::ranges::reverse(claimed);
    const hull_verdict right = verdict_of(points, claimed);
    CHECK((right.fault == hull_fault::none && right.redundant.empty()));
    claimed.pop_back();
    CHECK(verdict_of(points, claimed).fault == hull_fault::point_outside);
  }
}

}  // namespace
}  // namespace taut::testing
