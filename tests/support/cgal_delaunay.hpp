// CGAL's Delaunay triangulations, as the oracle and as the baseline.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/delaunay.hpp>

namespace taut::testing {

/// Simplices in a form that depends on their set alone: sorted, each with its corners ascending and
/// then -1. Those of the full dimension have their last two corners swapped if that makes them
/// positive.
using simplex_set = std::vector<std::array<std::int32_t, 4>>;

simplex_set set_of(const index_rows& simplices, int space);

/// Of interleaved coordinates. Repeats go by their lowest index.
simplex_set cgal_simplices(std::span<const double> coordinates, int space);

/// What is wrong with a triangulation of the full dimension, by CGAL's predicates, or else nothing.
/// It takes linear time on all cores, and lets ties be broken in any way.
std::string objection_to(const triangulation& mesh, std::span<const double> coordinates, int space);

/// The time that CGAL's quickest way takes, without the time to free its memory.
double cgal_delaunay_ms(std::span<const double> coordinates, int space, bool all_threads);

struct timed_mesh {
  double ms = 0;
  std::uint64_t fingerprint = 0;  ///< It depends on the set of simplices alone.
};

/// CGAL's triangulation on one thread: with its own kernel, or with taut's traits over
/// Simple_cartesian<double>.
timed_mesh cgal_mesh(std::span<const double> coordinates, int space, bool with_taut);

/// Linear values in plain doubles, from CGAL's 2D triangulation. It locates the queries in their
/// spatial order, each from the last.
std::vector<double> cgal_linear_values(std::span<const double> coordinates,
                                       std::span<const double> values,
                                       std::span<const double> queries);

}  // namespace taut::testing
