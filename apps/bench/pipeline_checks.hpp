// Checks of the pipeline's results, by CGAL's exact predicates and on all threads.
#pragma once

#include <cstdint>
#include <span>

#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/unique.hpp>

#include "bench/inputs.hpp"

namespace taut::bench {

/// Each group's hull, area and perimeter, as cgal_confirms checks them.
bool confirms_groups(std::span<const point> points, std::span<const std::uint64_t> offsets,
                     const hull2_groups& hulls, std::span<const hull_measures> measures);

/// Each rectangle encloses its hull, and has the area that trying every edge gives.
bool confirms_rectangles(std::span<const point> points, const hull2_groups& hulls,
                         std::span<const hull_measures> measures);

bool confirms_unique(std::span<const point> points, const unique_points& found);

/// Requires a ring of at least three vertices, with no vertical edge.
bool confirms_places(std::span<const point> ring, std::span<const point> queries,
                     std::span<const sign> places);

}  // namespace taut::bench
