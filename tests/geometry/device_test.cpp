// What only the GPU executor does.
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "support/cgal_oracle.hpp"
#include "support/checks.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

constexpr double quiet_nan = std::numeric_limits<double>::quiet_NaN();

TEST_CASE("tests in host memory cross the bus in chunks", "[orient2d][gpu][large]") {
  auto tests = hard_tests<double>("near line", 4'500'000, 1);
  std::vector<sign> got(tests.a.size());
  std::vector<sign> want(tests.a.size());
  cpu reference;
  const auto run = [&](auto& executor, std::vector<sign>& signs) {
    return orient2d(executor, tests.a, tests.b, tests.c, signs);
  };
  CHECK(run(subject::current().device(), got) == run(reference, want));
  require_signs(tests, got, want);
  tests.b[4'400'000].x = quiet_nan;
  CHECK(rejected_index([&] { run(subject::current().device(), got); }) == 4'400'000);
}

TEST_CASE("the asynchronous form reports through its status word", "[orient2d][gpu]") {
  gpu& executor = subject::current().device();
  auto tests = hard_tests<double>("line through zero", 3000, 1);
  device_buffer<sign> signs{executor, tests.a.size()};
  device_buffer status{executor, std::vector<std::uint64_t>{99}};
  const auto queue = [&] {
    orient2d.async(executor, device_buffer{executor, tests.a}, device_buffer{executor, tests.b},
                   device_buffer{executor, tests.c}, signs, status);
    return status.to_host().front();
  };
  CHECK(queue() == 0);
  require_signs(tests, signs.to_host(), cgal_orientations(tests.a, tests.b, tests.c));
  tests.c[77].y = quiet_nan;
  CHECK(queue() == 78);
}

TEMPLATE_TEST_CASE("a hull from host memory equals the CPU's", "[hull2][gpu]",
                   TAUT_COORDINATE_TYPES) {
  cpu reference;
  for (const std::size_t count : {0, 1, 500, 50'000}) {
    for (const auto* const family : {"disk", "circle", "repeats"}) {
      CAPTURE(family, count);
      const auto points = hard_points<TestType>(family, count, 4);
      CHECK(convex_hull(subject::current().device(), points) == convex_hull(reference, points));
    }
  }
}

TEST_CASE("columns in device memory need no copy", "[hull2][gpu]") {
  gpu& executor = subject::current().device();
  const device_buffer x{executor, std::vector<std::int32_t>{0, 2, 1, 0}};
  const device_buffer y{executor, std::vector<std::int32_t>{0, 0, 1, 2}};
  const device_hull2 hull = convex_hull(executor, device_point2_view{x, y});
  CHECK(hull.indices.to_host() == std::vector<std::uint64_t>{0, 1, 3});
  CHECK(hull.area == 2);
}

}  // namespace
}  // namespace taut::testing
