// The 3D hulls that `taut hull` reports.
#pragma once

#include <cstddef>

#include "cli/hull_stream.hpp"
#include "io/write/solid_writers.hpp"

namespace taut::cli {

/// The hull of each group of the stream's 3D points, or of all if they have none.
io::solid_report solids_of(hull_stream& stream);

/// The hull of points that all have these coordinates.
io::solid_report solid_of_decimals(const point_set& points, const io::exact_decimals& decimals);

/// Replaces each hull by a polytope round it that has at most `max_vertices`.
void apply_budget(io::solid_report& report, std::size_t max_vertices);

}  // namespace taut::cli
