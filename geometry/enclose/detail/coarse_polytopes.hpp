// Guesses at a polytope with few vertices round a solid hull. They are made in floating point, so
// each may fall a little short of it. Every step is the same under any affine map.
#pragma once

#include <cstddef>
#include <vector>

#include <taut/geometry/convex_hull.hpp>

namespace taut::detail {

using vertex_list = std::vector<point3<double>>;

/// The centre of mass of a solid hull of `points`.
point3<double> centroid(const vertex_list& points, const hull3& hull);

// Both take a hull that has the origin inside, and give at most `budget` vertices.
// They give none if they fail.

/// Some of the hull's vertices, pushed outwards. It suits round shapes.
vertex_list inflate_vertices(cpu& executor, const vertex_list& points, const hull3& hull,
                             std::size_t budget);

/// What some of the hull's facets enclose. It suits shapes with flat sides.
vertex_list intersect_facets(cpu& executor, const hull3& hull, std::size_t budget);

/// origin + (p - origin) * factor.
inline point3<double> stretched(point3<double> p, point3<double> origin, double factor) {
  return {origin.x + ((p.x - origin.x) * factor), origin.y + ((p.y - origin.y) * factor),
          origin.z + ((p.z - origin.z) * factor)};
}

bool all_finite(const vertex_list& points);

}  // namespace taut::detail
