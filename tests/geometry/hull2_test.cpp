#include <algorithm>
#include <cfenv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

#include <taut/geometry/convex_hull.hpp>

#include "support/cgal_oracle.hpp"
#include "support/checks.hpp"
#include "support/fast_math.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

using optional_tuning = std::optional<detail::hull2_tuning>;
const std::array<optional_tuning, 2> tunings{std::nullopt, eager_tuning};

/// Families in which many tests need the wide stage, which takes a lone GPU thread a millisecond.
bool is_all_wide(std::string_view family) {
  return family == "line through zero" || family == "any exponent";
}

/// Removes ever smaller stretches of `points`, for as long as the hull stays wrong.
template <coordinate T>
std::vector<point2<T>> shrunk(std::vector<point2<T>> points, const optional_tuning& tuning) {
  int tries_left = 2000;
  for (std::size_t stretch = points.size() / 2; stretch > 0; stretch /= 2) {
    for (std::size_t at = 0; at + stretch <= points.size() && --tries_left > 0;) {
      auto fewer = points;
      fewer.erase(fewer.begin() + at, fewer.begin() + at + stretch);
      if (agrees(subject::current().hull(fewer, tuning), cgal_hull(fewer))) {
        at += stretch;
      } else {
        points = fewer;
      }
    }
  }
  return points;
}

/// Holds the hull under each tuning to CGAL's, and to the CPU's public call bit for bit.
template <coordinate T>
void require_right_hull(const std::vector<point2<T>>& points, layout shape = layout::interleaved) {
  if (subject::current().skips(13)) {
    return;
  }
  const hull2 want = cgal_hull(points);
  cpu reference;
  const hull2 on_cpu = convex_hull(reference, points);
  for (const optional_tuning& tuning : tunings) {
    const hull2 got = subject::current().hull(points, tuning, shape);
    if (!agrees(got, want)) {
      const auto smallest =
          points.size() < 50'000 ? shrunk(points, tuning) : decltype(shrunk(points, tuning)){};
      CAPTURE(tuning.has_value(), got, want, smallest);
      FAIL("the hull differs from CGAL's");
    }
    REQUIRE(got == on_cpu);
  }
}

TEST_CASE("degenerate input is a result with a dimension", "[hull2][backend]") {
  using points = std::vector<point2<double>>;
  for (const optional_tuning& tuning : tunings) {
    const auto hull = [&](const points& input) { return subject::current().hull(input, tuning); };
    CHECK(hull({}) == hull2{{}, -1, 0, 0});
    CHECK(hull({{2, 3}}) == hull2{{0}, 0, 0, 0});
    CHECK(hull(points(100, {2, 3})) == hull2{{0}, 0, 0, 0});
    CHECK(hull({{0.0, -0.0}, {-0.0, 0.0}}) == hull2{{0}, 0, 0, 0});
    CHECK(hull({{3, 4}, {6, 8}, {0, 0}, {6, 8}}) == hull2{{2, 1}, 1, 0, 20});
    CHECK(hull({{1, 5}, {1, 7}, {1, 2}}) == hull2{{2, 1}, 1, 0, 10});
    CHECK(hull({{0, 1}, {4, 3}, {0, 3}, {4, 1}, {4, 0}, {0, 0}, {0, 0}}) ==
          hull2{{5, 4, 1, 2}, 2, 12, 14});
  }
}

TEMPLATE_TEST_CASE("hulls of degenerate families equal CGAL's", "[hull2][backend]",
                   TAUT_COORDINATE_TYPES) {
  for (const auto family : hard_families) {
    std::uint64_t seed = 0;
    for (const std::size_t count : {2, 3, 4, 5, 9, 20, 50, 150, 700, 3000}) {
      if (count > 200 && is_all_wide(family)) {
        break;
      }
      CAPTURE(family, count, ++seed);
      require_right_hull(hard_points<TestType>(family, count, seed), static_cast<layout>(seed % 3));
    }
  }
}

TEST_CASE("hulls are right at sizes round every warp, block, tile and threshold",
          "[hull2][backend]") {
  for (std::size_t boundary = 16; boundary <= 65536; boundary *= 2) {
    for (const std::size_t count : {boundary - 1, boundary, boundary + 1}) {
      for (const auto* const family : {"circle", "disk"}) {
        CAPTURE(family, count);
        require_right_hull(hard_points<double>(family, count, count));
      }
    }
  }
}

TEMPLATE_TEST_CASE("culled degenerate families equal CGAL's", "[hull2][backend][large]",
                   TAUT_COORDINATE_TYPES) {
  for (const auto family : hard_families) {
    CAPTURE(family);
    require_right_hull(hard_points<TestType>(family, is_all_wide(family) ? 17'000 : 40'000, 11));
  }
}

TEST_CASE("hulls of millions of points equal CGAL's", "[hull2][backend][large]") {
  require_right_hull(plain_points<double>(families::disk, 3'000'000));
  require_right_hull(plain_points<float>(families::gaussian, 2'000'000), layout::columns);
  require_right_hull(plain_points<std::int32_t>(families::grid, 2'000'000));
  require_right_hull(plain_points<double>(families::strip, 1'000'000));
  require_right_hull(plain_points<float>(families::circle, 1'100'000));
}

TEST_CASE("a far point that hides a long chain is bridged at any depth", "[hull2][backend]") {
  for (const int far : {-1, 0, 1, 700, 4999, 5000}) {
    for (const double depth : {-1e3, -1e6, -1e12, 1e12}) {
      CAPTURE(far, depth);
      std::vector<point2<double>> points{{far + 0.5, depth}};
      for (int x = 0; x < 5000; ++x) {
        points.push_back({1.0 * x, (x - 2500.0) * (x - 2500.0)});
      }
      require_right_hull(points);
    }
  }
}

TEST_CASE("the order of the input changes no vertex and no measure", "[hull2][backend]") {
  for (const auto family : hard_families) {
    if (subject::current().skips(5)) {
      continue;
    }
    CAPTURE(family);
    auto points = hard_points<double>(family, is_all_wide(family) ? 100 : 2000, 5);
    const auto shape = [&] {
      const hull2 hull = subject::current().hull(points, eager_tuning);
      std::vector<point2<double>> ring{{hull.area, hull.perimeter}};
      for (const std::uint64_t index : hull.indices) {
        ring.push_back(points[index]);
      }
      return ring;
    };
    const auto first = shape();
    std::ranges::shuffle(points, std::mt19937_64{points.size()});
    CHECK(shape() == first);
    std::ranges::sort(points, {}, &point2<double>::x);
    CHECK(shape() == first);
    std::ranges::reverse(points);
    CHECK(shape() == first);
  }
}

TEST_CASE("measures hold at every scale, and overflow to infinity", "[hull2][backend]") {
  for (const int x_scale : {-1060, -700, -520, 0, 500, 1023}) {
    for (const int y_scale : {-1060, -540, 0, 520, 1000}) {
      CAPTURE(x_scale, y_scale);
      auto points = hard_points<double>("circle", 300, 1);
      for (point2<double>& p : points) {
        p = {std::ldexp(p.x, x_scale), std::ldexp(p.y, y_scale)};
      }
      require_right_hull(points);
    }
  }
}

TEMPLATE_TEST_CASE("a hull names its first point with NaN or infinity", "[hull2][backend]", double,
                   float) {
  using limits = std::numeric_limits<TestType>;
  for (const TestType bad :
       {limits::quiet_NaN(), -limits::quiet_NaN(), limits::infinity(), -limits::infinity()}) {
    // On the circle, the first pass breaks off before it has met the bad point.
    for (const auto& [family, count] : {std::pair<const char*, std::size_t>{"disk", 40},
                                        {"disk", 100'000},
                                        {"circle", 300'000}}) {
      INFO(bad << " among " << count);
      auto points = hard_points<TestType>(family, count, 1);
      const auto rejected = [&] {
        return rejected_index([&] { subject::current().hull(points); });
      };
      points.back().y = bad;
      CHECK(rejected() == count - 1);
      points[count / 2].x = bad;
      CHECK(rejected() == count / 2);
      std::fill(points.begin() + 3, points.end(), point2{bad, bad});
      CHECK(rejected() == 3);
    }
  }
}

TEST_CASE("the caller's floating-point settings change no hull, and are kept", "[hull2][host]") {
  cpu executor;
  for (const std::size_t count : {100, 100'000}) {
    for (const auto* const family : {"smallest values", "near edges"}) {
      const auto points = hard_points<double>(family, count, 2);
      const hull2 want = convex_hull(executor, points);
      hull2 got;
      {
        const hostile_floats settings{FE_UPWARD};
        cpu fresh;
        got = convex_hull(fresh, points);
        const volatile double tiny = 0x1p-80;
        CHECK(1 + tiny > 1);
      }
      CHECK(got == want);
    }
  }
}

TEST_CASE("columns of different lengths are refused", "[hull2][host]") {
  const std::vector<float> x{0, 1, 0};
  std::vector<float> y{0, 0, 1};
  cpu executor;
  CHECK(convex_hull(executor, point2_view{x, y}).area == 0.5);
  y.pop_back();
  CHECK_THROWS_AS((point2_view{x, y}), invalid_input);
}

}  // namespace
}  // namespace taut::testing
