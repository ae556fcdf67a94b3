// A dataset's Delaunay triangulations, described for the writers. The features refer to the
// dataset.
#pragma once

#include <taut/geometry/delaunay.hpp>

#include "dataset/dataset.hpp"
#include "dataset/executors.hpp"

namespace taut::data {

/// Of each group, or of all points, in their first `dimension` axes. Geographic points are
/// triangulated on the sphere, whatever their z.
triangulation_groups triangulate(const dataset& read, executors& on, int dimension,
                                 const delaunay_options& options);

io::feature_set mesh_features(const dataset& read, triangulation_groups found);

}  // namespace taut::data
