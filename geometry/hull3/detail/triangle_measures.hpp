// One triangle's plane, its area, and the volume between it and a vertex of its hull.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include <taut/arith/detail/double_double.hpp>
#include <taut/geometry/hull3.hpp>
#include <taut/geometry/mesh/detail/mesh_point.hpp>
#include <taut/geometry/points/detail/length_unit.hpp>

namespace taut::detail {

class cpu_backend;

struct triangle_measures {
  plane facing;
  dyadic twice_area;
  dyadic six_volumes;

  /// From the cross product of two edges, as normal * 2^exponent, and the first corner.
  TAUT_INLINE static triangle_measures of(point3<double> normal, int exponent,
                                          point3<double> corner, dyadic six_volumes) {
    const double length = std::sqrt(dot(normal, normal));
    const point3<double> unit{(normal.x / length) + 0.0, (normal.y / length) + 0.0,
                              (normal.z / length) + 0.0};
    const dyadic area = decode(length);
    return {{unit.x, unit.y, unit.z, 0.0 - dot(unit, corner)},
            {area.mantissa, area.exponent + exponent},
            six_volumes};
  }
};

/// The measures in twice a double's precision, of the triangle in the first three corners and the
/// vertex in the last. Returns false if that has not done them justice.
///
/// The normal is within 2^-101 of its products' sizes and the volume within 2^-99, so each is right
/// to an ulp unless more than 45 bits cancel. In the ranges allowed, underflow cannot matter.
TAUT_INLINE bool measure_quickly(point_format format, const tetrahedron& t, bool flat,
                                 triangle_measures& found) {
  double_double edges[3][3];
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < 9; ++k) {
    const summands parts = format.span(t.at[(k / 3) + 1].along(k % 3), t.at[0].along(k % 3));
    edges[k / 3][k % 3] = exact_sum(parts.first, parts.second);
  }
  const auto& [u, v, w] = edges;
  double normal[3];
  double_double volume;
  double normal_size = 0;
  double volume_size = 0;
  double reach = 1;
  TAUT_UNROLL_EVERYWHERE
  for (int axis = 0; axis < 3; ++axis) {
    const double_double left = u[(axis + 1) % 3] * v[(axis + 2) % 3];
    const double_double right = u[(axis + 2) % 3] * v[(axis + 1) % 3];
    const double_double loose = left - right;
    const double_double component = exact_sum(loose.high, loose.low);
    const double size = std::fabs(left.high) + std::fabs(right.high);
    normal[axis] = component.high;
    volume = volume - (component * w[axis]);
    normal_size += size;
    volume_size += size * std::fabs(w[axis].high);
    reach += std::fabs(w[axis].high);
  }
  const double length = std::fabs(normal[0]) + std::fabs(normal[1]) + std::fabs(normal[2]);
  const double six = flat || is_plainly_flat(t) ? 0 : volume.rounded();
  found = triangle_measures::of({normal[0], normal[1], normal[2]}, 0,
                                format.offset(t.at[0], format.origin()), decode(six));
  return (!format.is_wide() || is_finite(found.facing.offset)) && length > 0x1p-45 * normal_size &&
         length > 0x1p-400 && length < 0x1p400 &&
         (flat || is_plainly_flat(t) ||
          (six > 0x1p-45 * volume_size && six > 0x1p-900 * reach && is_finite(six)));
}

/// The same from exact values, for any points. The planes of wide ones take the unit.
void measure_exactly(cpu_backend& host, const point_format& format,
                     std::span<const tetrahedron> all, std::span<triangle_measures> found,
                     length_unit unit);

}  // namespace taut::detail
