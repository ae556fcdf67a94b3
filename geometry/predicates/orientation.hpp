#pragma once

#include <taut/arith/ring.hpp>
#include <taut/core/detail/host_device.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/predicates/detail/formulas.hpp>

namespace taut {

/// Twice the signed area of triangle abc: positive when a, b, c turn counter-clockwise. It is as
/// exact as `Num` is.
template <ring Num>
TAUT_INLINE Num orientation_determinant(const point2<Num>& a, const point2<Num>& b,
                                        const point2<Num>& c) {
  return detail::orient2d_formula::value(point2<Num>{b.x - a.x, b.y - a.y},
                                         point2<Num>{c.x - a.x, c.y - a.y});
}

}  // namespace taut
