// What the workloads are held against on the CPU.
#pragma once

#include <cstddef>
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

inline double gmp_ms(const gmp_tests& tests) {
  std::vector<sign> found(tests.size());
  return median_wall_ms([&] { tests.decide(found); });
}

}  // namespace taut::bench
