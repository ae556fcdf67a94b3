#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <taut/arith/multi_modulus.hpp>
#include <taut/arith/signed_digit.hpp>
#include <taut/geometry/predicates.hpp>

#include "support/cgal_oracle.hpp"
#include "support/checks.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

constexpr std::array systems{arithmetic::automatic, arithmetic::multi_modulus,
                             arithmetic::signed_digit};

template <coordinate T>
std::vector<sign> right_signs(const test_batch<T>& tests) {
  return cgal_orientations(tests.a, tests.b, tests.c);
}

test_batch<double> one_test(point2<double> a, point2<double> b, point2<double> c) {
  return {.a = {a}, .b = {b}, .c = {c}};
}

TEMPLATE_TEST_CASE("batched signs equal CGAL's in every arithmetic", "[orient2d][backend]",
                   TAUT_COORDINATE_TYPES) {
  for (const auto family : hard_families) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const auto tests = hard_tests<TestType>(family, 700, seed);
      const auto want = right_signs(tests);
      for (const arithmetic system : systems) {
        CAPTURE(family, seed, system);
        const auto shape = static_cast<layout>(seed - 1);
        const batch_result got = subject::current().orientations(tests, system, shape);
        require_signs(tests, got.signs, want);
        CHECK(got.counts.filter + got.counts.residues + got.counts.wide == want.size());
        CHECK((system == arithmetic::automatic || got.counts.wide == want.size()));
      }
    }
  }
}

TEST_CASE("batches of every length round a vector, a warp and a block are right",
          "[orient2d][backend]") {
  for (const std::size_t count : {0, 1, 7, 8, 9, 31, 32, 33, 255, 256, 257, 263, 10'001, 300'007}) {
    CAPTURE(count);
    auto tests = hard_tests<double>("near line", count, count);
    for (std::size_t i = count % 97; i < count; i += 97) {  // Some wide ones among them.
      tests.a[i] = {0x1p-900, 0x1p-900};
      tests.b[i] = {1, 1};
      tests.c[i] = {0x1p900, 0x1p900};
    }
    require_signs(tests, subject::current().orientations(tests).signs, right_signs(tests));
  }
}

TEST_CASE("every pair of neighbouring doubles near a line is on its right side",
          "[orient2d][backend]") {
  test_batch<double> tests;
  std::vector<sign> want;
  int wrong_in_doubles = 0;
  for (int i = 0; i < 256; ++i) {
    for (int j = 0; j < 256; ++j) {
      tests.a.push_back({0.5 + (i * 0x1p-53), 0.5 + (j * 0x1p-53)});
      tests.b.push_back({12, 12});
      tests.c.push_back({24, 24});
      want.push_back(detail::sign_of(j - i));
      const double plain = orientation_determinant(tests.a.back(), tests.b.back(), tests.c.back());
      wrong_in_doubles += detail::sign_of(plain) != want.back() ? 1 : 0;
    }
  }
  require_signs(tests, subject::current().orientations(tests).signs, want);
  CHECK(wrong_in_doubles > 1000);
}

TEST_CASE("each stage decides the tests meant for it", "[orient2d][backend]") {
  const auto stages = [](const test_batch<double>& tests, sign want) {
    const batch_result got = subject::current().orientations(tests);
    CHECK(got.signs == std::vector{want});
    return got.counts;
  };
  constexpr stage_counts filter{.filter = 1};
  constexpr stage_counts residues{.residues = 1};
  constexpr stage_counts wide{.wide = 1};
  constexpr double largest = std::numeric_limits<double>::max();
  CHECK(stages(one_test({0, 0}, {1, 0}, {0, 1}), sign::positive) == filter);
  CHECK(stages(one_test({-largest, 0}, {largest, 0}, {0, -5e-324}), sign::negative) == filter);
  CHECK(stages(one_test({1e300, 1e-300}, {1e300, 1}, {1e300, 1e300}), sign::zero) == filter);
  CHECK(stages(one_test({1, 1}, {2, 2}, {3, 3}), sign::zero) == filter);
  CHECK(stages(one_test({1e300, 1e300}, {2e300, 2e300}, {3e300, 3e300}), sign::zero) == residues);
  CHECK(stages(one_test({0x1p-60, 0x1p-61}, {1, 1}, {2, 2}), sign::negative) == filter);
  CHECK(stages(one_test({0x1p-160, 0x1p-161}, {1, 1}, {2, 2}), sign::negative) == residues);
  CHECK(stages(one_test({0x1p-600, 0x1p-601}, {1, 1}, {2, 2}), sign::negative) == wide);
  CHECK(stages(one_test({5e-324, 0}, {-largest, -largest}, {largest, largest}), sign::negative) ==
        wide);
}

TEST_CASE("the width of the exact stages suffices at every gap between exponents",
          "[orient2d][backend]") {
  // Full mantissas, and determinants both near the filter's bound and near zero.
  test_batch<double> tests;
  for (int gap = 0; gap <= 2040; ++gap) {
    const double large = std::ldexp(0x1.fffffffffffffp0, 1022);
    const double small = std::ldexp(0x1.fffffffffffffp0, 1022 - gap);
    for (const double off : {1.0, 1 - 0x1p-53, 1 - 0x1p-50, 1 - 0x1.ep-49, -1.0}) {
      tests.a.push_back({-large, -large});
      tests.b.push_back({small, gap % 2 == 0 ? small : -small});
      tests.c.push_back({large, large * off});
    }
  }
  const auto want = right_signs(tests);
  for (const arithmetic system : systems) {
    CAPTURE(system);
    require_signs(tests, subject::current().orientations(tests, system).signs, want);
  }
}

TEMPLATE_TEST_CASE("a batch names its first test with NaN or infinity", "[orient2d][backend]",
                   double, float) {
  using limits = std::numeric_limits<TestType>;
  for (const TestType bad : {limits::quiet_NaN(), limits::infinity(), -limits::infinity()}) {
    for (const arithmetic system : systems) {
      auto tests = hard_tests<TestType>("disk", system == arithmetic::automatic ? 30'000 : 2000, 1);
      tests.a.back().x = bad;
      CHECK(rejected_index([&] { subject::current().orientations(tests, system); }) ==
            tests.a.size() - 1);
      tests.c[1234].y = bad;
      CHECK(rejected_index([&] { subject::current().orientations(tests, system); }) == 1234);
      tests.a[5] = tests.b[5] = tests.c[5] = {bad, bad};
      CHECK(rejected_index([&] { subject::current().orientations(tests, system); }) == 5);
    }
  }
}

TEST_CASE("arrays of different lengths are refused", "[orient2d][backend]") {
  auto tests = hard_tests<double>("disk", 10, 1);
  tests.b.pop_back();
  CHECK_THROWS_AS(subject::current().orientations(tests), invalid_input);
}

TEMPLATE_TEST_CASE("both number systems serve as Num in the formula", "[orient2d][host]",
                   signed_digit_for<131>, multi_modulus_for<131>) {
  const auto tests = hard_tests<std::int64_t>("near line", 300, 1);
  const auto lift = [](point2<std::int64_t> p) { return point2{TestType{p.x}, TestType{p.y}}; };
  std::vector<sign> got;
  for (std::size_t i = 0; i < tests.a.size(); ++i) {
    got.push_back(
        orientation_determinant(lift(tests.a[i]), lift(tests.b[i]), lift(tests.c[i])).sign());
  }
  require_signs(tests, got, right_signs(tests));
}

}  // namespace
}  // namespace taut::testing
