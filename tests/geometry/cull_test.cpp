#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <hwy/targets.h>

#include <taut/core/detail/test_backend.hpp>
#include <taut/geometry/hull2/detail/hull2_call.hpp>

#include "support/cgal_oracle.hpp"
#include "support/checks.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

template <coordinate T>
std::size_t survivors(const std::vector<point2<T>>& points,
                      const detail::hull2_tuning& tuning = {}) {
  detail::test_backend backend{1};
  return cull_interior(backend, detail::strided(points.data(), points.size()), tuning).size();
}

TEST_CASE("the slabs tile the line in order", "[cull][host]") {
  using detail::slabs;
  for (int slab = 1; slab + 1 < slabs::count; ++slab) {
    CAPTURE(slab);
    const double left = slabs::left_edge(slab);
    const double right = slabs::left_edge(slab + 1);
    REQUIRE(left < right);
    REQUIRE(slabs::of(left + 0x1p-52) == slab);
    REQUIRE(slabs::of(right - 0x1p-52) == slab);
  }
  CHECK(slabs::of(-1e300) == 0);
  CHECK(slabs::of(1) == slabs::count - 1);
}

TEST_CASE("the fences leave few points of every shape with an inside", "[cull][host]") {
  constexpr std::size_t count = 1'000'000;
  constexpr detail::hull2_tuning thorough{.cull_threshold = 2000,
                                          .exact_cull_threshold = count + 1};
  for (const auto& family :
       {families::square, families::disk, families::gaussian, families::strip}) {
    CHECK(survivors(plain_points<double>(family, count), thorough) < 2000);
  }
  CHECK(survivors(plain_points<std::int64_t>(families::grid, count), thorough) < 5000);

  auto points = plain_points<double>(families::disk, count);
  std::ranges::sort(points, {}, &point2<double>::x);
  CHECK(survivors(points, thorough) < 2000);

  // A town's positions, with one receiver in a hundred reporting 0, 0.
  for (std::size_t i = 0; i < count; ++i) {
    points[i] =
        i % 100 == 0 ? point2{0.0, 0.0} : point2{13 + (points[i].x / 10), 52 + (points[i].y / 10)};
  }
  CHECK(survivors(points, thorough) < count / 50);
}

TEST_CASE("the exact cull drops what no fence does", "[cull][host]") {
  constexpr std::size_t count = 100'000;
  constexpr std::size_t few = count / 25;
  constexpr detail::hull2_tuning tuning{.cull_threshold = 2000, .exact_cull_threshold = 2000};
  const auto left_of = [&](const std::vector<point2<double>>& points) {
    return survivors(points, tuning);
  };
  const auto disk = plain_points<double>(families::disk, count);
  auto circle = plain_points<double>(families::circle, count);
  const auto shaped = [&](auto point_at) {
    std::vector<point2<double>> points(count);
    std::ranges::generate(points, [&, i = std::size_t{0}]() mutable { return point_at(i++); });
    return points;
  };
  CHECK(left_of(shaped([&](std::size_t i) { return circle[i % 13]; })) < few);
  CHECK(left_of(shaped([&](std::size_t i) { return circle[i % 397]; })) < count / 2);
  CHECK(left_of(shaped([&](std::size_t i) { return point2{disk[i].x, -2 * disk[i].x}; })) < few);
  CHECK(left_of(shaped([&](std::size_t i) {
          return point2{circle[i % 5].x + (1e-9 * disk[i].x), circle[i % 5].y + (1e-9 * disk[i].y)};
        })) < few);
  CHECK(left_of(circle) == count);
  circle[77] = {-9, -9};
  circle[5000] = {9, -3};
  circle[90'001] = {0, 9};
  CHECK(left_of(circle) == 3);
}

TEMPLATE_TEST_CASE("a fence along the hull's edges encloses nothing on or beyond them",
                   "[cull][host]", double, std::int64_t) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    CAPTURE(seed);
    // For one seed, the first family lies on a polygon's corners and the middles of its edges, and
    // the second within two ulps of those edges.
    const auto anchors = hard_points<TestType>("repeats", 200, seed);
    const auto ring = cgal_hull(anchors).indices;
    detail::test_backend backend{seed};
    const detail::point_sample sample{detail::strided(anchors.data(), anchors.size())};
    const auto state = draw_fence(backend, sample);
    const auto encloses = [&](point2<TestType> p) {
      return state.data()->built.encloses(state.data()->frame.map(p));
    };

    int enclosed_but_not_inside = 0;
    for (const point2<TestType> p : hard_points<TestType>("near edges", 20'000, seed)) {
      for (std::size_t i = 0; encloses(p) && i < ring.size(); ++i) {
        const sign lies = orient2d(anchors[ring[i]], anchors[ring[(i + 1) % ring.size()]], p);
        enclosed_but_not_inside += lies != sign::positive ? 1 : 0;
      }
    }
    CHECK(enclosed_but_not_inside == 0);
    CHECK(std::ranges::any_of(hard_points<TestType>("disk", 2000, seed), encloses));
  }
}

TEST_CASE("hulls are right when the fence lies along their edges", "[cull][backend]") {
  // With so few corners, and all points sampled, the fence lies along the hull's edges.
  detail::hull2_tuning tuning = eager_tuning;
  tuning.sample_ratio = 1;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    const auto doubles = hard_points<double>("near edges", 4000, seed);
    CHECK(subject::current().hull(doubles, tuning).indices == cgal_hull(doubles).indices);
    const auto integers = hard_points<std::int64_t>("near edges", 2000, seed);
    CHECK(subject::current().hull(integers, tuning).indices == cgal_hull(integers).indices);
  }
}

TEMPLATE_TEST_CASE("scratch memory stays within its bounds", "[cull][backend][large]", double,
                   float) {
  constexpr std::size_t count = 1'500'000;
  constexpr std::size_t input_bytes = count * sizeof(point2<TestType>);
  for (const auto& family : {families::square, families::disk, families::gaussian}) {
    subject::current().hull(plain_points<TestType>(family, count));
    CHECK(subject::current().scratch_bytes() <= input_bytes / 10);
  }
  // The first pass breaks off here, and no copy of the input follows.
  subject::current().hull(plain_points<TestType>(families::repeats, count));
  CHECK(subject::current().scratch_bytes() <= input_bytes / 3);

  subject::current().hull(plain_points<TestType>(families::circle, count));
  CHECK(subject::current().scratch_bytes() > input_bytes);
  CHECK(subject::current().scratch_bytes() <= 5 * input_bytes);

  constexpr std::size_t pruned = 30'000;
  subject::current().hull(plain_points<TestType>(families::circle, pruned));
  CHECK(subject::current().scratch_bytes() <= 5 * pruned * sizeof(point2<TestType>));
}

TEST_CASE("every set of vector instructions on this machine gives the same results",
          "[cull][host]") {
  const auto points = hard_points<double>("near edges", 20'003, 1);
  const auto tests = hard_tests<double>("ulp grid", 2003, 1);
  const auto want_indices = cgal_hull(points).indices;
  const auto want_signs = cgal_orientations(tests.a, tests.b, tests.c);
  cpu executor;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    std::vector<sign> signs(want_signs.size());
    orient2d(executor, tests.a, tests.b, tests.c, signs);
    const hull2 hull = convex_hull(executor, points);
    hwy::SetSupportedTargetsForTest(0);
    CHECK(signs == want_signs);
    CHECK(hull.indices == want_indices);
  }
}

}  // namespace
}  // namespace taut::testing
