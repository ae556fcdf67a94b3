// Triangulations of a dataset's x and y that follow segments or fill polygons. Where edges cross,
// they throw file_error; or with `split`, the crossings join the dataset as further rows.
#pragma once

#include <vector>

#include <taut/geometry/delaunay.hpp>

#include "dataset/executors.hpp"
#include "dataset/shapes.hpp"

namespace taut::data {

/// As one group. The segments become those that are split. Any between longitudes and latitudes are
/// straight in those, and a degree of longitude counts for its length at the middle latitude.
triangulation_groups triangulate_along(dataset& read, any_executor on,
                                       std::vector<place_pair>& segments, bool split,
                                       const delaunay_options& options);

/// The dataset's groups become its polygons, whose keys are their features' numbers and kept
/// fields.
triangulation_groups fill_features(dataset& read, any_executor on, bool split,
                                   const delaunay_options& options);

}  // namespace taut::data
