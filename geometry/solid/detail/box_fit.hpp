// The smallest box that has a given axis: rotating calipers on the hull's outline as seen along it.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/solid/detail/solid_view.hpp>

namespace taut::detail {

struct box_trial {
  double size = HUGE_VAL;  ///< The volume as the vertices are placed, with a trace of height added.
  vector3 up{0, 0, 1};
  vector3 ahead{1, 0, 0};
  std::uint64_t work = 0;  ///< In nanoseconds, very roughly.

  /// Rounding alone does not displace an earlier trial.
  TAUT_INLINE bool take(const box_trial& other) {
    const std::uint64_t total = work + other.work;
    const bool gains = other.size < size * (1 - 0x1p-46);
    *this = gains ? other : *this;
    work = total;
    return gains;
  }
};

TAUT_INLINE vector3 any_perpendicular(vector3 unit) {
  return normalised(std::fabs(unit.x) > std::fabs(unit.z) ? vector3{-unit.y, unit.x, 0}
                                                          : vector3{0, -unit.z, unit.y});
}

/// Which triangles face the viewer is decided exactly, so the outline is one convex ring however
/// many slivers lie along it. The rest is rounded: it only chooses among boxes.
class box_fit {
 public:
  /// Requires a unit vector; for a flat hull, its normal.
  TAUT_INLINE box_fit(exact_evaluator& by, const solid_view& hull, vector3 up)
      : by_{&by},
        hull_{&hull},
        up_{up},
        right_{any_perpendicular(up)},
        back_{cross_product(up, right_)} {}

  [[nodiscard]] TAUT_OUT_OF_LINE box_trial run() {
    rim_edge ends[4];
    const std::size_t edges = find_extremes(ends);
    double turns[4];
    point2<double> steps[4];
    for (int k = 0; k < 4; ++k) {
      turns[k] = turn_to(ends[k], k, steps[k]);
    }
    point2<double> best{1, 0};
    double least = area_at(ends, best);
    double reached = 0;
    for (std::size_t step = 0; step < 2 * edges; ++step) {
      int k = 0;
      for (int other = 1; other < 4; ++other) {
        k = turns[other] < turns[k] ? other : k;
      }
      if (turns[k] > 1) {
        break;
      }
      if (turns[k] > reached) {
        reached = turns[k];
        const double area = area_at(ends, steps[k]);
        best = area < least * (1 - 0x1p-48) ? steps[k] : best;
        least = detail::min(least, area);
      }
      ends[k] = after(ends[k]);
      turns[k] = turn_to(ends[k], k, steps[k]);
    }
    return {least * (height() + 0x1p-52), up_, normalised((best.x * right_) + (best.y * back_)),
            work_};
  }

 private:
  /// It lies opposite that corner of a triangle that faces the viewer, and the next does not.
  struct rim_edge {
    std::size_t triangle;
    int corner;
  };

  TAUT_INLINE static int next(int k) { return k == 2 ? 0 : k + 1; }
  TAUT_INLINE static int previous(int k) { return k == 0 ? 2 : k - 1; }

  [[nodiscard]] TAUT_INLINE std::size_t tail(rim_edge e) const {
    return hull_->corner(e.triangle, next(e.corner));
  }

  [[nodiscard]] TAUT_INLINE std::size_t head(rim_edge e) const {
    return hull_->corner(e.triangle, previous(e.corner));
  }

  [[nodiscard]] TAUT_INLINE point2<double> shadow(vector3 p) const {
    return {dot(p, right_), dot(p, back_)};
  }

  [[nodiscard]] TAUT_INLINE bool faces_up(std::uint64_t t) {
    if (t == no_neighbour) {
      return false;
    }
    work_ += 8;
    const double slope = dot(hull_->normal(t), up_);
    return std::fabs(slope) > 0x1p-46 ? slope > 0 : faces_up_exactly(t);
  }

  /// It remembers the last two facets, which for a prism are its ends.
  [[nodiscard]] TAUT_OUT_OF_LINE bool faces_up_exactly(std::size_t t) {
    const std::uint64_t facet = hull_->facet_of[t];
    for (const std::uint64_t known : known_) {
      if (known / 2 == facet) {
        return known % 2 == 1;
      }
    }
    work_ += 400;
    const bool found = by_->sign_of([&]<class Num>(const Num&) {
      return inner(hull_->spanned<Num>(t), exactly<Num>(up_));
    }) == sign::positive;
    known_[1] = known_[0];
    known_[0] = (2 * facet) + (found ? 1 : 0);
    return found;
  }

  [[nodiscard]] TAUT_INLINE rim_edge after(rim_edge e) {
    const std::size_t pivot = head(e);
    for (e.corner = next(e.corner); faces_up(hull_->across(e.triangle, e.corner));) {
      const std::size_t t = hull_->across(e.triangle, e.corner);
      e = {t, (hull_->corner(t, 0) == pivot ? 2 : 0) + (hull_->corner(t, 2) == pivot ? 1 : 0)};
    }
    return e;
  }

  /// Some triangles face each way, so there is one.
  [[nodiscard]] TAUT_INLINE rim_edge any_rim_edge() {
    for (std::size_t t = hull_->part.triangles.begin;; ++t) {
      for (int k = faces_up(t) ? 0 : 3; k < 3; ++k) {
        if (!faces_up(hull_->across(t, k))) {
          return {t, k};
        }
      }
    }
  }

  /// The edges from the outline's bottom, right, top and left. Returns the number of all.
  TAUT_INLINE std::size_t find_extremes(rim_edge (&ends)[4]) {
    double most[4] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    const rim_edge first = any_rim_edge();
    std::size_t edges = 0;
    for (rim_edge e = first; edges == 0 || e.triangle != first.triangle || e.corner != first.corner;
         e = after(e), ++edges) {
      const point2<double> p = shadow(hull_->vertices[tail(e)]);
      const double reach[] = {-p.y, p.x, p.y, -p.x};
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < 4; ++k) {
        if (reach[k] > most[k]) {
          most[k] = reach[k];
          ends[k] = e;
        }
      }
    }
    return edges;
  }

  /// How far the calipers must turn for the kth to lie along its edge, where 1 is a right angle,
  /// and the first one's direction then. It is -1 for an edge that is behind, or that points so
  /// nearly at the viewer that rounding hides its direction.
  [[nodiscard]] TAUT_INLINE double turn_to(rim_edge e, int k, point2<double>& direction) const {
    const vector3 edge = hull_->vertices.step(head(e), tail(e));
    const auto size = [&](vector3 axis) {
      return std::fabs(edge.x * axis.x) + std::fabs(edge.y * axis.y) + std::fabs(edge.z * axis.z);
    };
    point2<double> own = shadow(edge);
    own = k % 2 == 0 ? own : point2<double>{own.y, -own.x};
    own = k < 2 ? own : point2<double>{-own.x, -own.y};
    const double length = std::fabs(own.x) + std::fabs(own.y);
    if (own.y < 0 || length <= 0x1p-26 * (size(right_) + size(back_))) {
      return -1;
    }
    direction = {own.x / length, own.y / length};
    return own.x > 0 ? direction.y : 2;
  }

  [[nodiscard]] TAUT_INLINE double area_at(const rim_edge (&ends)[4],
                                           point2<double> direction) const {
    const point2<double> wide = shadow(hull_->vertices.step(tail(ends[1]), tail(ends[3])));
    const point2<double> deep = shadow(hull_->vertices.step(tail(ends[2]), tail(ends[0])));
    return std::fabs(dot(direction, wide) * cross(direction, deep)) / dot(direction, direction);
  }

  [[nodiscard]] TAUT_INLINE double height() {
    const placed_vertices& vertices = hull_->vertices;
    double low = 0;
    double high = 0;
    for (std::size_t v = vertices.begin; v < vertices.end; ++v) {
      const double own = dot(vertices[v], up_);
      low = detail::min(low, own);
      high = detail::max(high, own);
    }
    work_ += vertices.end - vertices.begin;
    return high - low;
  }

  exact_evaluator* by_;
  const solid_view* hull_;
  vector3 up_;
  vector3 right_;
  vector3 back_;
  std::uint64_t known_[2] = {no_neighbour, no_neighbour};  ///< Twice a facet, plus its answer.
  std::uint64_t work_ = 0;
};

}  // namespace taut::detail
