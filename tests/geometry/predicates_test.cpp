// Every predicate's batches, on every back end.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <random>
#include <vector>

#include <taut/geometry/predicates/detail/refined_filter.hpp>

#include "support/batches.hpp"
#include "support/cgal_predicates.hpp"
#include "support/checks.hpp"

namespace taut::testing {
namespace {

using detail::batch_mode;
using families::hardness_names;
using families::predicate_figures;

constexpr std::array all_systems{arithmetic::automatic, arithmetic::multi_modulus,
                                 arithmetic::signed_digit};

std::size_t some(std::size_t count) {
  return subject::current().brief() ? 3 : count;
}

template <class T, class Convert>
std::vector<T> converted(const std::vector<double>& coordinates, Convert convert) {
  std::vector<T> values(coordinates.size());
  std::ranges::transform(coordinates, values.begin(),
                         [&](double c) { return static_cast<T>(convert(c)); });
  return values;
}

/// Whole numbers times 2^(64 shift) - 1, which changes no answer, in `limbs` limbs each.
std::vector<std::uint64_t> widened(const std::vector<double>& coordinates, int shift, int limbs) {
  std::vector<std::uint64_t> words;
  for (const double c : coordinates) {
    const auto value = static_cast<std::int64_t>(c);
    const std::int64_t high = value > 0 ? value - 1 : value;
    words.push_back(-value);
    words.insert(words.end(), shift - 1, value > 0 ? ~std::uint64_t{0} : 0);
    words.push_back(high);
    words.insert(words.end(), limbs - shift - 1, high < 0 ? ~std::uint64_t{0} : 0);
  }
  return words;
}

TEST_CASE("every family's answers equal CGAL's in every arithmetic", "[predicates][backend]") {
  for (const auto& figure : predicate_figures) {
    for (const auto& way : hardness_names) {
      for (const arithmetic system : all_systems) {
        CAPTURE(way.name, system);
        if (subject::current().skips(4)) {
          continue;
        }
        const bool automatic = system == arithmetic::automatic;
        const known_tests tests{figure.name, way.name, some(automatic ? 700 : 70)};
        const batch_outcome got = run_batch(figure.name, tests.coordinates, {.system = system});
        tests.require(got.results);
        CHECK((automatic || got.counts.filter + got.counts.residues == 0));
      }
    }
  }
}

TEST_CASE("every coordinate type gives CGAL's answers", "[predicates][backend]") {
  for (const auto& figure : predicate_figures) {
    const arithmetic system = all_systems.at(figure.name.size() % 3);
    for (const batch_case& how : {batch_case{}, batch_case{.system = system}}) {
      CAPTURE(how.system);
      known_tests tests{figure.name, "lattice", some(200)};
      const std::vector<double> small = tests.coordinates;
      const auto run = [&](const auto& typed) {
        tests.require(run_batch(figure.name, typed, how).results);
      };
      run(converted<std::int32_t>(small, [](double c) { return c * 3'000'001; }));
      run(converted<float>(small, [](double c) { return c * 0x1p-149; }));
      run(converted<std::int64_t>(
          small, [](double c) { return (((std::int64_t{1} << 53) + 1) * std::llround(c)) + 7; }));
      for (const int limbs : {2, 32}) {
        tests.require(run_batch(figure.name, widened(small, limbs - 1, limbs),
                                {.system = how.system, .limbs = limbs})
                          .results);
      }

      tests = known_tests{figure.name, "near", some(200)};
      tests.coordinates =
          converted<double>(tests.coordinates, [](double c) { return static_cast<float>(c); });
      cgal_answers(figure.name, tests.coordinates, tests.want);
      run(converted<float>(tests.coordinates, std::identity{}));
    }
  }
}

TEST_CASE("each stage is reached", "[predicates][backend]") {
  for (const auto& figure : std::span{predicate_figures}.first(9)) {
    CAPTURE(figure.name);
    const auto counts = [&](const char* way) {
      return run_batch(figure.name, known_tests{figure.name, way, 60}.coordinates).counts;
    };
    CHECK(counts("random") == stage_counts{.filter = 60});
    CHECK(counts("near") == stage_counts{.filter = 60});
    CHECK(counts("lattice") == stage_counts{.filter = 60});
    CHECK(counts("scaled").residues > 0);
    CHECK(counts("spread").wide > 0);
  }
}

TEST_CASE("tuples of indices name a mesh's points", "[predicates][backend]") {
  for (const auto& figure : predicate_figures) {
    const known_tests tests{figure.name, "ulps", some(300)};
    batch_case how;
    how.tuples.resize(tests.want.size() * figure.points);
    std::iota(how.tuples.begin(), how.tuples.end(), 0);
    std::ranges::shuffle(how.tuples, std::mt19937{1});
    std::vector<double> points(tests.coordinates.size());
    for (std::size_t k = 0; k < points.size(); ++k) {
      points[(std::size_t{1} * how.tuples[k / figure.dimension] * figure.dimension) +
             (k % figure.dimension)] = tests.coordinates[k];
    }
    tests.require(run_batch(figure.name, points, how).results);

    const auto fault = [&] { return rejected_index([&] { run_batch(figure.name, points, how); }); };
    how.tuples.back() = static_cast<std::int32_t>(how.tuples.size());
    CHECK(fault() == tests.want.size() - 1);
    how.tuples[figure.points] = -1;
    CHECK(fault() == 1);
    CHECK_THROWS_WITH(run_batch(figure.name, points, how), contains("the index -1"));
    points[std::size_t{1} * how.tuples[1] * figure.dimension] =
        std::numeric_limits<double>::infinity();
    CHECK(fault() == 0);
  }
}

TEST_CASE("the filter alone is right or uncertain", "[predicates][backend]") {
  for (const auto& figure : std::span{predicate_figures}.first(9)) {
    for (const auto& way : hardness_names) {
      CAPTURE(way.name);
      const known_tests tests{figure.name, way.name, some(200)};
      answers got = run_batch(figure.name, tests.coordinates, {.mode = batch_mode::filter}).results;
      const auto uncertain = static_cast<std::size_t>(std::ranges::count(got, 0));
      CHECK((way.name != "random" || uncertain == 0));
      CHECK((way.name != "near" || uncertain > got.size() / 4));
      for (std::size_t i = 0; i < got.size(); ++i) {
        got[i] = got[i] == 0 ? tests.want[i] : got[i];
      }
      tests.require(got);
    }
  }
}

TEST_CASE("these families would catch a filter bound that is much too small",
          "[predicates][host]") {
  for (int number = 0; number < 4; ++number) {
    detail::all_formulas::with(number, [&]<class F>(F) {
      // The wrong signs that a bound of `share` times the true one lets through.
      const auto wrong = [&](const char* way, bool refined, double share) {
        const known_tests tests{F::name, way, 2000};
        int count = 0;
        for (std::size_t i = 0; i < tests.want.size(); ++i) {
          detail::test_points<F, double> test;
          std::memcpy(&test, &tests.coordinates[i * F::points * F::dimension], sizeof test);
          const auto split = detail::split_test<F>::of(test);
          detail::double_double parts[detail::components_of<F>];
          const detail::estimate guess =
              refined ? split.refine(split.rounded(), parts) : plain_estimate(test);
          count += std::fabs(guess.value) > share * guess.error &&
                           static_cast<int>(detail::sign_of(guess.value)) != tests.want[i]
                       ? 1
                       : 0;
        }
        return count;
      };
      CAPTURE(F::name);
      CHECK(wrong("near", false, 1) == 0);
      CHECK(wrong("near", false, 0x1p-7) > 0);
      CHECK(wrong("ulps", true, 1) == 0);
      CHECK((number == 0 || wrong("ulps", true, 0x1p-13) > 0));
    });
  }
}

TEST_CASE("a perturbed orientation is that of slightly moved points", "[predicates][backend]") {
  for (const auto& figure : std::span{predicate_figures}.first(2)) {
    std::mt19937 random{1};
    constexpr std::size_t count = 40;
    std::vector<std::int64_t> points(count * figure.dimension);
    std::vector<std::uint64_t> moved;  // Three limbs each: 2^128 times the point, plus its move.
    for (std::size_t k = 0; k < points.size(); ++k) {
      points[k] = static_cast<std::int64_t>(random() % 2);
      const auto move =
          static_cast<std::uint64_t>(std::pow(k / figure.dimension, 1 + (k % figure.dimension)));
      moved.insert(moved.end(), {move, 0, static_cast<std::uint64_t>(points[k])});
    }
    batch_case how{.mode = batch_mode::perturbed};
    how.tuples.resize(some(2000) * figure.points);
    std::ranges::generate(how.tuples, [&] { return static_cast<std::int32_t>(random() % count); });
    CHECK(run_batch(figure.name, points, how).results ==
          run_batch(figure.name, moved, {.tuples = how.tuples, .limbs = 3}).results);
  }
}

/// All ascending tuples of `size` indices below `count`.
std::vector<std::vector<std::int32_t>> subsets(int count, int size) {
  std::vector<std::vector<std::int32_t>> found;
  for (unsigned mask = 0; mask < 1U << count; ++mask) {
    if (std::popcount(mask) == size) {
      found.emplace_back();
      for (unsigned left = mask; left != 0; left &= left - 1) {
        found.back().push_back(std::countr_zero(left));
      }
    }
  }
  return found;
}

/// 4 by 3 points, or 3 by 2 by 2, out of order: full of flat and round subsets.
std::vector<double> small_grid(int dimension) {
  std::vector<double> points;
  for (int i = 0; i < 12; ++i) {
    const int cell = i * 5 % 12;
    const std::array place{cell % 3, dimension == 2 ? cell / 3 : cell / 3 % 2, cell / 6};
    points.insert(points.end(), place.begin(), place.begin() + dimension);
  }
  return points;
}

TEST_CASE("perturbed signs give a grid a true Delaunay triangulation",
          "[predicates][backend][large]") {
  for (const int dimension : {2, 3}) {
    constexpr int count = 12;
    const std::vector<double> points = small_grid(dimension);
    // The signs of a tuple with each other point after it.
    const auto with_others = [&](const char* predicate, const std::vector<std::int32_t>& tuple) {
      batch_case how{.mode = batch_mode::perturbed};
      for (int other = 0; other < count; ++other) {
        how.tuples.insert(how.tuples.end(), tuple.begin(), tuple.end());
        how.tuples.push_back(other);
      }
      answers signs = run_batch(predicate, points, how).results;
      REQUIRE(std::ranges::count(signs, 0) == std::ssize(tuple));
      return signs;
    };
    std::map<std::vector<std::int32_t>, answers> sides;
    for (const auto& face : subsets(count, dimension)) {
      sides[face] = with_others(dimension == 2 ? "orient2d" : "orient3d", face);
    }
    std::map<std::vector<std::int32_t>, int> uses;
    for (const auto& simplex : subsets(count, dimension + 1)) {
      const std::int8_t inside = sides.at({simplex.begin(), simplex.end() - 1})[simplex.back()];
      const answers signs = with_others(dimension == 2 ? "incircle" : "insphere", simplex);
      for (int k = 0; std::ranges::count(signs, inside) == 0 && k <= dimension; ++k) {
        auto face = simplex;
        face.erase(face.begin() + k);
        ++uses[face];
      }
    }
    for (const auto& [face, signs] : sides) {
      const bool on_hull = std::ranges::count(signs, 1) == 0 || std::ranges::count(signs, -1) == 0;
      CAPTURE(dimension, face, on_hull);
      CHECK((on_hull ? uses[face] == 1 : uses[face] == 0 || uses[face] == 2));
    }
  }
}

TEST_CASE("segments on a tiny grid meet as CGAL says, points and all", "[predicates][backend]") {
  known_tests tests{"segments", "lattice", subject::current().brief() ? 100U : 6561U};
  for (std::size_t k = 0, rest = 0; k < tests.coordinates.size(); ++k, rest /= 3) {
    rest = k % 8 == 0 ? k / 8 : rest;
    tests.coordinates[k] = static_cast<double>(rest % 3);
  }
  cgal_answers("segments", tests.coordinates, tests.want);
  tests.require(run_batch("segments", tests.coordinates).results);
}

TEST_CASE("coordinates that are too wide are refused", "[predicates][backend]") {
  CHECK_THROWS_WITH(
      run_batch("incircle", std::vector<std::uint64_t>(std::size_t{8} * 33), {.limbs = 33}),
      contains("2048 bits"));
}

TEST_CASE("the public calls take arrays, views, tuples and braces", "[predicates][executor]") {
  in_each_memory([](auto& executor, auto place, auto fetch) {
    const std::vector<point3<float>> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    const auto points = place(corners);
    auto signs = place(std::vector<sign>(2));
    const auto spheres =
        place(std::vector<std::array<unsigned, 5>>{{0, 1, 2, 3, 4}, {4, 1, 2, 3, 0}});
    insphere.indexed(executor, points, spheres, signs);
    CHECK(fetch(signs) == std::vector{sign::zero, sign::zero});
    insphere.perturbed(executor, points, spheres, signs, arithmetic::signed_digit);
    CHECK(fetch(signs) == std::vector{sign::negative, sign::positive});
    orient3d.indexed(executor, points, place(std::vector<std::int64_t>{0, 1, 2, 3, 1, 0, 2, 3}),
                     signs);
    CHECK(fetch(signs) == std::vector{sign::positive, sign::negative});
    CHECK_THROWS_AS(orient3d.indexed(executor, points, place(std::vector{0, 1, 2}), signs),
                    invalid_input);

    const auto a = place(std::vector<point2<double>>{{0, 0}, {0, 0}});
    const auto b = place(std::vector<point2<double>>{{2, 2}, {2, 2}});
    const auto c = place(std::vector<point2<double>>{{0, 2}, {1, 1}});
    auto guesses = place(std::vector<filter_sign>(2));
    orient2d.filter(executor, a, b, c, guesses);
    CHECK(fetch(guesses) == std::vector{filter_sign::positive, filter_sign::uncertain});
    auto relations = place(std::vector<segment_relation>(2));
    intersect_segments(executor, a, b, c, b, relations);
    CHECK(fetch(relations) ==
          std::vector{segment_relation::touching, segment_relation::overlapping});
    compare_distances(executor, a, c, a, b, signs);
    CHECK(fetch(signs) == std::vector{sign::negative, sign::negative});
    CHECK_THROWS_AS(orient2d(executor, a, b, place(std::vector<point2<float>>(2)), signs),
                    invalid_input);
  });
  const std::vector<double> column{0, 1};
  const std::vector<point3<wide_int<128>>> wide{{0, 0, 0}, {1, 0, 0}};
  std::vector<sign> signs(2);
  cpu host;
  const point3_view diagonal{column, column, column};
  const point3_view origin{column.data(), column.data(), column.data(), 2, 0};
  dot_sign(host, origin, diagonal, origin, diagonal, signs);
  CHECK(signs == std::vector{sign::zero, sign::positive});
  dot_sign(host, wide, wide, wide, wide, signs);
  CHECK(signs == std::vector{sign::zero, sign::zero});
  CHECK(orient2d({0, 0}, {1, 0}, {0, 0.5}) == sign::positive);
  CHECK(orient3d.filter({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}) == filter_sign::uncertain);
}

}  // namespace
}  // namespace taut::testing
