// CGAL's kernel with exact constructions in 3D, as the check on the tests' and the benchmark's
// hulls. The points are of a built-in type.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <taut/core/sign.hpp>
#include <taut/geometry/convex_hull.hpp>

namespace taut::testing {

/// How a solid `hull` breaks the contract; empty if it does not. The certificate needs no other
/// hull: the surface is closed and convex at every edge, goes once round a point inside, contains
/// every point, and has only corners for vertices. The order and the measures are checked too.
std::string cgal_objection(any_host_points3 points, const hull3& hull);

/// Whether CGAL::convex_hull_3 has all the vertices of a solid `hull`, and its exact volume. It may
/// have more, within edges and facets.
bool cgal_agrees(any_host_points3 points, const hull3& hull);

/// Gives a hull the indices that its points have in the array for the certificate.
template <class Rename>
void rename_all(hull3& hull, Rename renamed) {
  const auto rename = [&](auto& indices) {
    std::ranges::transform(indices, indices.begin(), renamed);
  };
  rename(hull.indices);
  rename(hull.facet_indices);
  std::ranges::for_each(hull.triangles, rename);
}

int cgal_dimension(any_host_points3 points);

/// Of each query beside a solid hull, by every one of its triangles.
std::vector<sign> cgal_places(any_host_points3 points, const hull3& hull, any_host_points3 queries);

}  // namespace taut::testing
