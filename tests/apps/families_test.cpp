#include <cmath>
#include <cstdint>
#include <set>
#include <utility>

#include <taut/geometry/kit/detail/point_families.hpp>
#include "support/catch.hpp"

namespace taut::testing {
namespace {

TEST_CASE("the grid has every cell once, out of order", "[families]") {
  constexpr std::uint64_t count = 2500;
  std::set<std::pair<double, double>> cells;
  int in_place = 0;
  for (std::uint64_t i = 0; i < count; ++i) {
    const auto p = families::grid({.seed = 3, .index = i, .count = count});
    cells.emplace(p.x, p.y);
    in_place += p.x + (50 * p.y) == static_cast<double>(i) ? 1 : 0;
  }
  CHECK(cells.size() == count);
  CHECK(*cells.rbegin() == std::pair{49.0, 49.0});
  CHECK(in_place < 20);
}

TEST_CASE("the random families have their stated second moments", "[families]") {
  const auto mean_square = [](families::point (*family)(const families::draw&)) {
    constexpr std::uint64_t count = 100'000;
    double sum = 0;
    for (std::uint64_t i = 0; i < count; ++i) {
      const families::point p = family({.seed = 1, .index = i, .count = count});
      sum += (p.x * p.x) + (p.y * p.y);
    }
    return sum / count;
  };
  CHECK(std::fabs(mean_square(families::square) - (2.0 / 3)) < 0.01);
  CHECK(std::fabs(mean_square(families::disk) - 0.5) < 0.01);
  CHECK(std::fabs(mean_square(families::gaussian) - 2) < 0.03);
  CHECK(std::fabs(mean_square(families::circle) - 1) < 1e-9);
  CHECK(std::fabs(mean_square(families::strip) - (1.0 / 3)) < 0.01);
}

}  // namespace
}  // namespace taut::testing
