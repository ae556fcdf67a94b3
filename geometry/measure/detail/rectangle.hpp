// The rectangle on a caliper, with corners in doubles that are proved to enclose it.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>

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
  /// Moving each side out by this many units is always enough. A unit is 2^(largest - 52), the ulp
  /// of the corners' largest coordinate once rounded, and never less than 2^-1074. That is 2 ulps
  /// of a true coordinate that rounds up to a power of two, hence the 16 in measure.hpp.
  ///
  /// The claim: unless one overflows, the rounded corners turn counter-clockwise, enclose the true
  /// rectangle, and lie within 8 units of its corners. The calipers are exact, so that rectangle
  /// encloses every vertex of a convex ring. scaled_float neither overflows nor underflows, and has
  /// the rounding that it needs from standard_floats and the library's compiler options.
  ///
  /// 1. A corner is a vertex plus a step along a side, which is at most 2 sqrt(2) times the largest
  ///    coordinate, or 2^54.5 units. scaled_cross is good to 2^-57 and the other operations to
  ///    2^-100, so the step is off by less than 2^-56 of itself, or 0.36 units. The move outwards
  ///    is good to 2^-50 of itself, which adds nothing of note.
  /// 2. A moved coordinate may pass the next power of two, so rounding it costs up to 1 unit. A
  ///    subnormal one is rounded twice, which costs 3/4. So a rounded corner is within
  ///    0.36 + sqrt(2) < 2 units of the moved rectangle's, and 4 sqrt(2) + 2 < 8 of the true one.
  /// 3. It thus lies beyond both of its true sides. So each new side spans the true one from end to
  ///    end, and passes outside it.
  /// 4. A moved side is at least 8 units long, and its ends shift by less than 2 each. So it turns
  ///    by less than 30 degrees, and each corner still turns left.
  static constexpr int safe_margin = 4;

  /// A ring of one vertex has no edge, and takes the x axis for one.
  TAUT_INLINE caliper_rectangle(ring_view<W> ring, const caliper& at)
      : a_{ring.size == 1 ? on_x_axis(ring[0].x, 0) : ring[at.edge]},
        b_{ring.size == 1 ? on_x_axis(ring[0].x, 1) : ring[at.next]},
        ends_{ring[at.back], ring[at.front]},
        sides_{ring[at.edge], ring[at.far]},
        level_{(at.back == at.edge ? 1U : 0U) | (at.front == at.next ? 2U : 0U) |
               (at.front == at.far ? 4U : 0U) | (at.back == at.far ? 8U : 0U)} {}

  /// With the first margin of 0 and 2 that is proved to enclose, or else safe_margin. Only
  /// that one can give infinite corners. Tests skip the others with `least_margin`.
  [[nodiscard]] TAUT_OUT_OF_LINE rectangle rounded(int least_margin = 0) const {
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
      exact[k] = scaled_position(end_of(k));
      if ((level_ >> k) % 2 == 0) {
        const scaled_float rise = scaled_cross(a_, b_, end_of(k), side_of(k)) / square;
        exact[k] = {exact[k].x - (rise * along.y), exact[k].y + (rise * along.x)};
      }
      largest = detail::max(largest, detail::max(exact[k].x.exponent, exact[k].y.exponent));
    }
    const scaled_float across = scaled_cross(a_, b_, sides_[0], sides_[1]);
    const scaled_float ahead = scaled_dot(a_, b_, ends_[0], ends_[1]);
    rectangle found{(across * ahead / square).rounded(), {}};
    const scaled_float length = length_of(along.x, along.y);
    // If both sides are 8 units long already, the claim's steps hold for a margin of 2.
    const bool is_ample =
        largest < 1000 &&
        detail::min(across.exponent, ahead.exponent) - length.exponent > largest - 48;
    int margin = detail::max(least_margin, look_like_doubles(exact, largest) ? 0 : 2);
    if (largest >= std::numeric_limits<double>::max_exponent) {
      margin = safe_margin;  // No doubles will do, and wide vertices may not fit corner_sign.
    }
    TAUT_NO_UNROLL
    for (;; margin += 2) {
      const scaled_float ulps =
          scaled_float::of({static_cast<double>(margin), 0}, largest - 52) / length;
      const scaled_vector step{ulps * along.x, ulps * along.y};
      const scaled_vector diagonals[] = {{step.y - step.x, -step.x - step.y},
                                         {step.x + step.y, step.y - step.x}};
      TAUT_NO_UNROLL
      for (int k = 0; k < 4; ++k) {
        const scaled_vector& out = diagonals[k % 2];
        found.corners[k] = {to_double(exact[k].x + (k < 2 ? out.x : -out.x), largest, margin),
                            to_double(exact[k].y + (k < 2 ? out.y : -out.y), largest, margin)};
      }
      if (margin >= (is_ample ? 2 : safe_margin) || encloses(found.corners)) {
        return found;
      }
    }
  }

 private:
  static constexpr double highest = std::numeric_limits<double>::max();

  TAUT_INLINE static point2<W> on_x_axis(W like, int x) {
    return {constant_like(like, x), constant_like(like, 0)};
  }

  /// Such corners may stay where they are.
  TAUT_INLINE static bool look_like_doubles(const scaled_vector (&corners)[4], int largest) {
    const auto is_double = [&](scaled_float c) {
      return c.exponent < largest - 96 || std::fabs(c.value.low) < 0x1p-80;
    };
    bool all = true;
    for (const scaled_vector& corner : corners) {
      all = all && is_double(corner.x) && is_double(corner.y);
    }
    return all;
  }

  /// Corner k lies across the edge from this vertex, and along it from the next.
  [[nodiscard]] TAUT_INLINE point2<W> end_of(int k) const {
    return ends_[k == 1 || k == 2 ? 1 : 0];
  }
  [[nodiscard]] TAUT_INLINE point2<W> side_of(int k) const { return sides_[k / 2]; }

  /// Below safe_margin the result is a guess for `encloses` to check, and is always finite: a side
  /// may lie right at the largest double. With no margin, what is below the arithmetic's own error
  /// is most likely zero.
  TAUT_INLINE static double to_double(scaled_float value, int largest, int margin) {
    const double nearest = margin == 0 && value.exponent < largest - 96 ? 0 : value.rounded();
    return margin >= safe_margin ? nearest : detail::min(highest, detail::max(-highest, nearest));
  }

  /// Whether each corner lies on or beyond both of its sides, and none turns clockwise. They then
  /// enclose the true rectangle, as in step 3 above. Requires finite corners.
  [[nodiscard]] TAUT_INLINE bool encloses(const point2<double>* corners) const {
    bool holds = true;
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
  unsigned level_;      ///< A bit for each corner that is known to be its end's vertex.
};

}  // namespace taut::detail
