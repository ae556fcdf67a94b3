// The triangulation's predicates, on the numbers of its vertices.
#pragma once

#include <cmath>
#include <cstdint>

#include <taut/geometry/delaunay/detail/exact_spheres.hpp>
#include <taut/geometry/delaunay/detail/lattice_spheres.hpp>
#include <taut/geometry/delaunay/detail/locked_mesh.hpp>
#include <taut/geometry/delaunay/detail/quick_spheres.hpp>

namespace taut::detail {

template <int D>
struct vertex_tests {
  const vertex_words<D>* vertices;
  point_format format;
  axis_scales scales;
  const std::uint64_t* weights = nullptr;  ///< A word for each vertex. Only tetrahedra take them.

  /// Whether the quick filter applies.
  [[nodiscard]] TAUT_INLINE bool has_doubles() const {
    return format.type == coordinate_type::float64 && (D == 2 || weights == nullptr);
  }

  [[nodiscard]] TAUT_INLINE mesh_point point(mesh_index v) const {
    const vertex_words<D> words = vertices[v];
    return {words.at[0], words.at[1], D == 2 ? format.zero : words.at[D - 1]};
  }

  /// Means nothing unless the words are doubles.
  [[nodiscard]] TAUT_INLINE plain_point<D> plain(mesh_index v) const { return plain(point(v)); }

  TAUT_INLINE static plain_point<D> plain(mesh_point p) {
    if constexpr (D == 2) {
      return {bit_cast<double>(p.x), bit_cast<double>(p.y)};
    } else {
      return {bit_cast<double>(p.x), bit_cast<double>(p.y), bit_cast<double>(p.z)};
    }
  }

  [[nodiscard]] TAUT_INLINE plain_point<D> offset(mesh_index to, const plain_point<D>& from) const {
    plain_point<D> p = plain(to);
    p.x -= from.x;
    p.y -= from.y;
    if constexpr (D == 3) {
      p.z -= from.z;
    }
    return p;
  }

  [[nodiscard]] TAUT_INLINE point3<double> rough_offset(mesh_index to, mesh_index from) const {
    const point3<double> p = format.offset(point(to), point(from));
    return {p.x * scales.along[0], p.y * scales.along[1], p.z * scales.along[2]};
  }

  /// Only for choosing where to start a walk.
  [[nodiscard]] TAUT_INLINE double rough_distance(mesh_index a, mesh_index b) const {
    const point3<double> p = rough_offset(a, b);
    return std::fabs(p.x) + std::fabs(p.y) + std::fabs(p.z);
  }

  /// The corners' points, with q's in a ghost's place. A triangle leaves the last unused.
  [[nodiscard]] TAUT_INLINE tetrahedron points(const quad& corners, mesh_index q) const {
    tetrahedron t{};
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      t.at[k] = point(corners.at[k] == nowhere ? q : corners.at[k]);
    }
    return t;
  }

  TAUT_INLINE static tetrahedron replaced(tetrahedron t, int place, mesh_point p) {
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      t.at[k] = k == place ? p : t.at[k];
    }
    return t;
  }

  /// A point that differs from p on this axis alone.
  [[nodiscard]] TAUT_INLINE mesh_point moved(mesh_point p, int axis) const {
    const mesh_point onto = p.with(axis, format.zero);
    return format.coincide(p, onto) ? p.with(axis, format.one) : onto;
  }

  [[nodiscard]] TAUT_ALWAYS_INLINE sign orientation(const tetrahedron& t) const {
    const auto& [a, b, c, d] = t.at;
    if constexpr (D == 2) {
      const point3<double> u = format.offset(b, a);
      const point3<double> v = format.offset(c, a);
      const double components[] = {u.x, u.y, v.x, v.y};
      const rounded_value found =
          evaluate_rounded<orient2d_formula, double, false>([&](int k) { return components[k]; });
      return found.with(found.value, formula_bounds<orient2d_formula>::relative_error).certain()
                 ? sign_of(found.value)
                 : format.settle(format.shadow(a, b, c, 2)).side;
    } else {
      return format.orient(a, b, c, d).side;
    }
  }

  /// Of the simplex with q in place of corner k. No other corner may be a ghost.
  TAUT_OUT_OF_LINE static sign orientation_with(const vertex_tests tests, const quad corners, int k,
                                                mesh_index q) {
    return tests.orientation(tests.points(corners.with(k, q), q));
  }

  /// quick_sphere_side of the words as doubles. It cannot tell for a ghost.
  [[nodiscard]] TAUT_ALWAYS_INLINE double quick_side(const quad& corners,
                                                     const plain_point<D>& at) const {
    double side = 0;
    if (ghost_of<D>(corners) > D) [[likely]] {
      const auto corner = [&](int k) { return offset(corners.at[k], at); };
      if constexpr (D == 2) {
        side = quick_sphere_side(corner(0), corner(1), corner(2));
      } else {
        side = quick_sphere_side(corner(0), corner(1), corner(2), corner(3));
      }
    }
    return side;
  }

  /// The same, and where that cannot tell, the side on a lattice.
  [[nodiscard]] TAUT_ALWAYS_INLINE double side_in_line(const quad& corners,
                                                       const plain_point<D>& at) const {
    const double side = quick_side(corners, at);
    if (side != 0 || !has_doubles() || ghost_of<D>(corners) <= D) {
      return side;
    }
    return lattice_side(points(corners, 0), at, false);
  }

  /// Whether vertex q, which is `at` and no corner, would replace the simplex.
  [[nodiscard]] TAUT_ALWAYS_INLINE bool conflicts(const quad& corners, mesh_index q,
                                                  const plain_point<D>& at) const {
    return conflicts(quick_side(corners, at), corners, q);
  }

  /// The same, given what quick_sphere_side makes of the words as doubles.
  [[nodiscard]] TAUT_ALWAYS_INLINE bool conflicts(double side, const quad& corners,
                                                  mesh_index q) const {
    if (side != 0 && has_doubles()) [[likely]] {
      return side > 0;
    }
    return conflicts_exactly(*this, corners, q);
  }

  /// The same on the host for a block of tetrahedra, as a bit for each.
  [[nodiscard]] std::uint32_t conflicts(const quad* corners, std::uint32_t count,
                                        mesh_index q) const
    requires(D == 3)
  {
    sphere_sides sides =
        has_doubles() ? quick_sphere_sides(vertices, corners, count, q) : sphere_sides{};
    for (std::uint32_t open = ~(sides.inside | sides.outside) & low_bits(static_cast<int>(count));
         open != 0; open &= open - 1) {
      sides.inside |= (conflicts_exactly(*this, corners[lowest_bit(open)], q) ? 1U : 0U)
                      << lowest_bit(open);
    }
    return sides.inside;
  }

  /// A ghost's sphere is the half-space beyond its facet. In the facet's plane, every sphere
  /// through the facet gives the same answer, so any point off that plane can stand in for the
  /// ghost.
  TAUT_OUT_OF_LINE static bool conflicts_exactly(const vertex_tests tests, const quad corners,
                                                 mesh_index q) {
    tetrahedron t = tests.points(corners, q);
    const mesh_point p = tests.point(q);
    sign own = sign::positive;
    if (const int ghost = ghost_of<D>(corners); ghost <= D) {
      int axis = -1;
      while ((own = tests.orientation(t)) == sign::zero && axis + 1 < D) {
        t = replaced(t, ghost, tests.moved(p, ++axis));
      }
      if (axis < 0) {
        return own == sign::positive;
      }
    }
    if (const int side =
            tests.has_doubles() ? lattice_side(t, plain(p), own == sign::negative) : 0) {
      return side > 0;
    }
    sphere_test<D> test;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D + 2; ++k) {
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        test.at[k][axis] = (k <= D ? t.at[k % 4] : p).along(axis);
      }
    }
    const sign side = tests.sphere_side(test, corners, q);
    return side != sign::zero ? side == own : tests.is_inside_by_order(t, p, own);
  }

 private:
  TAUT_ALWAYS_INLINE static int lattice_side(const tetrahedron& t, plain_point<D> at,
                                             bool is_turned) {
    plain_point<D> corners[D + 1];
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      corners[k] = plain(k < 2 && is_turned ? t.at[(k + 1) % 2] : t.at[k]);
    }
    return lattice_offsets<D>{corners, at}.sphere_side();
  }

  [[nodiscard]] TAUT_INLINE sign sphere_side(const sphere_test<D>& test,
                                             [[maybe_unused]] const quad& corners,
                                             [[maybe_unused]] mesh_index q) const {
    if constexpr (D == 3) {
      if (weights != nullptr) {
        const auto own = [&](int k) {
          return weights[corners.at[k] == nowhere ? q : corners.at[k]];
        };
        const std::uint64_t all[] = {own(0), own(1), own(2), own(3), weights[q]};
        return exact_power_side(format, sphere_test<D>{test}, all);
      }
    }
    return exact_sphere_side<D>(format, scales, test);
  }

  /// Each point is lifted to |p|^2 + e(p), where the e are infinitesimal, and each far larger than
  /// those of the lexicographically smaller points. So on the sphere, the largest point that
  /// matters decides. If that is q, it is outside. A corner matters if q in its place leaves the
  /// simplex any volume, and q is then inside if the simplex keeps its orientation, `own`.
  [[nodiscard]] TAUT_INLINE bool is_inside_by_order(const tetrahedron& t, mesh_point q,
                                                    sign own) const {
    for (unsigned passed = 0;;) {
      int largest = -1;
      mesh_point bar = q;
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k <= D; ++k) {
        if ((passed >> k) % 2 == 0 && format.compare(t.at[k], bar) == sign::positive) {
          largest = k;
          bar = t.at[k];
        }
      }
      if (largest < 0) {
        return false;
      }
      if (const sign side = orientation(replaced(t, largest, q)); side != sign::zero) {
        return side == own;
      }
      passed |= 1U << largest;
    }
  }
};

}  // namespace taut::detail
