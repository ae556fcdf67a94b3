// The single calls: under hostile flags on the host, and in a user's kernel.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#define TAUT_NO_SHEWCHUK_NAMES
#include <taut/geometry/shewchuk.h>

#include "geometry/lone_threads.hpp"
#include "support/batches.hpp"
#include "support/catch.hpp"
#include "support/fast_math.hpp"
#include "support/hard_inputs.hpp"

namespace taut::testing {
namespace {

constexpr int perturbed_incircle = 10;

template <class T>
void require_alone(int number, const std::vector<T>& coordinates, const answers& want) {
  CAPTURE(number);
#ifdef TAUT_HAS_CUDA
  if (subject::current().kind() == backend_kind::gpu) {
    REQUIRE(answer_in_own_kernel(subject::current().device(), number, coordinates, want.size()) ==
            want);
    return;
  }
#endif
  for (const int rounding : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    CAPTURE(rounding);
    answers got(want.size());
    {
      const hostile_floats settings{rounding};
      answer_with_fast_math(number, coordinates.data(), coordinates.size() / want.size(),
                            got.size(), got.data());
    }
    REQUIRE(got == want);
  }
}

TEST_CASE("one test is exact under any flags and rounding", "[predicates][executor]") {
  for (int number = 0; const auto& figure : families::predicate_figures) {
    for (const auto& way : families::hardness_names) {
      CAPTURE(way.name);
      const known_tests tests{figure.name, way.name, subject::current().brief() ? 4U : 200U};
      require_alone(number, tests.coordinates, tests.want);
    }
    ++number;
  }
}

// The batches are held against CGAL elsewhere.
TEMPLATE_TEST_CASE("one test agrees with a batch in every type", "[predicates][executor]",
                   TAUT_COORDINATE_TYPES) {
  for (const auto family : hard_families) {
    CAPTURE(family);
    std::vector<TestType> coordinates;
    for (const auto p : hard_points<TestType>(family, subject::current().brief() ? 12 : 1200, 7)) {
      coordinates.insert(coordinates.end(), {p.x, p.y});
    }
    require_alone(0, coordinates, run_batch("orient2d", coordinates).results);
    require_alone(2, coordinates, run_batch("incircle", coordinates).results);
    if constexpr (std::is_same_v<TestType, double>) {
      batch_case how{.mode = detail::batch_mode::perturbed};
      how.tuples.resize(4);
      std::iota(how.tuples.begin(), how.tuples.end(), 0);
      coordinates.resize(8);
      require_alone(perturbed_incircle, coordinates,
                    run_batch("incircle", coordinates, how).results);
    }
  }
}

TEST_CASE("one test on NaN or infinity still gives an answer", "[predicates][host]") {
  using limits = std::numeric_limits<double>;
  const std::vector values{limits::quiet_NaN(), limits::infinity(), -limits::infinity(), 5e-324,
                           1.0};
  for (int number = 0; number <= perturbed_incircle; ++number) {
    for (std::size_t shift = 0; shift < 25; ++shift) {
      std::vector<double> test(15);
      for (std::size_t k = 0; k < test.size(); ++k) {
        test[k] = values[((k * shift) + (shift / 5)) % 5];
      }
      std::int8_t found = 99;
      answer_with_fast_math(number, test.data(), test.size(), 1, &found);
      CHECK((found >= -1 && found <= 3));
    }
  }
}

TEST_CASE("the C functions have Shewchuk's signs", "[predicates][host]") {
  const auto require = [](const char* predicate, int factor, auto value) {
    for (const auto& way : families::hardness_names) {
      const known_tests tests{predicate, way.name, 150};
      answers got;
      {
        const hostile_floats settings{FE_UPWARD};
        for (std::size_t at = 0; at < tests.coordinates.size();
             at += tests.coordinates.size() / 150) {
          const double found = factor * value(&tests.coordinates[at]);
          got.push_back(std::isfinite(found) ? static_cast<std::int8_t>(detail::sign_of(found))
                                             : 99);
        }
      }
      tests.require(got);
    }
  };
  using row = const double*;
  require("orient2d", 1, [](row c) { return taut_orient2d(c, c + 2, c + 4); });
  require("orient3d", -1, [](row c) { return taut_orient3d(c, c + 3, c + 6, c + 9); });
  require("incircle", 1, [](row c) { return taut_incircle(c, c + 2, c + 4, c + 6); });
  require("insphere", -1, [](row c) { return taut_insphere(c, c + 3, c + 6, c + 9, c + 12); });
  const std::vector near{0.5, 0.5 + 0x1p-53, 12.0, 12.0, 24.0, 24.0};
  CHECK(taut_orient2d(near.data(), &near[2], &near[4]) == 12 * 0x1p-53);
}

}  // namespace
}  // namespace taut::testing
