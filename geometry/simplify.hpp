// A 3D hull with the few faces that a person sees.
#pragma once

#include <taut/geometry/convex_hull.hpp>

namespace taut {

struct simplified_hull {
  /// The exact hull of some of the vertices, with the input's indices. Its facets are then joined
  /// into faces, which need not be flat; their triangles stay, so they need not be fans. A face's
  /// plane is that of its largest facet, and has the whole of this hull behind it.
  hull3 hull;

  /// No point of the exact hull is further from it, and no corner of a face from its plane. This
  /// is proved, rounding included, and is at most the tolerance.
  double distance = 0;

  friend bool operator==(const simplified_hull&, const simplified_hull&) = default;
};

/// `hull` is that of `points`. What is thinner than the tolerance may lose a dimension. Throws
/// invalid_input for a tolerance that is negative or NaN.
[[nodiscard]] simplified_hull simplify(cpu& executor, any_host_points3 points, const hull3& hull,
                                       double tolerance);

}  // namespace taut
