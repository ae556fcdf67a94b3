// Is another program's 2D hull exactly right? If not, a witness.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/detail/any_points.hpp>

namespace taut {

/// In the order in which they are looked for.
enum class hull_fault : std::uint8_t {
  none,
  not_an_input_point,  ///< `vertex` is none of the points, or its index is out of range.
  reflex_turn,         ///< At `vertex`, the ring turns against its direction or doubles back.
  winds_twice,         ///< At `vertex`, it turns round in x for the third time.
  point_outside,       ///< `point` is the first that lies outside the ring.
};

struct hull_verdict {
  hull_fault fault = hull_fault::none;
  std::uint64_t vertex = 0;  ///< A place in the ring, as it was given.
  std::uint64_t point = 0;   ///< An index into the points.
  bool clockwise = false;

  /// The places, ascending, of vertices that lie within an edge or repeat the one before. They are
  /// no fault. A last vertex that closes the ring does not count.
  std::vector<std::uint64_t> redundant;
};

/// Checks a ring of indices, in either direction and from any start, in O(n log h). The executor is
/// a cpu or a gpu, and the arrays are in host memory. Throws invalid_input for NaN and infinity.
[[nodiscard]] hull_verdict verify_hull(detail::host_memory_tag::executor executor,
                                       any_host_points2 points, any_host_integers ring);

/// The same for a ring of coordinates.
[[nodiscard]] hull_verdict verify_hull(detail::host_memory_tag::executor executor,
                                       any_host_points2 points, any_host_points2 ring);

}  // namespace taut
