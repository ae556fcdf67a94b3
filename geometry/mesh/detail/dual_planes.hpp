// The planes that part a site from its neighbours, and the points where they meet. In 2D a plane is
// a line. All is relative to the site, so that the numbers stay short.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/arith/detail/exact_float.hpp>
#include <taut/geometry/mesh/detail/site_reader.hpp>

namespace taut::detail {

/// Another site's row; or -1 - side for a side of the box, which is twice its axis, plus 1 for the
/// upper one.
using plane_name = std::int32_t;

TAUT_INLINE plane_name side_plane(int axis, bool upper) {
  return -1 - (2 * axis) - (upper ? 1 : 0);
}

/// A component of a side's outward normal.
TAUT_INLINE double side_normal(plane_name side, int axis) {
  return (side == side_plane(axis, true) ? 1 : 0) - (side == side_plane(axis, false) ? 1 : 0);
}

/// The points x with normal . x <= reach.
template <int D, class Num>
struct dual_plane {
  Num normal[D];
  Num reach;
};

/// The point at / divisor.
template <int D, class Num>
struct rational_point {
  Num at[D];
  Num divisor;
};

/// The planes that meet in a point.
template <int D>
struct plane_set {
  plane_name at[D];
};

/// sum + a b, and a b - c d. Each exact float takes its own room on a device's stack until its
/// function returns, and CUDA sets the deepest stack aside for every resident thread.
template <class Num>
TAUT_INLINE void add_product(Num& sum, const Num& a, const Num& b) {
  sum = sum + (a * b);
}

template <class Num>
TAUT_INLINE Num product_difference(const Num& a, const Num& b, const Num& c, const Num& d) {
  return (a * b) - (c * d);
}

TAUT_OUT_OF_LINE void add_product(exact_float& sum, const exact_float& a, const exact_float& b) {
  add_product<exact_float>(sum, a, b);
}

TAUT_OUT_OF_LINE exact_float product_difference(const exact_float& a, const exact_float& b,
                                                const exact_float& c, const exact_float& d) {
  return product_difference<exact_float>(a, b, c, d);
}

/// A component of the cross product. In 2D it is that along axis 2.
template <class Num, int D>
TAUT_INLINE Num minor_of(const Num (&a)[D], const Num (&b)[D], int axis = 2) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  return product_difference(a[u], b[v], a[v], b[u]);
}

template <class Num, int D>
TAUT_INLINE Num inner_product(const Num (&a)[D], const Num (&b)[D]) {
  Num sum = a[0] * b[0];
  TAUT_UNROLL_EVERYWHERE
  for (int axis = 1; axis < D; ++axis) {
    add_product(sum, a[axis], b[axis]);
  }
  return sum;
}

template <class Num>
TAUT_INLINE Num determinant(const Num (&a)[3], const Num (&b)[3], const Num (&c)[3]) {
  const Num minors[] = {minor_of(b, c, 0), minor_of(b, c, 1), minor_of(b, c, 2)};
  return inner_product(a, minors);
}

template <int D, class Num>
TAUT_INLINE Num determinant(const Num (&rows)[D][D]) {
  if constexpr (D == 2) {
    return minor_of(rows[0], rows[1]);
  } else {
    return determinant(rows[0], rows[1], rows[2]);
  }
}

template <int D>
struct dual_planes {
  site_reader sites;
  const double* weights = nullptr;
  double sides[2 * D] = {};

  template <class Num>
  TAUT_INLINE void read_normal(std::size_t site, plane_name name, Num (&normal)[D]) const {
    TAUT_UNROLL_EVERYWHERE
    for (int axis = 0; axis < D; ++axis) {
      normal[axis] = name < 0 ? Num{side_normal(name, axis)} : sites.offset<Num>(name, site, axis);
    }
  }

  /// The site's side of the plane.
  template <class Num>
  [[nodiscard]] TAUT_INLINE dual_plane<D, Num> plane(std::size_t site, plane_name name) const {
    dual_plane<D, Num> found;
    read_normal(site, name, found.normal);
    if (name < 0) {
      const int side = -1 - name;
      double at = 0;
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < 2 * D; ++k) {
        at = k == side ? sides[k] : at;
      }
      found.reach =
          (Num{at} - sites.coordinate<Num>(site, side / 2)) * Num{side % 2 == 1 ? 1.0 : -1.0};
      return found;
    }
    found.reach = inner_product(found.normal, found.normal);
    if (weights != nullptr) {
      found.reach = found.reach + (Num{weights[site]} - Num{weights[name]});
    }
    found.reach = found.reach * Num{0.5};
    return found;
  }

  /// The determinant of the planes' normals.
  template <class Num>
  [[nodiscard]] TAUT_INLINE Num turn(std::size_t site, const plane_set<D>& names) const {
    Num normals[D][D];
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D; ++k) {
      read_normal(site, names.at[k], normals[k]);
    }
    return determinant(normals);
  }

  /// By Cramer's rule. The divisor is their `turn`.
  template <class Num>
  [[nodiscard]] TAUT_INLINE rational_point<D, Num> meet(std::size_t site,
                                                        const plane_set<D>& names) const {
    const dual_plane<D, Num> a = own_plane(Num{}, site, names.at[0]);
    const dual_plane<D, Num> b = own_plane(Num{}, site, names.at[1]);
    if constexpr (D == 2) {
      return {{product_difference(a.reach, b.normal[1], b.reach, a.normal[1]),
               product_difference(b.reach, a.normal[0], a.reach, b.normal[0])},
              minor_of(a.normal, b.normal)};
    } else {
      const dual_plane<D, Num> c = own_plane(Num{}, site, names.at[2]);
      rational_point<D, Num> found;
      TAUT_UNROLL_EVERYWHERE
      for (int axis = 0; axis < D; ++axis) {
        const Num first = minor_of(b.normal, c.normal, axis);
        add_product(found.divisor, a.normal[axis], first);
        found.at[axis] = a.reach * first;
        add_product(found.at[axis], b.reach, minor_of(c.normal, a.normal, axis));
        add_product(found.at[axis], c.reach, minor_of(a.normal, b.normal, axis));
      }
      return found;
    }
  }

  /// How far the point is beyond a plane, times its divisor and the normal's length.
  template <class Num>
  [[nodiscard]] TAUT_INLINE Num excess(std::size_t site, const rational_point<D, Num>& point,
                                       plane_name name) const {
    const dual_plane<D, Num> own = own_plane(Num{}, site, name);
    return inner_product(own.normal, point.at) - (own.reach * point.divisor);
  }

 private:
  template <class Num>
  [[nodiscard]] TAUT_INLINE dual_plane<D, Num> own_plane(const Num& /*kind*/, std::size_t site,
                                                         plane_name name) const {
    return plane<Num>(site, name);
  }

  [[nodiscard]] TAUT_OUT_OF_LINE dual_plane<D, exact_float> own_plane(const exact_float& /*kind*/,
                                                                      std::size_t site,
                                                                      plane_name name) const {
    return plane<exact_float>(site, name);
  }
};

}  // namespace taut::detail
