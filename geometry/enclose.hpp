// A convex polytope with few vertices or faces for a 3D hull, as physics engines ask for.
#pragma once

#include <cstddef>
#include <vector>

#include <taut/geometry/hull_groups.hpp>

namespace taut {

struct polytope_budget {
  static constexpr std::size_t unlimited = ~std::size_t{0};

  std::size_t max_vertices = unlimited;
  std::size_t max_faces = unlimited;
  bool inside = false;  ///< The polytope is to lie within the hull, and not round it.
};

struct enclosure {
  /// Its vertices, which are in general none of the input's points. Floats hold them, unless the
  /// shape is too small for floats at its distance from the origin, or beyond their range.
  std::vector<point3<double>> points;

  /// The hull of `points`, each of which is a vertex of it. None is within a millionth of its size
  /// of the others' hull. Facets that are flat to within the vertices' rounding are joined into one
  /// face, as `simplify` joins them.
  hull3 hull;

  /// Its volume less that of the hull; infinite if its own is.
  double added_volume = 0;

  friend bool operator==(const enclosure&, const enclosure&) = default;
};

/// A polytope within the budget that contains `hull`, the hull of `points`, as the exact predicate
/// confirms. It is small but not the smallest: with 64 vertices, 6% more than a ball. A hull that
/// is sound and within the budget comes back as it is. A flat one gets a thin solid.
///
/// It always succeeds with 8 vertices and 6 faces or more. Throws invalid_input if it finds none
/// with fewer, or none inside, or if the hull reaches the largest doubles and they do not hold its
/// vertices.
[[nodiscard]] enclosure enclose(cpu& executor, any_host_points3 points, const hull3& hull,
                                const polytope_budget& budget);
[[nodiscard]] enclosure enclose(cpu& executor, any_host_points3 points, const hull3& hull,
                                std::size_t max_vertices);

/// One for each group. The index of an invalid_input is that of the first group that failed.
[[nodiscard]] std::vector<enclosure> enclose(cpu& executor, any_host_points3 points,
                                             const hull3_groups& hulls,
                                             const polytope_budget& budget);

}  // namespace taut
