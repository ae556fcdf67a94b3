// A hull of longitudes and latitudes as a map draws it, with straight lines between positions.
#pragma once

#include <span>
#include <vector>

#include "places/charts.hpp"

namespace taut::places {

/// How far a map's straight lines may stray from an arc, as a share of its length.
constexpr double hull_stray = 1e-5;
constexpr double mesh_stray = 1e-4;

using path = std::vector<degrees>;

/// Round the ring and back to its start, with longitudes that never jump. In a hemisphere, edges
/// are arcs of great circles, in many steps. Round a pole it ends a whole turn from its start.
path boundary_of(const chart& own, std::span<const degrees> ring);

/// The same, closed along the pole if it goes round one.
path region_of(const chart& own, std::span<const degrees> ring);

/// The hull's parts between -180 and 180 degrees: closed rings, or for a segment lines. There are
/// none if its own vertices draw it.
std::vector<path> parts_of(const chart& own, std::span<const degrees> ring);

/// The same for a simplex on the sphere. Two that share an edge draw it alike.
std::vector<path> simplex_parts(std::span<const degrees> corners);

/// The lines that draw an arc of a great circle, which is shorter than half of it. They leave out
/// none of it, however near the antimeridian.
std::vector<path> arc_parts(degrees from, degrees to);

}  // namespace taut::places
