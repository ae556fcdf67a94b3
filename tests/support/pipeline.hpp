// The pipeline's calls on the back end under test, with arrays in host memory.
#pragma once

#include <optional>
#include <vector>

#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/unique.hpp>

namespace taut::testing {

hull2_groups tested_hulls(any_host_points2 points, any_host_integers offsets);
hull2_groups tested_hulls_by_label(any_host_points2 points, any_host_integers labels);
unique_points tested_unique(any_host_points points);
std::vector<hull_measures> tested_measures(any_host_points2 points, const hull2_groups& hulls);

/// Without `groups`, there must be just one hull.
std::vector<sign> tested_places(any_host_points points, any_host_hulls hulls,
                                any_host_points queries,
                                const std::optional<any_host_integers>& groups = {});

}  // namespace taut::testing
