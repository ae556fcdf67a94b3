#pragma once

#include <taut/arith/ring.hpp>
#include <taut/core/detail/host_device.hpp>
#include <taut/geometry/point.hpp>

namespace taut {

/// Twice the signed area of triangle abc: positive when a, b, c turn counter-clockwise. It is as
/// exact as `Num` is.
template <ring Num>
TAUT_INLINE Num orientation_determinant(const point2<Num>& a, const point2<Num>& b,
                                        const point2<Num>& c) {
  return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

}  // namespace taut
