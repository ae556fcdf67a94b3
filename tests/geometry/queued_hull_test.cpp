// The 2D hull that does not wait, beside the one that does.
#include <cmath>
#include <cstdint>
#include <vector>

#include <taut/geometry/hull2/detail/queued_hull_call.hpp>

#include "support/checks.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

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
  if (cpu host; subject::current().kind() == backend_kind::cpu) {
    run_on_cpu(host, asked);
  } else {
    detail::test_backend backend{points.size()};
    run_on_test_backend(backend, asked);
  }
  return found;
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

}  // namespace
}  // namespace taut::testing
