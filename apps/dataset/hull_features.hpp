// A dataset's hulls, described for the writers. The features refer to the dataset.
#pragma once

#include <cstdint>
#include <optional>

#include "dataset/dataset.hpp"
#include "dataset/executors.hpp"

namespace taut::data {

/// The hull of each group, or of all points. In 3D, `max_vertices` puts a polytope round each in
/// its place, or throws invalid_input; or else solids may be `outlined` for a map.
io::feature_set hull_features(const dataset& read, executors& on,
                              std::optional<std::uint64_t> max_vertices = {},
                              bool outlined = false);

/// The same in 2D, with all their measures.
io::feature_set measure_features(const dataset& read, executors& on);

/// The bounding box of each group, or of all points.
io::feature_set box_features(const dataset& read, executors& on);

}  // namespace taut::data
