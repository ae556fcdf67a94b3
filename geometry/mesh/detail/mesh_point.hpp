// A mesh's points. A coordinate is one word, whose meaning is known only at run time, so that
// what builds it is compiled once for every type.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/hash.hpp>
#include <taut/geometry/mesh/detail/mesh_indices.hpp>
#include <taut/geometry/mesh/detail/vectors.hpp>
#include <taut/geometry/points/detail/point_array.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

/// Each word is a double that is not -0, an int64, or the address of a wide integer on the host.
struct mesh_point {
  std::uint64_t x;
  std::uint64_t y;
  std::uint64_t z;

  [[nodiscard]] TAUT_INLINE std::uint64_t along(int axis) const {
    return axis == 0 ? x : (axis == 1 ? y : z);  // NOLINT(*-nested-conditional-operator)
  }
  [[nodiscard]] TAUT_INLINE mesh_point with(int axis, std::uint64_t word) const {
    return {axis == 0 ? word : x, axis == 1 ? word : y, axis == 2 ? word : z};
  }
};

struct tetrahedron {
  mesh_point at[4];
};

/// Which side of a plane a point is on, and roughly how far.
struct elevation {
  sign side;
  std::uint32_t height;  ///< Orders the points above one plane. 0 where no filter can tell.
};

/// The leading bits of a size, which order as it does.
TAUT_INLINE std::uint32_t height_of(double size) {
  return static_cast<std::uint32_t>(bit_cast<std::uint64_t>(size) >> 31);
}

/// Of a determinant whose sign is certain.
TAUT_INLINE elevation elevation_of(double value) {
  return {value > 0 ? sign::positive : sign::negative, height_of(value)};
}

TAUT_INLINE std::uint32_t rough_length(point3<double> v) {
  return height_of(std::fabs(v.x) + std::fabs(v.y) + std::fabs(v.z));
}

/// What the words of some points mean.
struct point_format {
  coordinate_type type = coordinate_type::float64;  ///< float64, int64 or wide.
  int limbs = 1;
  std::uint64_t zero = 0;
  std::uint64_t one = 0;

  /// Of the points that read_mesh_point makes. Throws invalid_input if the points are too wide.
  static point_format of(const char* name, const point_array& points);

  [[nodiscard]] TAUT_INLINE bool is_wide() const { return type == coordinate_type::wide; }

  [[nodiscard]] limb_span wide(std::uint64_t word) const {
    return {bit_cast<const std::uint64_t*>(word), limbs};
  }

  [[nodiscard]] TAUT_INLINE dyadic exactly(std::uint64_t word) const {
    return type == coordinate_type::int64 ? decode(static_cast<std::int64_t>(word))
                                          : decode(bit_cast<double>(word));
  }

  [[nodiscard]] TAUT_INLINE bool is_finite(mesh_point s) const {
    return type != coordinate_type::float64 ||
           (detail::is_finite(bit_cast<double>(s.x)) && detail::is_finite(bit_cast<double>(s.y)) &&
            detail::is_finite(bit_cast<double>(s.z)));
  }

  [[nodiscard]] TAUT_INLINE mesh_point origin() const { return {zero, zero, zero}; }

  /// to - from, exactly. For wide words 2^105 or more apart it is NaN, which no filter trusts.
  [[nodiscard]] TAUT_INLINE summands span(std::uint64_t to, std::uint64_t from) const {
#ifndef __CUDA_ARCH__
    if (is_wide()) {
      return wide_span(to, from);
    }
#endif
    return type == coordinate_type::int64
               ? difference_parts(bit_cast<std::int64_t>(to), bit_cast<std::int64_t>(from))
               : difference_parts(bit_cast<double>(to), bit_cast<double>(from));
  }

  /// The same for each coordinate, rounded once.
  [[nodiscard]] TAUT_ALWAYS_INLINE point3<double> offset(const mesh_point& to,
                                                         const mesh_point& from) const {
    if (type == coordinate_type::float64) [[likely]] {
      return offset_as<double>(to, from);
    }
#ifndef __CUDA_ARCH__
    if (is_wide()) {
      return wide_offset(to, from);
    }
#endif
    return offset_as<std::int64_t>(to, from);
  }

  /// The sign of a - b, lexicographically.
  [[nodiscard]] TAUT_INLINE sign compare(mesh_point a, mesh_point b) const {
    sign order = compare(a.x, b.x);
    order = order != sign::zero ? order : compare(a.y, b.y);
    return order != sign::zero ? order : compare(a.z, b.z);
  }

  [[nodiscard]] TAUT_INLINE bool coincide(mesh_point a, mesh_point b) const {
    return is_wide() ? compare(a, b) == sign::zero : a.x == b.x && a.y == b.y && a.z == b.z;
  }

  /// Random bits that equal points share.
  [[nodiscard]] TAUT_INLINE std::uint32_t scrambled(mesh_point s) const {
    return static_cast<std::uint32_t>(hash(digest(s.x) + hash(digest(s.y) + hash(digest(s.z)))));
  }

  /// orient3d(a, b, c, d).
  [[nodiscard]] TAUT_INLINE elevation orient(const mesh_point& a, const mesh_point& b,
                                             const mesh_point& c, const mesh_point& d) const;

  /// orient3d after its plain filter has failed.
  [[nodiscard]] TAUT_INLINE elevation settle(const tetrahedron& t) const;

  /// The tetrahedron whose orient3d has the size and sign of (b - a) x (c - a) along `axis`.
  [[nodiscard]] TAUT_INLINE tetrahedron shadow(mesh_point a, mesh_point b, mesh_point c,
                                               int axis) const {
    return {{a.with(axis, zero), b.with(axis, zero), c.with(axis, zero), a.with(axis, one)}};
  }

  /// The first axis along which a, b and c do not look collinear, or 3.
  [[nodiscard]] TAUT_INLINE int facing_axis(mesh_point a, mesh_point b, mesh_point c) const {
    int axis = 0;
    TAUT_NO_UNROLL
    for (; axis < 3; ++axis) {
      const tetrahedron t = shadow(a, b, c, axis);
      if (orient(t.at[0], t.at[1], t.at[2], t.at[3]).side != sign::zero) {
        break;
      }
    }
    return axis;
  }

 private:
  [[nodiscard]] summands wide_span(std::uint64_t to, std::uint64_t from) const;
  [[nodiscard]] point3<double> wide_offset(const mesh_point& to, const mesh_point& from) const;

  template <class T>
  TAUT_INLINE static point3<double> offset_as(mesh_point to, mesh_point from) {
    return {difference(bit_cast<T>(to.x), bit_cast<T>(from.x)),
            difference(bit_cast<T>(to.y), bit_cast<T>(from.y)),
            difference(bit_cast<T>(to.z), bit_cast<T>(from.z))};
  }

  [[nodiscard]] TAUT_INLINE sign compare(std::uint64_t a, std::uint64_t b) const {
#ifndef __CUDA_ARCH__
    if (is_wide()) {
      return detail::compare(wide(a), wide(b));
    }
#endif
    return sign_of(offset({a, 0, 0}, {b, 0, 0}).x);
  }

  [[nodiscard]] TAUT_INLINE std::uint64_t digest(std::uint64_t word) const {
#ifndef __CUDA_ARCH__
    if (is_wide()) {
      std::uint64_t all = 0;
      for (int limb = 0; limb < limbs; ++limb) {
        all = hash(all + wide(word).limbs[limb]);
      }
      return all;
    }
#endif
    return word;
  }
};

template <class Convert>
TAUT_INLINE auto test_of(const tetrahedron& t, Convert f) {
  const auto point = [&](mesh_point s) { return point3<decltype(f(s.x))>{f(s.x), f(s.y), f(s.z)}; };
  return test_of<orient3d_formula>(point(t.at[0]), point(t.at[1]), point(t.at[2]), point(t.at[3]));
}

/// Whether the four plainly lie in one plane: that of a coordinate, or with the last one repeated.
TAUT_INLINE bool is_plainly_flat(const tetrahedron& t) {
  const auto& [a, b, c, d] = t.at;
  const auto same = [](mesh_point p, mesh_point q) {
    return p.x == q.x && p.y == q.y && p.z == q.z;
  };
  return (a.x == d.x && b.x == d.x && c.x == d.x) || (a.y == d.y && b.y == d.y && c.y == d.y) ||
         (a.z == d.z && b.z == d.z && c.z == d.z) || same(a, d) || same(b, d) || same(c, d);
}

/// The same tetrahedron of doubles, with the same sign, from its corner nearest to the origin.
/// Differences from a far corner would round away all that tells the near ones apart.
TAUT_INLINE tetrahedron from_nearest_corner(const tetrahedron& t) {
  const auto size = [](mesh_point s) {
    return detail::max(s.x << 1, detail::max(s.y << 1, s.z << 1));
  };
  const auto& [a, b, c, d] = t.at;
  const tetrahedron first = size(b) < size(a) ? tetrahedron{{b, a, d, c}} : t;
  const tetrahedron second =
      size(d) < size(c) ? tetrahedron{{d, c, b, a}} : tetrahedron{{c, d, a, b}};
  return size(second.at[0]) < size(first.at[0]) ? second : first;
}

/// point_format::settle for points that are not wide.
TAUT_OUT_OF_LINE elevation settle_built_in(coordinate_type type, tetrahedron t) {
  if (type == coordinate_type::float64) {
    t = from_nearest_corner(t);
  }
  using split = split_test<orient3d_formula>;
  const split parts =
      type == coordinate_type::int64
          ? split::of(test_of(t, [](std::uint64_t w) { return static_cast<std::int64_t>(w); }))
          : split::of(test_of(t, [](std::uint64_t w) { return bit_cast<double>(w); }));
  double_double components[components_of<orient3d_formula>];
  const estimate guess = parts.refine(parts.rounded(), components);
  if (guess.certain()) {
    return elevation_of(guess.value);
  }
  if (guess.usable && is_lattice_zero<orient3d_formula>(components, guess)) {
    return {sign::zero, 0};
  }
  const auto exactly = [type](std::uint64_t w) { return point_format{type}.exactly(w); };
  return {exact_sign<coordinate_bits<double>>(test_of(t, exactly)), 0};
}

elevation settle_on_host(const point_format& format, const tetrahedron& t);

TAUT_INLINE elevation point_format::settle(const tetrahedron& t) const {
  if (is_plainly_flat(t)) {
    return {sign::zero, 0};
  }
#ifdef __CUDA_ARCH__
  return settle_built_in(type, t);
#else
  return settle_on_host(*this, t);
#endif
}

TAUT_INLINE elevation point_format::orient(const mesh_point& a, const mesh_point& b,
                                           const mesh_point& c, const mesh_point& d) const {
  const point3<double> u = offset(b, a);
  const point3<double> v = offset(c, a);
  const point3<double> w = offset(d, a);
  const double components[] = {u.x, u.y, u.z, v.x, v.y, v.z, w.x, w.y, w.z};
  const rounded_value found =
      evaluate_rounded<orient3d_formula, double, false>([&](int k) { return components[k]; });
  if (found.with(found.value, formula_bounds<orient3d_formula>::relative_error).certain())
      [[likely]] {
    return elevation_of(found.value);
  }
  return settle({{a, b, c, d}});
}

/// Floats and int32 become doubles. A 2D point has its y again for z.
template <int Dimension = 3>
TAUT_INLINE mesh_point read_mesh_point(const point_array& points, std::size_t row) {
  if (points.type == coordinate_type::wide) {
    const auto address = [&](int axis) {
      return bit_cast<std::uint64_t>(static_cast<const std::uint64_t*>(points.axes[axis]) +
                                     (row * points.stride));
    };
    return {address(0), address(1), address(Dimension - 1)};
  }
  return with_coordinate_type(points.type, [&](auto number) {
    using stored = decltype(number);
    const auto word = [&](int axis) {
      const auto value = points.at<stored>(row, axis);
      if constexpr (std::same_as<stored, std::int64_t>) {
        return static_cast<std::uint64_t>(value);
      } else {
        return bit_cast<std::uint64_t>(static_cast<double>(value) + 0.0);
      }
    };
    return mesh_point{word(0), word(1), word(Dimension - 1)};
  });
}

}  // namespace taut::detail
