#include <cmath>
#include <cstdint>
#include <random>

#include <CGAL/Gmpq.h>

#include <taut/geometry/mesh/detail/evaluator.hpp>

#include "support/catch.hpp"

namespace taut::testing {
namespace {

using detail::exact_float;

/// Few bits make sums cancel, and wide exponents make them long.
double awkward_double(std::mt19937_64& random, int spread) {
  const auto mantissa = static_cast<std::int64_t>(random()) >> (11 + (random() % 53));
  return std::ldexp(static_cast<double>(mantissa),
                    static_cast<int>(random() % spread) - (spread / 2));
}

template <class Num>
Num nested_formula(const double (&x)[6]) {
  const Num a = Num{x[0]} - Num{x[1]};
  const Num b = (Num{x[2]} * Num{x[3]}) + (a * Num{x[4]});
  return ((b * b) - (a * Num{x[5]})) * (a + b);
}

template <class Ball>
bool holds_value(const Ball& found, double low, const CGAL::Gmpq& exact) {
  return !found.is_within(0x1p900) ||
         CGAL::abs(exact - found.value() - low) <= CGAL::Gmpq{found.radius * Ball::slack};
}

TEST_CASE("exact floats and balls hold a formula's value", "[arith]") {
  std::mt19937_64 random{1};
  for (int trial = 0; trial < 6000; ++trial) {
    double x[6];
    for (double& own : x) {
      own = awkward_double(random, std::array{3, 130, 1900}.at(trial % 3));
    }
    CAPTURE(trial);
    const auto exact = nested_formula<CGAL::Gmpq>(x);
    const auto found = nested_formula<exact_float>(x);
    REQUIRE(static_cast<int>(found.sign()) == exact.sign());
    if (const detail::scaled_float near = found.rounded(); !near.is_zero()) {
      CGAL::Gmpq sum = CGAL::Gmpq{near.value.high} + near.value.low;
      (near.exponent < 0 ? mpq_div_2exp : mpq_mul_2exp)(sum.mpq(), sum.mpq(),
                                                        std::abs(near.exponent));
      REQUIRE(CGAL::abs(sum - exact) <= CGAL::abs(exact) * 0x1p-100);
    }
    const auto fine = nested_formula<detail::fine_ball>(x);
    const detail::fine_ball share = fine / detail::fine_ball{x[0] != 0 ? x[0] : 3};
    REQUIRE(holds_value(nested_formula<detail::ball>(x), 0, exact));
    REQUIRE(holds_value(fine, fine.middle.low, exact));
    REQUIRE(holds_value(share, share.middle.low, exact / (x[0] != 0 ? x[0] : 3)));
  }
}

TEST_CASE("a quotient of exact floats is rounded as a division rounds it", "[arith]") {
  std::mt19937_64 random{2};
  const detail::evaluator<true> exact;
  for (int trial = 0; trial < 20'000; ++trial) {
    const double a = awkward_double(random, 1900);
    const double b = awkward_double(random, trial % 2 == 0 ? 1900 : 4);
    const exact_float both{1 + std::fabs(awkward_double(random, 100))};
    CAPTURE(a, b);
    if (b != 0) {
      REQUIRE(exact.nearest(exact_float{a} * both, exact_float{b} * both).value() == a / b);
    }
    const double next = std::nextafter(a, HUGE_VAL);
    REQUIRE(exact.nearest(exact_float{a} + exact_float{next}, exact_float{2.0}).value() ==
            (a + next) / 2);
  }
}

}  // namespace
}  // namespace taut::testing
