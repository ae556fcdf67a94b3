// What the workloads are held against on the CPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/point.hpp>

#include "bench/workload.hpp"
#include "support/wide_tests.hpp"

namespace taut::bench {

/// The fastest of several plain passes in which all threads read the points once.
double cpu_read_ms(std::span<const point2<double>> points);

/// CGAL::convex_hull_2 on one thread, called for each `group` points in turn.
double cgal_hulls_ms(std::span<const point2<double>> points, std::size_t group);

/// The same with the groups shared among all threads.
double cgal_parallel_hulls_ms(std::span<const point2<double>> points, std::size_t group);

/// CGAL::convex_hull_3, once.
double cgal_solid_ms(std::span<const point3<double>> points);

/// Calls answer(points) for each test of so many points in turn, on one thread.
template <class Point, std::size_t Points, class Answer>
void answer_in_turn(std::span<const double> tests, std::span<std::int8_t> answers, Answer answer) {
  const auto* test = reinterpret_cast<const Point*>(tests.data());
  for (std::int8_t& found : answers) {
    found = static_cast<std::int8_t>(answer(test));
    test += Points;
  }
}

/// That with CGAL's orient2d, orient3d, incircle or insphere: 0 to 3.
void cgal_single_calls(int predicate, std::span<const double> tests,
                       std::span<std::int8_t> answers);

inline double gmp_ms(const gmp_tests& tests) {
  std::vector<sign> found(tests.size());
  return median_wall_ms([&] { tests.decide(found); });
}

}  // namespace taut::bench
