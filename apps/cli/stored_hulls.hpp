// Hulls of points as files store them. All are exact, and their indices are places among the
// points.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/hull_groups.hpp>

#include "formats/point_set.hpp"
#include "formats/scaled_integers.hpp"

namespace taut::cli {

/// The most dimensions that a hull can have.
constexpr int hull_dimensions = 2;

/// The places, ascending, of the hull's vertices; with a label for each point, of those of each
/// label's hull. No scale or offset changes them. Works on the GPU if there is one.
std::vector<std::uint64_t> extreme_places(cpu& host, gpu* device, const formats::stored_points& run,
                                          std::span<const std::uint64_t> labels = {});

/// The hull of 2D points with these coordinates.
hull2 hull_of_integers(cpu& host, gpu* device, const formats::scaled_integers& integers);

/// The hull of the 2D points held. Points with a scale, or of several types, meet in wide integers.
hull2 hull_of_set(cpu& host, gpu* device, const formats::point_set& points);

/// The same for each group, for points that doubles may not hold.
std::vector<hull2> hulls_of_groups(cpu& host, const formats::point_set& points);

}  // namespace taut::cli
