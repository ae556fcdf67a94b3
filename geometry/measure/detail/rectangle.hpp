// The rectangle on a caliper, with corners in doubles that are proved to enclose it.
#pragma once

#include <cmath>
#include <concepts>

#include <taut/geometry/hull2/detail/magnitudes.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/measure/detail/calipers.hpp>
#include <taut/geometry/measure/detail/wide_dyadic.hpp>

namespace taut::detail {

/// F's sign on b - a and corner - from.
template <class F, coordinate W>
TAUT_OUT_OF_LINE sign corner_sign(point2<W> a, point2<W> b, point2<W> from, point2<double> corner) {
  if constexpr (std::same_as<W, double>) {
    return sign_alone(test_of<F>(a, b, from, corner));
  } else {
    const auto exact = [](auto p) { return point2{decode(p.x), decode(p.y)}; };
    return exact_sign<coordinate_bits<double>>(
        test_of<F>(exact(a), exact(b), exact(from), exact(corner)));
  }
}

template <class W>
class caliper_rectangle {
 public:
  /// A ring of one vertex has no edge, and takes the x axis for one.
  TAUT_INLINE caliper_rectangle(ring_view<W> ring, const caliper& at)
      : a_{ring.size == 1 ? on_x_axis(ring[0].x, 0) : ring[at.edge]},
        b_{ring.size == 1 ? on_x_axis(ring[0].x, 1) : ring[at.next]},
        ends_{ring[at.back], ring[at.front]},
        sides_{ring[at.edge], ring[at.far]} {}

  [[nodiscard]] TAUT_OUT_OF_LINE rectangle rounded() const {
    if constexpr (std::same_as<W, double>) {
      if (coincide(sides_[0], sides_[1])) {
        return {0, {ends_[0], ends_[1], ends_[1], ends_[0]}};
      }
    }
    const scaled_vector along = scaled_step(a_, b_);
    const scaled_float square = (along.x * along.x) + (along.y * along.y);
    scaled_vector exact[4];
    int largest = -1022;
    TAUT_NO_UNROLL
    for (int k = 0; k < 4; ++k) {
      const scaled_float rise = scaled_cross(a_, b_, end_of(k), side_of(k)) / square;
      const scaled_vector foot = scaled_position(end_of(k));
      exact[k] = {foot.x - (rise * along.y), foot.y + (rise * along.x)};
      largest = detail::max(largest, detail::max(exact[k].x.exponent, exact[k].y.exponent));
    }
    const scaled_float area = scaled_cross(a_, b_, sides_[0], sides_[1]) *
                              scaled_dot(a_, b_, ends_[0], ends_[1]) / square;
    rectangle found{area.rounded(), {}};
    const scaled_float length = length_of(along.x, along.y);
    // Corners that are doubles may stay. Rounding moves others by at most 1.5 ulps, so for them the
    // first margin is enough.
    const auto is_double = [&](scaled_float c) {
      return c.exponent < largest - 96 || std::fabs(c.value.low) < 0x1p-80;
    };
    bool representable = true;
    for (const scaled_vector& corner : exact) {
      representable = representable && is_double(corner.x) && is_double(corner.y);
    }
    TAUT_NO_UNROLL
    for (int margin = representable ? 0 : 2; margin <= 8; margin = detail::max(2 * margin, 2)) {
      const scaled_float ulps =
          scaled_float::of({static_cast<double>(margin), 0}, largest - 52) / length;
      const scaled_vector step{ulps * along.x, ulps * along.y};
      const scaled_vector diagonals[] = {{step.y - step.x, -step.x - step.y},
                                         {step.x + step.y, step.y - step.x}};
      TAUT_NO_UNROLL
      for (int k = 0; k < 4; ++k) {
        const scaled_vector& out = diagonals[k % 2];
        found.corners[k] = {snapped(exact[k].x + (k < 2 ? out.x : -out.x), largest, margin),
                            snapped(exact[k].y + (k < 2 ? out.y : -out.y), largest, margin)};
      }
      if (encloses(found.corners)) {
        break;
      }
    }
    return found;
  }

 private:
  TAUT_INLINE static point2<W> on_x_axis(W like, int x) {
    return {constant_like(like, x), constant_like(like, 0)};
  }

  /// Corner k lies across the edge from this vertex, and along it from the next.
  [[nodiscard]] TAUT_INLINE point2<W> end_of(int k) const {
    return ends_[k == 1 || k == 2 ? 1 : 0];
  }
  [[nodiscard]] TAUT_INLINE point2<W> side_of(int k) const { return sides_[k / 2]; }

  /// What is below the arithmetic's own error is most likely zero.
  TAUT_INLINE static double snapped(scaled_float value, int largest, int margin) {
    return margin == 0 && value.exponent < largest - 96 ? 0 : value.rounded();
  }

  /// Whether each corner lies beyond both of its sides, and none turns clockwise. Infinite corners
  /// have no better to come.
  [[nodiscard]] TAUT_INLINE bool encloses(const point2<double>* corners) const {
    bool holds = true;
    TAUT_NO_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (!is_finite(corners[k])) {
        return true;
      }
    }
    TAUT_NO_UNROLL
    for (int k = 0; holds && k < 4; ++k) {
      const sign forward = k == 1 || k == 2 ? sign::positive : sign::negative;
      const sign upward = k >= 2 ? sign::positive : sign::negative;
      holds = corner_sign<dot_formula<2>>(a_, b_, end_of(k), corners[k]) != -forward &&
              corner_sign<cross_formula>(a_, b_, side_of(k), corners[k]) != -upward &&
              corner_sign<cross_formula, double>(corners[k], corners[(k + 1) % 4], corners[k],
                                                 corners[(k + 2) % 4]) != sign::negative;
    }
    return holds;
  }

  point2<W> a_;
  point2<W> b_;
  point2<W> ends_[2];   ///< The hindmost vertex and the foremost.
  point2<W> sides_[2];  ///< One on the edge, and the furthest from it.
};

}  // namespace taut::detail
