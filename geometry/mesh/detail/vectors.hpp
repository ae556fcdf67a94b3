// Points in space as vectors, of any kind of number.
#pragma once

#include <cmath>

#include <taut/arith/detail/dyadic.hpp>
#include <taut/geometry/predicates/detail/formulas.hpp>

namespace taut::detail {

using vector3 = point3<double>;

template <class T>
TAUT_INLINE point3<T> operator+(const point3<T>& a, const point3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
TAUT_INLINE point3<T> operator-(const point3<T>& a, const point3<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
TAUT_INLINE point3<T> operator*(const T& factor, const point3<T>& a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}

template <class T>
TAUT_INLINE point3<T> cross_product(const point3<T>& u, const point3<T>& v) {
  return {(u.y * v.z) - (u.z * v.y), (u.z * v.x) - (u.x * v.z), (u.x * v.y) - (u.y * v.x)};
}

template <class T>
TAUT_INLINE const T& component(const point3<T>& a, int axis) {
  return axis == 0 ? a.x : (axis == 1 ? a.y : a.z);  // NOLINT(*-nested-conditional-operator)
}

template <class Num>
TAUT_INLINE point3<Num> exactly(vector3 p) {
  return {Num{p.x}, Num{p.y}, Num{p.z}};
}

TAUT_INLINE bool is_finite(vector3 p) {
  return is_finite(p.x) && is_finite(p.y) && is_finite(p.z);
}

TAUT_INLINE double largest_component(vector3 a) {
  return detail::max(std::fabs(a.x), detail::max(std::fabs(a.y), std::fabs(a.z)));
}

/// Both require a square that neither overflows nor vanishes.
TAUT_INLINE double length_of(vector3 a) {
  return std::sqrt(dot(a, a));
}

TAUT_INLINE vector3 normalised(vector3 a) {
  const double length = length_of(a);
  return {a.x / length, a.y / length, a.z / length};
}

/// A box along the axes.
struct box3 {
  vector3 low;
  vector3 high;

  [[nodiscard]] TAUT_INLINE box3 with(const box3& other) const {
    return {{detail::min(low.x, other.low.x), detail::min(low.y, other.low.y),
             detail::min(low.z, other.low.z)},
            {detail::max(high.x, other.high.x), detail::max(high.y, other.high.y),
             detail::max(high.z, other.high.z)}};
  }

  /// Half of each side, which cannot overflow.
  [[nodiscard]] TAUT_INLINE vector3 half() const { return (0.5 * high) - (0.5 * low); }
};

/// Of anything with x, y and z, such as a plane.
template <class Plane>
TAUT_INLINE vector3 normal_of(const Plane& facing) {
  return {facing.x, facing.y, facing.z};
}

}  // namespace taut::detail
