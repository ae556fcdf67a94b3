// The hulls that do not wait, beside those that do.
#include <cmath>
#include <cstdint>
#include <vector>

#include <taut/geometry/hull2/detail/queued_hull_call.hpp>
#include <taut/geometry/hull3/detail/queued_hull3_call.hpp>
#include <taut/geometry/points/detail/uploads.hpp>

#include "support/checks.hpp"
#include "support/hard_inputs.hpp"
#include "support/space_inputs.hpp"

namespace taut::testing {
namespace {

template <class Call>
void run_on_host_subject(const Call& asked) {
  if (cpu host; subject::current().kind() == backend_kind::cpu) {
    run_on_cpu(host, asked);
  } else {
    detail::test_backend backend{asked.points.size};
    run_on_test_backend(backend, asked);
  }
}

struct queued_result {
  std::vector<std::uint64_t> indices;
  hull_status status{7, 7};
};

template <coordinate T>
queued_result queued_hull(const std::vector<point2<T>>& points, std::size_t room) {
  queued_result found{std::vector<std::uint64_t>(room)};
  const detail::queued_hull_call asked{any_host_points2{points}, found.indices, &found.status};
  if (subject::current().kind() == backend_kind::gpu) {
    gpu& device = subject::current().device();
    device_buffer indices{device, found.indices};
    device_buffer<hull_status> status{device, 1};
    convex_hull_async(device, device_buffer{device, points}, indices, status);
    return {indices.to_host(), status.to_host()[0]};
  }
  run_on_host_subject(asked);
  return found;
}

struct queued_solid {
  std::vector<std::uint64_t> indices;
  std::vector<std::array<std::uint64_t, 3>> triangles;
  hull3_status status{7, 7, 7};
};

/// With room for so many vertices and triangles.
queued_solid queued_hull(any_host_points3 points, std::size_t vertices, std::size_t triangles) {
  queued_solid found;
  found.indices.resize(vertices);
  found.triangles.resize(triangles);
  if (subject::current().kind() == backend_kind::gpu) {
    gpu& device = subject::current().device();
    device_buffer indices{device, found.indices};
    device_buffer corners{device, found.triangles};
    device_buffer<hull3_status> status{device, 1};
    detail::uploader up{device};
    convex_hull_async(device, any_device_points3{upload(up, points)}, indices, corners, status);
    return {indices.to_host(), corners.to_host(), status.to_host()[0]};
  }
  run_on_host_subject(
      detail::queued_hull3_call{points, found.indices, found.triangles, &found.status});
  return found;
}

void require_same_solid(any_host_points3 points) {
  cpu host;
  const hull3 want = convex_hull(host, points);
  const queued_solid got = queued_hull(points, want.indices.size(), want.triangles.size());
  REQUIRE(got.status == hull3_status{want.indices.size(), want.triangles.size(), 0});
  REQUIRE(got.indices == want.indices);
  REQUIRE(got.triangles == want.triangles);
}

TEMPLATE_TEST_CASE("a hull that does not wait is the same hull", "[hull2][backend]",
                   TAUT_COORDINATE_TYPES) {
  cpu host;
  for (std::uint64_t seed = 0; const auto family : hard_families) {
    for (const std::size_t count : {std::size_t{0}, 1 + (seed % 3),
                                    (1024 * (1 + (seed % 5))) + (seed % 2), std::size_t{20'000}}) {
      ++seed;
      CAPTURE(family, count, seed);
      const auto points =
          hard_points<TestType>(family, subject::current().skips(5) ? 1 : count, seed);
      const hull2 want = convex_hull(host, points);
      const queued_result got = queued_hull(points, want.indices.size());
      REQUIRE(got.status == hull_status{want.indices.size(), 0});
      REQUIRE(got.indices == want.indices);
    }
  }
}

TEST_CASE("a hull that does not wait says what did not fit, and what is not finite",
          "[hull2][backend]") {
  std::vector<point2<double>> points{{0, 0}, {2, 0}, {1, 1}, {2, 2}, {0, 2}};
  const queued_result cut = queued_hull(points, 3);
  CHECK(cut.status == hull_status{4, 0});
  CHECK(cut.indices == std::vector<std::uint64_t>{0, 1, 3});
  for (const std::size_t count : {9, 30'000}) {
    points.resize(count, {NAN, 1});
    CHECK(queued_hull(points, 3).status == hull_status{0, 6});
  }
}

TEMPLATE_TEST_CASE("a 3D hull that does not wait is the same hull", "[hull3][backend]",
                   TAUT_COORDINATE_TYPES) {
  for (std::uint64_t seed = sizeof(TestType); const auto family : space_families) {
    for (const std::size_t count : {seed % 5, std::size_t{9}, std::size_t{300}}) {
      ++seed;
      CAPTURE(family, count, seed);
      require_same_solid(
          space_points<TestType>(family, subject::current().skips(7) ? 1 : count, seed));
    }
  }
}

TEST_CASE("a 3D hull that does not wait reuses its pool of triangles", "[hull3][backend]") {
  for (const std::string_view family : {"sphere", "cone", "flat circle"}) {
    CAPTURE(family);
    require_same_solid(space_points<double>(family, 6000, 1));
  }
}

TEST_CASE("a 3D hull that does not wait says what did not fit, and what is not finite",
          "[hull3][backend]") {
  std::vector<point3<double>> points{{1, 1, 0}, {0, 0, 0}, {0, 2, 0},
                                     {2, 2, 0}, {2, 0, 0}, {1, 1, 1}};
  const queued_solid cut = queued_hull(points, 2, 1);
  CHECK(cut.status == hull3_status{5, 6, 0});
  CHECK(cut.indices == std::vector<std::uint64_t>{1, 2});
  CHECK(cut.triangles[0] == std::array<std::uint64_t, 3>{1, 2, 3});
  points.resize(9, {1, INFINITY, 1});
  CHECK(queued_hull(points, 9, 9).status == hull3_status{0, 0, 7});
}

}  // namespace
}  // namespace taut::testing
