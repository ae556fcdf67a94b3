#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/locate.hpp>

#include "support/cgal_oracle.hpp"
#include "support/checks.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

TEMPLATE_TEST_CASE("chunks and merges give the very hull of one call", "[pipeline][executor]",
                   double, std::int32_t) {
  in_each_memory([](auto& executor, auto place, auto /*fetch*/) {
    for (const auto family : hard_families) {
      if (subject::current().skips(9)) {
        continue;
      }
      CAPTURE(family);
      const auto points = hard_points<TestType>(family, 1000, 1);
      hull_accumulator<TestType> early;
      hull_accumulator<TestType> late;
      for (std::ptrdiff_t first = 0, size = 0; first < 1000; first += size, size = (2 * size) + 1) {
        const auto begin = points.begin() + first;
        (first < 200 ? early : late)
            .add(executor, place(std::vector(begin, begin + std::min(size, 1000 - first))));
      }
      early.merge(late);
      cpu host;
      const hull2 want = convex_hull(host, points);
      CHECK(early.hull() == want);
      CHECK(want.indices == cgal_hull(points).indices);
      CHECK(early.size() == 1000);
      CHECK(early.vertices().back() == points[want.indices.back()]);
    }
  });
}

TEST_CASE("a failed chunk changes nothing, and indices go past 2^32", "[pipeline][executor]") {
  in_each_memory([](auto& executor, auto place, auto /*fetch*/) {
    using points = std::vector<point2<double>>;
    hull_accumulator<double> all;
    CHECK(all.hull() == hull2{});
    all.add(executor, place(points{{0, 0}, {1, 0}}));
    const hull2 before = all.hull();
    const points bad{{5, 5}, {std::numeric_limits<double>::infinity(), 0}};
    CHECK(rejected_index([&] { all.add(executor, place(bad)); }) == 3);
    CHECK((all.hull() == before && all.size() == 2));
    for (int doubling = 0; doubling < 32; ++doubling) {
      all.merge(all);
    }
    all.add(executor, place(points{{0, 1}}));
    CHECK(all.hull().indices == std::vector<std::uint64_t>{0, 1, std::uint64_t{1} << 33});
  });
}

TEST_CASE("host input goes through a GPU in chunks, under its budget", "[pipeline][gpu][large]") {
  constexpr std::size_t budget = 4 << 20;
  auto points = plain_points<double>(families::circle, 500'000);
  gpu executor;
  executor.set_memory_budget(budget);
  cpu host;
  const hull2 want = convex_hull(host, points);
  CHECK(convex_hull(executor, points) == want);
  CHECK(executor.peak_scratch_bytes() <= budget);

  const std::vector few(points.begin(), points.begin() + 10);
  std::vector<sign> got(points.size());
  std::vector<sign> places(points.size());
  locate(executor, few, convex_hull(host, few), points, got);
  locate(host, few, convex_hull(host, few), points, places);
  CHECK(got == places);
  points[499'000].x = std::numeric_limits<double>::quiet_NaN();
  CHECK(rejected_index([&] { static_cast<void>(convex_hull(executor, points)); }) == 499'000);
  CHECK(rejected_index([&] { locate(executor, few, convex_hull(host, few), points, got); }) ==
        499'000);
}

}  // namespace
}  // namespace taut::testing
