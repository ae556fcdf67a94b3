// The points of a home range: those nearest to their group's mean.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace taut::data {

/// The places, ascending, of the points that lie no further from their group's mean than this
/// percentile of its distances, as R's `quantile` takes it. Distances between geographic points
/// are on the sphere. With no labels, all points are one group.
std::vector<std::uint64_t> central_points(std::span<const double> coordinates, int dimension,
                                          bool geographic, std::span<const std::uint64_t> labels,
                                          double percent);

}  // namespace taut::data
