// One test at a time on one thread, as a mesher makes them.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#define TAUT_NO_SHEWCHUK_NAMES
#include <taut/geometry/shewchuk.h>
#include <taut/geometry/kit/generate.hpp>
#include <taut/geometry/kit/named_predicates.hpp>
#include <taut/geometry/single.hpp>

#include "bench/cpu_baselines.hpp"
#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "support/cgal_delaunay.hpp"

namespace taut::bench {
namespace {

constexpr std::array single_predicates{"orient2d", "orient3d", "incircle", "insphere"};
constexpr std::array<std::string_view, 5> single_inputs{"random", "axis", "grid", "decimal_grid",
                                                        "near"};

void calls_in_cpp(int predicate, std::span<const double> tests, std::span<std::int8_t> answers) {
  if (predicate == 0) {
    answer_in_turn<point, 3>(tests, answers,
                             [](auto p) { return single::orient2d(p[0], p[1], p[2]); });
  } else if (predicate == 1) {
    answer_in_turn<space_point, 4>(tests, answers,
                                   [](auto p) { return single::orient3d(p[0], p[1], p[2], p[3]); });
  } else if (predicate == 2) {
    answer_in_turn<point, 4>(tests, answers,
                             [](auto p) { return single::incircle(p[0], p[1], p[2], p[3]); });
  } else {
    answer_in_turn<space_point, 5>(
        tests, answers, [](auto p) { return single::insphere(p[0], p[1], p[2], p[3], p[4]); });
  }
}

void calls_in_c(int predicate, std::span<const double> tests, std::span<std::int8_t> answers) {
  const auto sign = [](double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); };
  if (predicate == 0) {
    answer_in_turn<double, 6>(tests, answers,
                              [&](auto c) { return sign(taut_orient2d(c, c + 2, c + 4)); });
  } else if (predicate == 1) {
    answer_in_turn<double, 12>(
        tests, answers, [&](auto c) { return -sign(taut_orient3d(c, c + 3, c + 6, c + 9)); });
  } else if (predicate == 2) {
    answer_in_turn<double, 8>(tests, answers,
                              [&](auto c) { return sign(taut_incircle(c, c + 2, c + 4, c + 6)); });
  } else {
    answer_in_turn<double, 15>(tests, answers, [&](auto c) {
      return -sign(taut_insphere(c, c + 3, c + 6, c + 9, c + 12));
    });
  }
}

/// Points of a grid with steps of 1: corners of one cell, or else points of a slanted line or
/// plane.
void put_on_grid(std::span<double> test, int dimension, bool is_round, std::mt19937_64& draw) {
  const auto below = [&](int end) { return static_cast<int>(draw() % end); };
  std::array corners{0, 1, 2, 3, 4, 5, 6, 7};
  std::ranges::shuffle(std::span{corners}.first(1 << dimension), draw);
  for (int axis = 0; axis < dimension; ++axis) {
    const int start = below(100);
    const std::array steps{1 + below(3), dimension == 2 ? 0 : below(7) - 3};
    for (int k = 0; k < static_cast<int>(test.size()) / dimension; ++k) {
      const int corner = corners.at(k);
      test[(k * dimension) + axis] =
          start + (is_round ? (corner >> axis) & 1 : (corner * steps[0]) + (corner % 3 * steps[1]));
    }
  }
}

std::vector<double> single_tests(int predicate, std::string_view input, std::size_t size) {
  const named_predicate& named = find_predicate(single_predicates.at(predicate));
  std::vector<double> all = generate(
      find_family(fmt::format("{}-{}", named.name, input == "near" ? "near" : "random")), size);
  std::mt19937_64 draw{1};
  for (std::size_t i = 0, width = all.size() / size; i < size; ++i) {
    const std::span test = std::span{all}.subspan(i * width, width);
    if (input == "axis") {
      for (std::size_t k = named.dimension + (draw() % named.dimension); k < width;
           k += named.dimension) {
        test[k] = test[k - named.dimension];
      }
    } else if (input.ends_with("grid")) {
      put_on_grid(test, named.dimension, predicate >= 2, draw);
      for (double& c : test) {
        c *= input == "grid" ? 1 : 0.1;
      }
    }
  }
  return all;
}

/// In C++ and in C. Each is measured once, though the row of the worst needs them all again.
const std::array<measurement, 2>& single_calls(int predicate, std::string_view input,
                                               std::size_t size) {
  static std::map<std::tuple<int, std::string_view, std::size_t>, std::array<measurement, 2>> known;
  const auto [place, is_new] = known.try_emplace({predicate, input, size});
  if (is_new) {
    const std::vector<double> tests = single_tests(predicate, input, size);
    std::vector<std::int8_t> want(size);
    const double cgal_ms = median_wall_ms([&] { cgal_single_calls(predicate, tests, want); });
    const auto measure = [&](auto calls) {
      std::vector<std::int8_t> got(size);
      return measurement{.ms = median_wall_ms([&] { calls(predicate, tests, got); }),
                         .baseline_ms = cgal_ms,
                         .verified = got == want,
                         .input_bytes = tests.size() * sizeof(double)};
    };
    place->second = {measure(calls_in_cpp), measure(calls_in_c)};
  }
  return place->second;
}

/// The one with the highest ratio, verified if all are.
measurement worst_of(const std::vector<measurement>& all) {
  measurement worst =
      std::ranges::max(all, {}, [](const measurement& one) { return one.ms / one.baseline_ms; });
  worst.verified = std::ranges::all_of(all, &measurement::verified);
  return worst;
}

/// The faster of two runs each, in turn.
measurement on_traits(std::string_view family, int space, std::size_t size) {
  const std::vector<double> points = generate(find_family(family, space), size);
  std::array<timed_mesh, 4> runs;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    runs.at(k) = cgal_mesh(points, space, k % 2 == 0);
  }
  return {.ms = std::min(runs[0].ms, runs[2].ms),
          .baseline_ms = std::min(runs[1].ms, runs[3].ms),
          .verified = runs[0].fingerprint == runs[1].fingerprint,
          .input_bytes = points.size() * sizeof(double)};
}

measurement worst_on_traits(std::size_t size) {
  std::vector<measurement> all;
  for (const std::string_view family : {"uniform", "grid", "decimal-grid"}) {
    all.insert(all.end(), {on_traits(family, 2, size), on_traits(family, 3, size)});
  }
  return worst_of(all);
}

}  // namespace

std::vector<workload> single_workloads() {
  constexpr std::size_t million = 1'000'000;
  static std::deque<std::string> names;
  std::vector<workload> rows;
  for (int predicate = 0; predicate < 4; ++predicate) {
    for (const std::string_view input : single_inputs) {
      for (const int in_c : {0, 1}) {
        names.push_back(fmt::format("single/{}/{}_{}", in_c == 1 ? "c" : "cpp",
                                    single_predicates.at(predicate), input));
        rows.push_back({names.back(), million, "cgal", [=](std::size_t size) {
                          return single_calls(predicate, input, size).at(in_c);
                        }});
      }
    }
  }
  const auto worst = [each = rows](std::size_t size) {
    std::vector<measurement> all(each.size());
    std::ranges::transform(each, all.begin(), [&](const workload& row) { return row.run(size); });
    return worst_of(all);
  };
  rows.push_back({"single/cpu/worst", million, "cgal", worst});
  rows.push_back({"single/cpu/cgal_traits", million, "cgal", worst_on_traits});
  return rows;
}

}  // namespace taut::bench
