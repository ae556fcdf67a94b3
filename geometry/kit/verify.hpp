// Is another program's hull exactly right? If not, a witness.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/any_points.hpp>
#include <taut/geometry/points/detail/point_array.hpp>

namespace taut {

/// In the order in which they are looked for.
enum class hull_fault : std::uint8_t {
  none,
  not_an_input_point,  ///< `vertex` is none of the points, or its index is out of range.
  flat_triangle,       ///< The triangle of `vertex` has collinear corners.
  open_edge,           ///< Not just one triangle runs back along the edge from `vertex`.
  reflex_turn,         ///< At `vertex`, a ring or a mesh's edge is concave, or a ring turns back.
  winds_twice,         ///< At `vertex`, a ring or a mesh goes round for a second time.
  point_outside,       ///< `point` is the first that lies outside.
};

struct hull_verdict {
  hull_fault fault = hull_fault::none;
  std::uint64_t vertex = 0;  ///< A place in what was given. Corner k of triangle t is at 3 t + k.
  std::uint64_t point = 0;   ///< An index into the points.
  bool clockwise = false;    ///< Of a ring, or of a mesh as seen from outside.
  bool mixed = false;  ///< A mesh's triangles face both ways, as SciPy's do. That is no fault.

  /// The places, ascending, of vertices that are no corners or are repeats. They are no fault. A
  /// last vertex that closes a ring does not count, nor does a mesh's vertex after its first place.
  std::vector<std::uint64_t> redundant;
};

/// Checks a ring of indices, in either direction and from any start, in O(n log h). The executor is
/// a cpu or a gpu, and the arrays are in host memory. Throws invalid_input for NaN, infinity and
/// wide points.
[[nodiscard]] hull_verdict verify_hull(any_executor executor, any_host_points2 points,
                                       any_host_integers ring);

/// The same for a ring of coordinates. Here and below, a float stands for a point that no doubles
/// hold if it is the nearest double, or stored * scale + offset as doubles compute that.
[[nodiscard]] hull_verdict verify_hull(any_executor executor, any_host_points2 points,
                                       any_host_points2 ring);

/// Checks the vertices of a 3D hull, in any order, as indices or as coordinates.
[[nodiscard]] hull_verdict verify_hull(any_executor executor, any_host_points3 points,
                                       any_host_integers vertices);
[[nodiscard]] hull_verdict verify_hull(any_executor executor, any_host_points3 points,
                                       any_host_points3 vertices);

/// Checks that some triangles are the boundary of the hull, in any triangulation and each facing
/// either way. Each is three indices, into the points or into the mesh's own `vertices`. Equal
/// points are one vertex. If all the corners lie in one plane, just they are checked.
[[nodiscard]] hull_verdict verify_mesh(any_executor executor, any_host_points3 points,
                                       any_host_triangles triangles);
[[nodiscard]] hull_verdict verify_mesh(any_executor executor, any_host_points3 points,
                                       any_host_points3 vertices, any_host_triangles triangles);

}  // namespace taut
