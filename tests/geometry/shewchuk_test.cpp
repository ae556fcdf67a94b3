// The C functions of shewchuk.h, beside determinants in fractions.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string_view>
#include <vector>

#define TAUT_NO_SHEWCHUK_NAMES
#include <taut/geometry/shewchuk.h>

#include "support/batches.hpp"
#include "support/catch.hpp"
#include "support/fast_math.hpp"
#include "support/fractions.hpp"

namespace taut::testing {
namespace {

struct c_predicate {
  std::string_view family;
  std::size_t points;
  std::size_t dimension;
  double (*value)(const double*, bool exact);
};

const std::array<c_predicate, 5> c_predicates{
    {{"orient2d", 3, 2,
      [](const double* c, bool exact) {
        return (exact ? taut_orient2dexact : taut_orient2d)(c, c + 2, c + 4);
      }},
     {"orient3d", 4, 3,
      [](const double* c, bool exact) {
        return (exact ? taut_orient3dexact : taut_orient3d)(c, c + 3, c + 6, c + 9);
      }},
     {"incircle", 4, 2,
      [](const double* c, bool exact) {
        return (exact ? taut_incircleexact : taut_incircle)(c, c + 2, c + 4, c + 6);
      }},
     {"insphere", 5, 3,
      [](const double* c, bool exact) {
        return (exact ? taut_insphereexact : taut_insphere)(c, c + 3, c + 6, c + 9, c + 12);
      }},
     {"insphere", 5, 4, [](const double* c, bool exact) {
        return (exact ? taut_orient4dexact : taut_orient4d)(c, c + 4, c + 8, c + 12, c + 16, c[3],
                                                            c[7], c[11], c[15], c[19]);
      }}}};

/// A family's tests. Those of orient4d are insphere's, with rounded squared lengths as heights.
std::vector<double> c_tests(const c_predicate& predicate, std::string_view way) {
  const std::vector<double> plain = known_tests{predicate.family, way, 60}.coordinates;
  std::vector<double> all;
  for (std::size_t k = 0; k < plain.size(); ++k) {
    all.push_back(plain[k]);
    if (predicate.dimension == 4 && k % 3 == 2) {
      const double square =
          std::pow(plain[k - 2], 2) + std::pow(plain[k - 1], 2) + std::pow(plain[k], 2);
      all.push_back(std::isfinite(square) ? square : plain[k]);
    }
  }
  return all;
}

/// The determinant of the points less the last, each with its squared length if the rows need one
/// more column.
fraction c_determinant(const c_predicate& predicate, const double* c) {
  const std::size_t size = predicate.points - 1;
  std::vector rows(size, std::vector<fraction>(predicate.dimension + 1));
  for (std::size_t k = 0; k < size; ++k) {
    for (std::size_t axis = 0; axis < predicate.dimension; ++axis) {
      rows[k][axis] = fraction{c[(k * predicate.dimension) + axis]} -
                      fraction{c[(size * predicate.dimension) + axis]};
      rows[k].back() += rows[k][axis] * rows[k][axis];
    }
  }
  fraction sum;
  std::array<std::size_t, 4> columns{0, 1, 2, 3};
  do {
    fraction term{1};
    for (std::size_t k = 0; k < size; ++k) {
      const auto turns =
          std::count_if(columns.begin(), columns.begin() + k,
                        [&](std::size_t earlier) { return earlier > columns.at(k); });
      term *= turns % 2 == 0 ? rows[k][columns.at(k)] : -rows[k][columns.at(k)];
    }
    sum += term;
  } while (std::next_permutation(columns.begin(), columns.begin() + size));
  return sum;
}

void require_c_values(const c_predicate& predicate, const double* c) {
  using limits = std::numeric_limits<double>;
  const fraction determinant = c_determinant(predicate, c);
  const fraction size =
      std::clamp<fraction>(determinant * determinant.sign(), limits::min(), limits::max());
  const fraction want = size * determinant.sign();
  for (const int rounding : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    for (const bool exact : {false, true}) {
      const double got = [&] {
        const hostile_floats settings{rounding};
        return predicate.value(c, exact);
      }();
      CAPTURE(rounding, exact, got, rounded(want));
      REQUIRE(std::isfinite(got));
      const fraction error = fraction{got} - want;
      REQUIRE((want == 0 ? got == 0 : error * error.sign() < size * (exact ? 0x1p-50 : 0.5)));
    }
  }
}

TEST_CASE("the C functions give determinants within their stated errors", "[predicates][host]") {
  for (const c_predicate& predicate : c_predicates) {
    for (const auto& way : families::hardness_names) {
      const std::vector<double> tests = c_tests(predicate, way.name);
      for (std::size_t at = 0; at < tests.size(); at += predicate.points * predicate.dimension) {
        CAPTURE(predicate.family, predicate.dimension, way.name, at);
        require_c_values(predicate, &tests[at]);
      }
    }
  }
  const std::array tiny{1e-34, 0.0, 0.1, 0.3, 0.2, 0.6};
  require_c_values(c_predicates[0], tiny.data());
  const std::array near{0.5, 0.5 + 0x1p-53, 12.0, 12.0, 24.0, 24.0};
  CHECK(c_predicates[0].value(near.data(), false) == 12 * 0x1p-53);
}

TEST_CASE("the C functions give NaN for NaN and infinity", "[predicates][host]") {
  using limits = std::numeric_limits<double>;
  for (const c_predicate& predicate : c_predicates) {
    for (std::vector<double> test : {c_tests(predicate, "random"), std::vector<double>(20)}) {
      for (std::size_t k = 0; k < predicate.points * predicate.dimension; ++k) {
        const double own = test[k];
        for (const double bad : {limits::quiet_NaN(), limits::infinity(), -limits::infinity()}) {
          test[k] = bad;
          CHECK(std::isnan(predicate.value(test.data(), false)));
          CHECK(std::isnan(predicate.value(test.data(), true)));
        }
        test[k] = own;
      }
    }
  }
}

TEST_CASE("the C orient2d rounds as meshers expect: about the last point", "[predicates][host]") {
  const std::vector<double> tests = c_tests(c_predicates[0], "random");
  for (std::size_t at = 0; at < tests.size(); at += 6) {
    const double* const c = &tests[at];
    CHECK(taut_orient2d(c, c + 2, c + 4) ==
          ((c[0] - c[4]) * (c[3] - c[5])) - ((c[1] - c[5]) * (c[2] - c[4])));
  }
}

}  // namespace
}  // namespace taut::testing
