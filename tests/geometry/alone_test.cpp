// The single calls: under hostile flags on the host, and in a user's kernel.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>

#include <Eigen/Core>

#include <taut/geometry/predicates.hpp>
#include <taut/geometry/single.hpp>

#include "geometry/lone_threads.hpp"
#include "support/batches.hpp"
#include "support/catch.hpp"
#include "support/cgal_delaunay.hpp"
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

/// What a thread of a kernel does after its filter, and whether the second filter decided.
template <class F, class T>
std::pair<sign, bool> as_in_a_kernel(const T* coordinates) {
  detail::test_points<F, T> test;
  std::memcpy(&test, coordinates, sizeof(test));
  const sign refined = detail::lean_refined_sign(test);
  const sign exact = detail::in_term_windows<detail::take_sign>(test);
  REQUIRE((refined == detail::open_sign || refined == exact));
  return {exact, refined != detail::open_sign};
}

TEMPLATE_TEST_CASE("a kernel's stages are exact", "[predicates][host]", detail::orient2d_formula,
                   detail::orient3d_formula, detail::incircle_formula, detail::insphere_formula) {
  for (const auto& way : families::hardness_names) {
    CAPTURE(way.name);
    const known_tests tests{TestType::name, way.name, 500};
    answers got;
    int refined = 0;
    for (std::size_t at = 0; at < tests.coordinates.size(); at += tests.coordinates.size() / 500) {
      const auto [found, is_refined] = as_in_a_kernel<TestType>(&tests.coordinates[at]);
      got.push_back(static_cast<std::int8_t>(found));
      refined += is_refined ? 1 : 0;
    }
    tests.require(got);
    if (std::string_view{way.name} == "near" || std::string_view{way.name} == "lattice") {
      CHECK(refined > 490);
    }
  }
}

TEMPLATE_TEST_CASE("a kernel's stages agree with a batch", "[predicates][host]", double,
                   std::int64_t) {
  for (const auto family : hard_families) {
    CAPTURE(family);
    const auto points = hard_points<TestType>(family, 1200, 11);
    const std::vector<TestType> coordinates(&points[0].x, &points[0].x + (2 * points.size()));
    answers got;
    for (std::size_t at = 0; at < coordinates.size(); at += 8) {
      got.push_back(static_cast<std::int8_t>(
          as_in_a_kernel<detail::incircle_formula>(&coordinates[at]).first));
    }
    REQUIRE(got == run_batch("incircle", coordinates).results);
  }
}

TEST_CASE("one test rounds no number, however the types are mixed", "[predicates][host]") {
  const std::int64_t zero = 0;
  const std::int64_t big = std::int64_t{1} << 53;
  const point2<double> origin{0, 0};
  CHECK(orient2d({zero, zero}, {big, big}, {big, big + 1}) == sign::positive);
  CHECK(orient2d(origin, {0x1p53, big}, {.x = big + 1, .y = 0x1p53}) == sign::negative);
  CHECK(orient2d({}, point2{0.5F, 0.5F}, point2{big + 1, big + 1}) == sign::zero);
  CHECK(orient2d(point2{0.F, 0.F}, point2{1.F, 1.F}, {0.1, 0.1F}) == sign::positive);
  CHECK(orient2d(point2{0, 0}, point2{1, 1}, {0.5, 0.75}) == sign::positive);
  CHECK(orient2d.filter({0, 0}, {big + 1, 0}, {0.5, 1}) == filter_sign::positive);
  CHECK(orient2d.perturbed(origin, {big, big}, {big + 1, big}, 0, 1, 2) == sign::negative);
  CHECK(orient2d.perturbed(origin, {1, 1.F}, {big + 1, big + 1}, 0, 1, 2) ==
        orient2d.perturbed(point2{zero, zero}, point2<std::int64_t>{1, 1}, point2{big + 1, big + 1},
                           0, 1, 2));
  CHECK(intersect_segments(origin, {big, 0}, {big + 1, 0}, {0x1p54, 0}) ==
        segment_relation::disjoint);
  CHECK(power_test(origin, {1, 0}, {0, 1}, {1, 1}, big, big, big, big + 1) == sign::positive);
  STATIC_REQUIRE_FALSE(
      std::invocable<decltype(orient2d), point2<double>, point2<double>, point2<std::uint64_t>>);
  STATIC_REQUIRE_FALSE(
      std::invocable<decltype(orient2d), point2<double>, point2<double>, point2<long double>>);
}

TEST_CASE("one test takes the user's own points", "[predicates][host]") {
  struct tagged {
    int tag;
    float x;
    double y;
  };
  const long long big = 1LL << 62;
  const std::array<long long, 2> far{big, big + 1};
  const double plain[] = {1, 1};
  CHECK(orient2d(tagged{7, 0, 0}, plain, far) == sign::positive);
  CHECK(single::orient2d(point2<long long>{}, point2{big, big}, point2{big, big - 1}) ==
        sign::negative);
  const Eigen::Vector2d unit{1, 0};
  CHECK(compare_distances(unit, unit, plain, unit) == sign::negative);
  CHECK(dot_sign(std::array{0, 0, 0}, Eigen::Vector3f{0, 0, 1}, point3<short>{}, {9, 9, -1}) ==
        sign::negative);
  STATIC_REQUIRE_FALSE(std::invocable<decltype(orient2d), tagged, tagged, point3<double>>);
  STATIC_REQUIRE_FALSE(std::invocable<decltype(orient2d), tagged, tagged, std::span<double>>);
}

TEST_CASE("CGAL's triangulations on our traits over plain doubles are its own",
          "[predicates][host]") {
  const auto require = [](const std::vector<double>& coordinates, int space) {
    REQUIRE(cgal_mesh(coordinates, space, true).fingerprint ==
            cgal_mesh(coordinates, space, false).fingerprint);
  };
  for (const char* family : {"uniform", "grid", "decimal-grid", "turned-grid", "rings"}) {
    CAPTURE(family);
    const std::vector<double> flat = generate(find_family(family, 2), 300);
    require(flat, 2);
    require(generate(find_family(family, 3), 300), 3);
    for (int turn = 0; turn < 4; ++turn) {  // In each plane of two axes, and a slanted one.
      std::vector<double> in_space;
      for (std::size_t k = 0; k < flat.size(); k += 2) {
        std::array p{flat[k], flat[k + 1], turn == 3 ? flat[k] : 0.1};
        std::ranges::rotate(p, p.begin() + turn);
        in_space.insert(in_space.end(), p.begin(), p.end());
      }
      require(in_space, 3);
    }
  }
}

}  // namespace
}  // namespace taut::testing
