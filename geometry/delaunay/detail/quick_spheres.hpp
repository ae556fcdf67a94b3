// The first filter for whether a point lies within a simplex's sphere. It takes doubles.
//
// The formula's error is at most relative_error times its size P (see formula_shape). With a, b, c,
// d the corners' distances from the point, and S the sum of their squares:
//
// - In 2D, P <= a^2 b c + b^2 c a + c^2 a b <= S^2 / 3.
// - In 3D, each minor is at most 3 times its rows' lengths, so P <= 3 a b c d (a + b + c + d),
//   which is at most 3 (S / 4)^2 2 S^(1/2).
//
// The constants are raised by a sixteenth. That covers the rounding of S and of the bound, and with
// S within 2^+-150, all that underflows. Nothing can overflow there.
#pragma once

#include <cmath>
#include <cstdint>

#include <taut/geometry/delaunay/detail/locked_mesh.hpp>
#include <taut/geometry/mesh/detail/mesh_point.hpp>

namespace taut::detail {

/// The words of a mesh_point, padded for 16-byte loads.
template <int D>
struct alignas(16) vertex_words {
  std::uint64_t at[D];

  TAUT_INLINE static vertex_words of(const mesh_point& p) {
    if constexpr (D == 2) {
      return {{p.x, p.y}};
    } else {
      return {{p.x, p.y, p.z}};
    }
  }
};

TAUT_INLINE double if_in_range(double value, double sum) {
  value = sum > 0x1p-150 ? value : 0;
  return sum < 0x1p150 ? value : 0;
}

/// Of the corners less the point: positive inside, negative outside, and 0 if it cannot tell.
TAUT_INLINE double quick_sphere_side(point2<double> a, point2<double> b, point2<double> c) {
  constexpr double error = formula_bounds<incircle_formula>::relative_error * 1.0625 / 3;
  const double sum = dot(a, a) + dot(b, b) + dot(c, c);
  const double value = incircle_formula::value(a, b, c);
  return if_in_range(std::fabs(value) > error * sum * sum ? value : 0, sum);
}

TAUT_INLINE double quick_sphere_side(point3<double> a, point3<double> b, point3<double> c,
                                     point3<double> d) {
  constexpr double error = formula_bounds<insphere_formula>::relative_error * 1.0625 * 3 / 8;
  const double sum = (dot(a, a) + dot(b, b)) + (dot(c, c) + dot(d, d));
  const double value = insphere_formula::value(a, b, c, d);
  return if_in_range(
      value * value > (error * error * sum) * ((sum * sum) * (sum * sum)) ? value : 0, sum);
}

constexpr int sphere_block_tests = 32;

/// A bit for each tetrahedron.
struct sphere_sides {
  std::uint32_t inside;
  std::uint32_t outside;
};

/// The filter on up to sphere_block_tests tetrahedra and vertex q, with the CPU's vectors. It
/// cannot tell for a ghost. The three entries after the last must be valid too.
sphere_sides quick_sphere_sides(const vertex_words<3>* vertices, const quad* corners,
                                std::uint32_t count, mesh_index q);

}  // namespace taut::detail
