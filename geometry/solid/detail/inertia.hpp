// A hull's centroid and inertia, from the tetrahedra between its first vertex and its triangles.
// None has a negative volume, and each volume is nearly exact, so however thin it is, the sums
// hardly cancel.
#pragma once

#include <cmath>
#include <cstddef>

#include <taut/geometry/measure_solid.hpp>
#include <taut/geometry/solid/detail/solid_view.hpp>

namespace taut::detail {

using scaled_point = point3<scaled_float>;

struct mass_sums {
  scaled_float weight;     ///< Six times the volume.
  scaled_point first;      ///< 24 times the integrals of x, y and z.
  scaled_point second[3];  ///< 120 times those of their products.

  /// A flat hull's triangles weigh as their shadows do.
  TAUT_OUT_OF_LINE void add(const exact_evaluator& by, const solid_view& hull, std::size_t t) {
    const placed_vertices& vertices = hull.vertices;
    const bool is_flat = hull.part.dimension == 2;
    if (!is_flat && hull.corner(t, 0) == vertices.begin) {
      return;
    }
    const scaled_float own = fine_value(by, [&]<class Num>(const Num&) {
      return inner(hull.spanned<Num>(t),
                   is_flat ? exactly<Num>(hull.normal(t))
                           : vertices.edge<Num>(hull.corner(t, 0), vertices.begin));
    });
    scaled_point corners[4];
    TAUT_NO_UNROLL
    for (int k = 0; k < 3; ++k) {
      corners[k] = vertices.fine_offset(by, hull.corner(t, k));
      corners[3] = corners[3] + corners[k];
    }
    weight = weight + own;
    first = first + (own * corners[3]);
    TAUT_NO_UNROLL
    for (int k = 0; k < 4 && !is_flat; ++k) {
      const scaled_point p = corners[k];
      const scaled_point heavy = own * p;
      second[0] = second[0] + (heavy.x * p);
      second[1].y = second[1].y + (heavy.y * p.y);
      second[1].z = second[1].z + (heavy.y * p.z);
      second[2].z = second[2].z + (heavy.z * p.z);
    }
  }
};

/// The eigenvectors of a symmetric matrix, by Jacobi's rotations.
TAUT_OUT_OF_LINE void find_eigenvectors(double (&m)[3][3], vector3 (&axes)[3]) {
  constexpr int most_rotations = 3 * 12;
  TAUT_NO_UNROLL
  for (int step = 0; step < most_rotations; ++step) {
    const int p = step % 3;
    const int q = (p + 1) % 3;
    const int r = (p + 2) % 3;
    const double off = m[p][q];
    if (std::fabs(off) <= 0x1p-56 * std::sqrt(std::fabs(m[p][p])) * std::sqrt(std::fabs(m[q][q]))) {
      continue;
    }
    const double gap = (m[q][q] - m[p][p]) / 2;
    const double tangent =
        off / (gap + std::copysign(std::sqrt((gap * gap) + (off * off)) + 0x1p-600, gap));
    const double c = 1 / std::sqrt(1 + (tangent * tangent));
    const double s = tangent * c;
    const double rp = m[r][p];
    const vector3 axis = axes[p];
    m[p][p] -= tangent * off;
    m[q][q] += tangent * off;
    m[p][q] = m[q][p] = 0;
    m[r][p] = m[p][r] = (c * rp) - (s * m[r][q]);
    m[r][q] = m[q][r] = (s * rp) + (c * m[r][q]);
    axes[p] = (c * axis) - (s * axes[q]);
    axes[q] = (s * axis) + (c * axes[q]);
  }
}

/// `spread` has the integrals of the products about the centroid. Its value along each axis is
/// taken in twice the precision, which keeps a thin hull's least moment right.
TAUT_OUT_OF_LINE void find_principal_axes(const scaled_point (&spread)[3], solid_measures& found) {
  const int top =
      detail::max(spread[0].x.exponent, detail::max(spread[1].y.exponent, spread[2].z.exponent));
  double rough[3][3];
  TAUT_NO_UNROLL
  for (int k = 0; k < 9; ++k) {
    rough[k / 3][k % 3] = component(spread[k / 3], k % 3).at_scale(top).high;
  }
  find_eigenvectors(rough, found.principal_axes);
  scaled_float sizes[3];
  TAUT_NO_UNROLL
  for (int k = 0; k < 3; ++k) {
    const vector3 unit = found.principal_axes[k] = normalised(found.principal_axes[k]);
    const scaled_point axis{scaled(unit.x), scaled(unit.y), scaled(unit.z)};
    const scaled_point image{inner(spread[0], axis), inner(spread[1], axis),
                             inner(spread[2], axis)};
    sizes[k] = inner(axis, image) / inner(axis, axis);
    sizes[k] = sizes[k].value.high > 0 ? sizes[k] : scaled_float{};
  }
  sort_axes(sizes, found.principal_axes,
            [](scaled_float a, scaled_float b) { return (a - b).value.high < 0; });
  point_upwards(found.principal_axes);
  TAUT_NO_UNROLL
  for (int k = 0; k < 3; ++k) {
    found.principal_moments[k] = (sizes[(k + 1) % 3] + sizes[(k + 2) % 3]).rounded();
  }
}

/// Requires a vertex, and axes that are those of the coordinates.
TAUT_OUT_OF_LINE void find_inertia(const exact_evaluator& by, const solid_view& hull,
                                   solid_measures& found) {
  const placed_vertices& vertices = hull.vertices;
  const hull3_part& part = hull.part;
  if (part.dimension < 2) {
    found.centroid = vertices.position(
        by, scaled(0.5) * (vertices.fine_offset(by, hull.indices[part.indices.begin]) +
                           vertices.fine_offset(by, hull.indices[part.indices.end - 1])));
    return;
  }
  mass_sums sums{};
  for (std::size_t t = part.triangles.begin; t < part.triangles.end; ++t) {
    sums.add(by, hull, t);
  }
  const scaled_point centre = (scaled(1) / (scaled(part.dimension + 1) * sums.weight)) * sums.first;
  found.centroid = vertices.position(by, centre);
  if (part.dimension == 2) {
    return;
  }
  scaled_point spread[3];
  TAUT_NO_UNROLL
  for (int i = 0; i < 3; ++i) {
    spread[i] = ((scaled(1) / scaled(120)) * sums.second[i]) -
                ((component(sums.first, i) / scaled(24)) * centre);
  }
  spread[1].x = spread[0].y;
  spread[2].x = spread[0].z;
  spread[2].y = spread[1].z;
  const auto square = [&](int axis) { return component(spread[axis % 3], axis % 3); };
  TAUT_NO_UNROLL
  for (int k = 0; k < 9; ++k) {
    const int i = k / 3;
    const int j = k % 3;
    scaled_float& entry = j == 0 ? spread[i].x : (j == 1 ? spread[i].y : spread[i].z);  // NOLINT
    // What is left of a product that a symmetry cancels is only rounding.
    if (i != j && 2 * entry.exponent < square(i).exponent + square(j).exponent - 160) {
      entry = {};
    }
    found.inertia[i][j] = (i == j ? square(i + 1) + square(i + 2) : -entry).rounded();
  }
  find_principal_axes(spread, found);
}

}  // namespace taut::detail
