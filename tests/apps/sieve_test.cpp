#include <limits>
#include <random>
#include <vector>

#include <taut/geometry/locate.hpp>

#include "apps/assertions.hpp"
#include "io/read/column_sieve.hpp"

namespace taut::testing {
namespace {

/// From a few cells, at either end of the range too, to all of it.
struct stored_range {
  int bits;
  std::uint32_t base;

  explicit stored_range(int trial)
      : bits{std::array{2, 3, 6, 12, 32}.at(trial % 5)},
        base{std::array{0U, 0x7ffffffcU, 0x80000000U}.at(trial % 3)} {}

  std::int32_t draw(std::mt19937& random) const {
    return static_cast<std::int32_t>(base + (random() >> (32 - bits)));
  }

  /// Into clusters far apart.
  [[nodiscard]] bool wraps() const { return base == 0x7ffffffcU; }
};

TEST_CASE("a sieve holds nearly all that is strictly inside a hull, and nothing else",
          "[formats]") {
  using point = point2<std::int32_t>;
  std::mt19937 random{1};
  cpu host;
  for (int trial = 0; trial < 300; ++trial) {
    CAPTURE(trial);
    const stored_range range{trial};
    const auto draw = [&] { return range.draw(random); };
    std::vector<point> points(1 + (trial % 23));
    std::vector<point> queries(500);
    for (auto* const some : {&points, &queries}) {
      std::ranges::generate(*some, [&] { return point{draw(), draw()}; });
    }
    queries.insert(queries.end(), points.begin(), points.end());
    std::vector<sign> places(queries.size());
    locate(host, points, convex_hull(host, points), queries, places);
    const io::interior_sieve sieve = io::interior_sieve::within(points);
    int wrong = 0;
    int missed = 0;
    for (std::size_t i = 0; i < queries.size(); ++i) {
      const bool held = sieve.holds({queries[i].x, queries[i].y});
      wrong += held && places[i] != sign::positive ? 1 : 0;
      missed += !held && places[i] == sign::positive ? 1 : 0;
    }
    CHECK(wrong == 0);
    CHECK((missed <= 10 || range.wraps()));
  }
}

TEST_CASE("a sieve in space holds most of a hull, and nothing at its top or bottom", "[formats]") {
  using point = point3<std::int32_t>;
  std::mt19937 random{1};
  cpu host;
  for (int trial = 0; trial < 90; ++trial) {
    CAPTURE(trial);
    const stored_range range{trial};
    const auto draw = [&] { return range.draw(random); };
    std::vector<point> points(trial < 75 ? trial : 5000);
    std::vector<point> queries(1000);
    for (auto* const some : {&points, &queries}) {
      std::ranges::generate(*some, [&] { return point{draw(), draw(), draw()}; });
    }
    queries.insert(queries.end(), points.begin(), points.end());
    const io::column_sieve sieve{points, 0};
    std::vector<point3<double>> beside;
    for (const auto [x, y, z] : queries) {
      if (sieve.holds({x, y, z})) {
        beside.insert(beside.end(), {{1.0 * x, 1.0 * y, z - 0.005}, {1.0 * x, 1.0 * y, z + 0.005}});
      }
    }
    std::vector<sign> places(beside.size());
    locate(host, points, convex_hull(host, points), beside, places);
    CHECK(std::ranges::count(places, sign::negative) == 0);
    const std::size_t held = beside.size() / 2;
    CHECK((held > 5000 || trial < 75 || range.bits < 12 || range.wraps()));
  }
}

}  // namespace
}  // namespace taut::testing
