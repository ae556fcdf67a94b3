// A dataset's Delaunay triangulations, described for the writers. The features refer to the
// dataset.
#pragma once

#include <taut/geometry/delaunay.hpp>

#include "dataset/dataset.hpp"
#include "dataset/executors.hpp"

namespace taut::data {

/// The GPU, if a triangulation of so many dimensions repays its start.
any_executor executor_for_mesh(std::size_t points, executors& on, int dimension);

triangulation_groups as_one_group(triangulation mesh);

/// Of each group, or of all points, in their first `dimension` axes. Geographic points are
/// triangulated on the sphere, whatever their z. The dataset's `values` are their weights.
triangulation_groups triangulate(const dataset& read, any_executor executor, int dimension,
                                 const delaunay_options& options);

/// The rows of the points that weights have hidden.
io::property hidden_rows(const dataset& read, std::span<const std::int32_t> vertex_of);

/// A mesh with walls has straight edges, even in longitudes and latitudes.
io::feature_set mesh_features(const dataset& read, triangulation_groups found);

}  // namespace taut::data
