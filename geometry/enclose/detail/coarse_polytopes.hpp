// Guesses at a polytope with few vertices round a solid hull. They are made in floating point, so
// each may fall a little short of it. Every step is the same under any affine map.
#pragma once

#include <cstddef>
#include <vector>

#include <taut/geometry/enclose/detail/simplifying.hpp>
#include <taut/geometry/point_buffer.hpp>

namespace taut::detail {

/// The nearest doubles.
vertex_list nearest_points(cpu& executor, const point_buffer& points);

/// At most `count` of the points, each the one that adds the largest tetrahedron to the hull of
/// those before it. The first is the furthest `towards` a direction, or else from the origin. None
/// unless they are solid.
std::vector<std::uint64_t> choose_greedily(cpu& executor, const vertex_list& points,
                                           std::size_t count, vector3 towards = {});

/// The centre of mass of a solid hull of `points`.
point3<double> centroid(const vertex_list& points, const hull3& hull);

// Both take a hull that has the origin inside, and give none if they fail.

/// At most `budget` of the hull's vertices, pushed outwards. It suits round shapes.
vertex_list inflate_vertices(cpu& executor, const vertex_list& points, const hull3& hull,
                             std::size_t budget);

/// What at most `budget` of the hull's facets enclose. It suits shapes with flat sides.
vertex_list intersect_facets(cpu& executor, const hull3& hull, std::size_t budget);

/// The least round the points among those that face a cube's corners, or lie in one. It suits
/// symmetric shapes, whose first few facets or vertices are all but parallel or flat.
vertex_list fixed_tetrahedron(cpu& executor, const vertex_list& points);

bool all_finite(const vertex_list& points);

}  // namespace taut::detail
