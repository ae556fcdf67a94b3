// What makes a polytope sound for an engine: vertices that are floats, none next to the others, and
// whole faces.
#pragma once

#include <taut/geometry/enclose.hpp>
#include <taut/geometry/enclose/detail/coarse_polytopes.hpp>

namespace taut::detail {

/// A hull moved to the origin, and scaled along each axis to about 1.
class centred_hull {
 public:
  centred_hull(cpu& executor, const vertex_list& points);

  [[nodiscard]] bool usable() const {
    return shape.hull.dimension == 3 && all_finite(shape.points);
  }

  /// No more than the radius of a ball inside it, and at least a third of that.
  [[nodiscard]] double thickness() const {
    return usable() ? shape.hull.volume / shape.hull.area : 0;
  }

  /// Of points in this frame, after they have moved away from its centre by a factor.
  [[nodiscard]] vertex_list restored(vertex_list points, double factor) const;

  box3 box;
  enclosure shape;

 private:
  vector3 centre_{};
};

class collider_rules {
 public:
  explicit collider_rules(const centred_hull& frame);

  /// About how far rounding moves a vertex, in the frame.
  [[nodiscard]] double rounding() const { return rounding_; }

  /// Of the points as an engine would hold them.
  [[nodiscard]] vertex_list rounded(vertex_list points) const;

  /// The same for a box, which only grows.
  [[nodiscard]] box3 rounded(box3 box) const;

  /// The hull of some of the points, which has no twins and no slivers.
  [[nodiscard]] enclosure welded(cpu& executor, vertex_list points) const;

  void join_faces(enclosure& polytope) const;

 private:
  [[nodiscard]] vertex_list in_metric(vertex_list points) const;

  bool in_floats_ = false;
  double rounding_ = 0;
  vector3 low_;
  vector3 unit_{};  ///< Half the length that counts as 1 on each axis.
  double weld_ = 0;
  double flatness_ = 0;
};

/// The hull of `points`, which keeps only its vertices.
enclosure polytope_of(cpu& executor, const vertex_list& points);

}  // namespace taut::detail
