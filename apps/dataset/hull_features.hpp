// A dataset's hulls, described for the writers. The features refer to the dataset.
#pragma once

#include <cstdint>
#include <optional>

#include <taut/geometry/enclose.hpp>

#include "dataset/dataset.hpp"
#include "dataset/executors.hpp"

namespace taut::data {

struct solid_options {
  /// Either puts another polytope in each hull's place.
  std::optional<polytope_budget> budget{};
  std::optional<double> tolerance{};

  bool structure = false;  ///< Adds the edges, and all that goes by a vertex's own number.
  bool measured = false;   ///< Gives all the measures, and no facets.
  bool outlined = false;   ///< For a map; not under a budget.
};

/// The hull of each group, or of all points. The options are for 3D. Throws invalid_input if no
/// polytope is within a budget.
io::feature_set hull_features(const dataset& read, executors& on,
                              const solid_options& options = {});

/// The same, of 3D points only.
io::feature_set solid_features(const dataset& read, executors& on, const solid_options& options);

/// The hulls with all their measures.
io::feature_set measure_features(const dataset& read, executors& on);

/// The bounding box of each group, or of all points.
io::feature_set box_features(const dataset& read, executors& on);

}  // namespace taut::data
