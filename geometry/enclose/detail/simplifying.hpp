// Fewer vertices and fewer faces, within a distance. The points are doubles of about 1.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/mesh/detail/vectors.hpp>

namespace taut::detail {

using vertex_list = std::vector<vector3>;

vertex_list points_at(const vertex_list& points, const std::vector<std::uint64_t>& rows);

struct bounding_corners {
  vector3 low;
  vector3 high;

  /// Requires a point.
  static bounding_corners of(const vertex_list& points);

  [[nodiscard]] vector3 half() const { return (0.5 * high) - (0.5 * low); }
};

/// More than the rounding of any distance below, for points within [0, 1] on each axis that were
/// themselves rounded once.
constexpr double distance_rounding = 0x1p-49;

struct kept_vertices {
  std::vector<std::uint64_t> rows;  ///< Ascending.
  double distance = 0;              ///< Of the furthest point from their hull.
};

kept_vertices drop_vertices(cpu& executor, const vertex_list& points, double tolerance);

/// Joins facets into faces whose corners lie within `tolerance` of the largest one's plane, and
/// returns how far they do. The hull's indices are places among the points, and its planes are
/// those from before each axis was stretched by its `stretch`.
double join_facets(const vertex_list& points, vector3 stretch, double tolerance, hull3& hull);

}  // namespace taut::detail
