// Is another program's triangulation exactly a Delaunay triangulation? If not, a witness.
#pragma once

#include <cstdint>

#include <taut/geometry/any_points.hpp>

namespace taut {

/// In the order in which they are looked for.
enum class triangulation_fault : std::uint8_t {
  none,
  not_an_input_point,  ///< A corner of `simplex` is none of the points.
  flat_simplex,
  overlap,        ///< `simplex` and `other` lie on the same side of a facet that they share.
  missing_point,  ///< Neither `point` nor any point equal to it is a corner.
  not_convex,     ///< The facets that only one simplex has are not the hull's boundary, once over.
                  ///< `simplex` has one.
  not_delaunay,   ///< `point` lies strictly inside the circumsphere of `simplex`.
};

struct triangulation_verdict {
  triangulation_fault fault = triangulation_fault::none;
  std::uint64_t simplex = 0;
  std::uint64_t other = 0;
  std::uint64_t point = 0;
  std::uint64_t ties =
      0;  ///< Pairs of neighbours on one sphere. If any, other triangulations are right too.
};

/// Each simplex is 3 indices in 2D and 4 in 3D, in any order. Equal points are one vertex, and ties
/// may be broken in any way. Points that span fewer dimensions have no simplices. It shares only
/// the predicates with `delaunay`. Throws invalid_input for NaN, infinity, wide points and 2^31 or
/// more.
[[nodiscard]] triangulation_verdict verify_delaunay(any_executor executor, any_host_points points,
                                                    any_host_integers corners);

/// The same with indices into a mesh's own `vertices`, which stand for points as in `verify_mesh`.
[[nodiscard]] triangulation_verdict verify_delaunay(any_executor executor, any_host_points points,
                                                    any_host_points vertices,
                                                    any_host_integers corners);

}  // namespace taut
