// What `hull` and `measure` share.
#pragma once

#include <span>

#include "cli/hull_stream.hpp"
#include "io/write/group_writers.hpp"

namespace taut::cli {

/// The hull of each group of the stream's 2D points, or of all if they have none, with its
/// measures.
io::group_report measure_groups(hull_stream& stream, bool all_measures);

/// Warns if a ring of 2D points has longitudes more than 180 degrees apart. `offsets` divide the
/// indices into rings.
void warn_of_antimeridian(const point_set& points, std::span<const std::uint64_t> indices,
                          std::span<const std::uint64_t> offsets);

}  // namespace taut::cli
