// What CGAL has against a 3D hull of any dimension. Any thread may ask.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "support/cgal_oracle.hpp"
#include "support/cgal_space.hpp"

namespace taut::testing {

/// A hull of less than three dimensions is the 2D hull of a shadow that loses nothing.
template <coordinate T>
std::string shadow_objection(const std::vector<point3<T>>& points, const hull3& got) {
  using list = std::vector<std::uint64_t>;
  std::array<hull2, 3> shadows;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<point2<T>> flat;
    for (const point3<T> p : points) {
      flat.push_back(std::array{point2{p.y, p.z}, point2{p.z, p.x}, point2{p.x, p.y}}.at(axis));
    }
    shadows.at(axis) = cgal_hull(flat);
  }
  list ring = std::ranges::max(shadows, {}, &hull2::dimension).indices;
  std::ranges::rotate(ring, std::ranges::min_element(ring));
  const bool is_polygon = ring.size() > 2;
  if (is_polygon && ring[1] > ring.back()) {
    std::reverse(ring.begin() + 1, ring.end());
  }
  if (got.facet_indices != (is_polygon ? ring : list{}) ||
      got.facet_offsets != (is_polygon ? list{0, ring.size()} : list{0}) ||
      got.triangles.size() != (is_polygon ? ring.size() - 2 : 0)) {
    return "the facet is not the shadow's";
  }
  std::ranges::sort(ring);
  if (got.indices != ring) {
    return "the vertices are not the shadow's";
  }
  const double area = std::hypot(std::hypot(shadows[0].area, shadows[1].area), shadows[2].area);
  const bool measured = got.area == area || std::fabs(got.area - area) <= (1e-15 * area) + 2e-323;
  return measured && got.volume == 0 ? "" : "the measures are not the shadow's";
}

/// Empty if the hull is right. The certificate alone leaves just one right answer; `recomputed`
/// also holds a solid to CGAL's own hull.
template <coordinate T>
std::string space_objection(const std::vector<point3<T>>& points, const hull3& got,
                            bool recomputed) {
  if (got.dimension != cgal_dimension(points)) {
    return "the dimension is wrong";
  }
  if (got.dimension < 3) {
    return shadow_objection(points, got);
  }
  const std::string objection = cgal_objection(points, got);
  return objection.empty() && recomputed && !cgal_agrees(points, got) ? "CGAL's hull differs"
                                                                      : objection;
}

}  // namespace taut::testing
