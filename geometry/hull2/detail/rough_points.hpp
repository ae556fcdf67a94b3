// A short group's points as floats, which take half the room and settle nearly all of its turns.
#pragma once

#include <cmath>

#include <taut/geometry/points/detail/coordinates.hpp>
#include <taut/geometry/predicates/detail/formulas.hpp>

namespace taut::detail {

struct alignas(8) rough_point : point2<float> {};

/// Turns and scales a group so that two of its points lie at (0, 0) and about (1, 0). That keeps
/// the sign of every turn, and suits the floats to any scale and to thin groups at any angle.
template <coordinate W>
class rough_frame {
 public:
  TAUT_INLINE rough_frame(point2<W> origin, point2<W> other) : origin_{origin} {
    const point2<double> step = difference(other, origin);
    if (const double square = dot(step, step); square > 0x1p-1000 && square < 0x1p1000) {
      const double scale = 1 / square;
      axis_ = {step.x * scale, step.y * scale};
    }
  }

  TAUT_INLINE rough_point take(point2<W> p) {
    const point2<double> step = difference(p, origin_);
    const rough_point rough{
        {static_cast<float>(dot(axis_, step)), static_cast<float>(cross(axis_, step))}};
    reach_ = {detail::max(reach_.x, std::fabs(rough.x)), detail::max(reach_.y, std::fabs(rough.y))};
    return rough;
  }

  /// Bounds the error of a turn among the points so far. It is infinite or NaN if a step or a
  /// product could overflow.
  ///
  /// In doubles a coordinate is off by less than 2^-50 (reach.x + reach.y). So with u = 2^-24, its
  /// float is within u x or u y. A step along x is then at most 2 x, and off by 4 u x; and each of
  /// the turn's two products is off by 20 u x y. The second term covers underflow.
  [[nodiscard]] TAUT_INLINE float error() const {
    const float both = reach_.x + reach_.y;
    const float x = reach_.x + (0x1p-26F * both);
    const float y = reach_.y + (0x1p-26F * both);
    return (0x1p-22F * ((4 * x) * (4 * y))) + (0x1p-120F * (both + 1));
  }

 private:
  point2<W> origin_;
  point2<double> axis_{1, 0};
  point2<float> reach_{};
};

}  // namespace taut::detail
