// A convex polytope with few vertices round a 3D hull, as physics engines ask for.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <taut/geometry/convex_hull.hpp>

namespace taut {

struct enclosure {
  /// Its vertices, which are in general none of the input's points.
  std::vector<point3<double>> points;

  /// The hull of `points`, each of which is a vertex of it.
  hull3 hull;

  /// Its volume less that of the hull that it encloses; infinite if its own is.
  double added_volume = 0;

  friend bool operator==(const enclosure&, const enclosure&) = default;
};

/// A polytope of at most `max_vertices` vertices that contains `hull`, the hull of `points`, as the
/// exact predicate confirms. It is small but not the smallest: with 64 vertices, 6% more than a
/// ball. A hull with no more vertices than that comes back as it is, if doubles hold them.
///
/// It always succeeds for 8 vertices or more; a flat hull with too many gets a thin solid. Throws
/// invalid_input if it finds none with fewer, or if the hull reaches the largest doubles and they
/// do not hold its vertices.
[[nodiscard]] enclosure enclose(cpu& executor, any_host_points3 points, const hull3& hull,
                                std::size_t max_vertices);

}  // namespace taut
