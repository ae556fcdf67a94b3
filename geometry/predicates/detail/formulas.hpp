// Each predicate's formula. All else about it is derived: its error bounds, its widths, and its
// stages on every back end.
//
// A formula is a homogeneous polynomial in some differences of its points. To add one, write it
// here, put it in `all_formulas`, and give it a name in predicates.hpp.
#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/core/detail/host_device.hpp>
#include <taut/geometry/point.hpp>

namespace taut::detail {

template <class V>
TAUT_INLINE constexpr auto cross(const V& u, const V& v) {
  return (u.x * v.y) - (u.y * v.x);
}

template <class V>
TAUT_INLINE constexpr auto dot(const V& u, const V& v) {
  if constexpr (requires { u.z; }) {
    return (u.x * v.x) + (u.y * v.y) + (u.z * v.z);
  } else {
    return (u.x * v.x) + (u.y * v.y);
  }
}

/// The difference of two of a test's points.
struct arrow {
  int from;
  int to;
};

template <int Dimension, int Points>
struct from_first_point {
  static constexpr int dimension = Dimension;
  static constexpr int points = Points;
  static constexpr int vectors = Points - 1;
  TAUT_INLINE static constexpr arrow vector(int k) { return {0, k + 1}; }
};

template <int Dimension, int Points>
struct from_last_point : from_first_point<Dimension, Points> {
  TAUT_INLINE static constexpr arrow vector(int k) { return {Points - 1, k}; }
};

template <int Dimension>
struct two_segments {
  static constexpr int dimension = Dimension;
  static constexpr int points = 4;
  static constexpr int vectors = 2;
  TAUT_INLINE static constexpr arrow vector(int k) { return {2 * k, (2 * k) + 1}; }
};

struct orient2d_formula : from_first_point<2, 3> {
  static constexpr const char* name = "orient2d";

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& u, const V& v) {
    return cross(u, v);
  }
};

struct orient3d_formula : from_first_point<3, 4> {
  static constexpr const char* name = "orient3d";

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& u, const V& v, const V& w) {
    return (u.z * cross(v, w)) + (v.z * cross(w, u)) + (w.z * cross(u, v));
  }
};

struct incircle_formula : from_last_point<2, 4> {
  static constexpr const char* name = "incircle";

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& a, const V& b, const V& c) {
    return (dot(a, a) * cross(b, c)) + (dot(b, b) * cross(c, a)) + (dot(c, c) * cross(a, b));
  }
};

struct insphere_formula : from_last_point<3, 5> {
  static constexpr const char* name = "insphere";

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& a, const V& b, const V& c, const V& d) {
    return lifted(a, b, c, d, [](const V& v, int /*k*/) { return dot(v, v); });
  }

  /// With height(vector k, k) in place of its squared length.
  template <class V, class Height>
  TAUT_INLINE static constexpr auto lifted(const V& a, const V& b, const V& c, const V& d,
                                           Height height) {
    const auto ab = cross(a, b);
    const auto ac = cross(a, c);
    const auto ad = cross(a, d);
    const auto bc = cross(b, c);
    const auto bd = cross(b, d);
    const auto cd = cross(c, d);
    const auto bcd = (b.z * cd) - (c.z * bd) + (d.z * bc);
    const auto acd = (a.z * cd) - (c.z * ad) + (d.z * ac);
    const auto abd = (a.z * bd) - (b.z * ad) + (d.z * ab);
    const auto abc = (a.z * bc) - (b.z * ac) + (c.z * ab);
    return ((height(a, 0) * bcd) - (height(b, 1) * acd)) +
           ((height(c, 2) * abd) - (height(d, 3) * abc));
  }
};

/// insphere with a fourth coordinate in place of each point's squared length.
struct orient4d_formula : from_last_point<4, 5> {
  template <class V>
  TAUT_INLINE static constexpr auto value(const V& a, const V& b, const V& c, const V& d) {
    return insphere_formula::lifted(a, b, c, d, [](const V& v, int /*k*/) { return v.w; });
  }
};

/// incircle or insphere of weighted points. Four more rows follow the points. Their two differences
/// are each corner's weight less the last point's, and then 1, which gives a weight the degree of a
/// squared length. power_test_of lays them out.
template <int Dimension>
struct power_formula {
  static constexpr int dimension = Dimension;
  static constexpr int points = Dimension + 6;
  static constexpr int vectors = Dimension + 3;

  TAUT_INLINE static constexpr arrow vector(int k) {
    return k <= Dimension ? arrow{Dimension + 1, k}
                          : arrow{(2 * k) - Dimension + 1, (2 * k) - Dimension};
  }

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& a, const V& b, const V& c, const V& first,
                                          const V& rest) {
    return ((dot(a, a) - (first.x * rest.y)) * cross(b, c)) +
           ((dot(b, b) - (first.y * rest.y)) * cross(c, a)) +
           ((dot(c, c) - (rest.x * rest.y)) * cross(a, b));
  }

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& a, const V& b, const V& c, const V& d,
                                          const V& first, const V& rest) {
    const V* const rows[] = {&first, &first, &first, &rest};
    return insphere_formula::lifted(a, b, c, d, [&](const V& v, int k) {
      const V& row = *rows[k];
      const auto& later = k == 1 ? row.y : row.z;
      return dot(v, v) - ((k % 3 == 0 ? row.x : later) * rest.y);
    });
  }
};

template <int Dimension>
struct distances_formula : two_segments<Dimension> {
  static constexpr const char* name = "compare_distances";

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& u, const V& v) {
    return dot(u, u) - dot(v, v);
  }
};

template <int Dimension>
struct dot_formula : two_segments<Dimension> {
  static constexpr const char* name = "dot_sign";

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& u, const V& v) {
    return dot(u, v);
  }
};

struct cross_formula : two_segments<2> {
  static constexpr const char* name = "cross_sign";

  template <class V>
  TAUT_INLINE static constexpr auto value(const V& u, const V& v) {
    return cross(u, v);
  }
};

template <class... F>
struct formula_list {
  /// The place of `Sought` in the list.
  template <class Sought>
  static constexpr int number_of() {
    int place = 0;
    static_cast<void>(((!std::is_same_v<Sought, F> && ++place != 0) && ...));
    return place;
  }

  /// f(formula), for the one in that place.
  TAUT_CALLS_ANYTHING
  template <class Visit>
  TAUT_INLINE static void with(int number, Visit f) {
    int place = 0;
    ((place++ == number ? f(F{}) : void()), ...);
  }
};

using all_formulas = formula_list<orient2d_formula, orient3d_formula, incircle_formula,
                                  insphere_formula, distances_formula<2>, distances_formula<3>,
                                  dot_formula<2>, dot_formula<3>, cross_formula>;

constexpr int most_test_points = 5;

/// A formula's vectors have this many components in all.
template <class F>
constexpr int components_of = F::vectors * F::dimension;

template <class T>
struct point4 {
  T x;
  T y;
  T z;
  T w;
};

template <class F, class Num, std::size_t... K>
TAUT_INLINE constexpr auto evaluate(const Num* c, std::index_sequence<K...> /*vectors*/) {
  if constexpr (F::dimension == 2) {
    return F::value(point2<const Num&>{c[2 * K], c[(2 * K) + 1]}...);
  } else if constexpr (F::dimension == 3) {
    return F::value(point3<const Num&>{c[3 * K], c[(3 * K) + 1], c[(3 * K) + 2]}...);
  } else {
    return F::value(
        point4<const Num&>{c[4 * K], c[(4 * K) + 1], c[(4 * K) + 2], c[(4 * K) + 3]}...);
  }
}

/// The formula on its vectors' components, one vector after the other.
template <class F, class Num>
TAUT_INLINE constexpr auto evaluate(const Num* components) {
  return evaluate<F>(components, std::make_index_sequence<F::vectors>{});
}

/// One test's coordinates.
template <class F, class C>
struct test_points {
  C at[F::points][F::dimension];

  /// The ends of component k.
  [[nodiscard]] TAUT_INLINE const C& to(int k) const {
    return at[F::vector(k / F::dimension).to][k % F::dimension];
  }
  [[nodiscard]] TAUT_INLINE const C& from(int k) const {
    return at[F::vector(k / F::dimension).from][k % F::dimension];
  }

  /// With f(c) for each coordinate c.
  template <class Convert>
  [[nodiscard]] TAUT_INLINE auto map(Convert f) const {
    test_points<F, decltype(f(at[0][0]))> mapped;
    TAUT_UNROLL_ALL
    for (int k = 0; k < F::points * F::dimension; ++k) {
      mapped.at[k / F::dimension][k % F::dimension] = f(at[k / F::dimension][k % F::dimension]);
    }
    return mapped;
  }
};

/// The last of the points and weights is the one that is tested.
template <int D, class C>
TAUT_INLINE test_points<power_formula<D>, C> power_test_of(const C (&points)[D + 2][D],
                                                           const C (&weights)[D + 2], C zero,
                                                           C one) {
  test_points<power_formula<D>, C> test;
  for (int axis = 0; axis < D; ++axis) {
    for (int k = 0; k < D + 2; ++k) {
      test.at[k][axis] = points[k][axis];
    }
    test.at[D + 2][axis] = weights[axis];
    test.at[D + 3][axis] = weights[D + 1];
    test.at[D + 4][axis] = axis == 0 ? weights[D] : one;
    test.at[D + 5][axis] = axis == 0 ? weights[D + 1] : zero;
  }
  return test;
}

template <class F, class C, class... More>
TAUT_INLINE test_points<F, C> test_of(const point2<C>& a, const More&... more) {
  return {{{a.x, a.y}, {more.x, more.y}...}};
}

template <class F, class C, class... More>
TAUT_INLINE test_points<F, C> test_of(const point3<C>& a, const More&... more) {
  return {{{a.x, a.y, a.z}, {more.x, more.y, more.z}...}};
}

}  // namespace taut::detail
