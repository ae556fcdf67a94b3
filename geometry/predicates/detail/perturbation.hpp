// Symbolic perturbation by index.
//
// The point with index t moves by e (t, t^2, t^3), for a vanishing e > 0. The formula becomes a
// polynomial in e, and the lowest coefficient that is not zero has the sign. For an orientation,
// the last is a Vandermonde determinant of distinct indices, so there is one.
//
// Before it moves, a point of incircle or insphere is lifted off the paraboloid by a vanishing
// amount, far more than e and far more for each higher index. A lift's coefficient is the
// orientation of the other points. That settles all ties but those of flat input, and makes no flat
// Delaunay simplex. Since the moved points are real ones, all answers agree with each other.
#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

template <class F>
concept orientation_formula =
    std::same_as<F, orient2d_formula> || std::same_as<F, orient3d_formula>;

template <class F>
concept perturbable = orientation_formula<F> || std::same_as<F, incircle_formula> ||
                      std::same_as<F, insphere_formula>;

/// The lowest terms of a polynomial in e, modulo one prime.
struct residue_series {
  static constexpr int terms = 4;

  std::uint32_t forms[terms];
  const modulus* m;

  TAUT_OUT_OF_LINE friend residue_series operator+(residue_series a, const residue_series& b) {
    for (int k = 0; k < terms; ++k) {
      a.forms[k] = a.m->add(a.forms[k], b.forms[k]);
    }
    return a;
  }

  TAUT_OUT_OF_LINE friend residue_series operator-(residue_series a, const residue_series& b) {
    for (int k = 0; k < terms; ++k) {
      a.forms[k] = a.m->subtract(a.forms[k], b.forms[k]);
    }
    return a;
  }

  TAUT_OUT_OF_LINE friend residue_series operator*(const residue_series& a,
                                                   const residue_series& b) {
    residue_series product{{}, a.m};
    for (int i = 0; i < terms; ++i) {
      for (int j = 0; i + j < terms; ++j) {
        product.forms[i + j] =
            a.m->add(product.forms[i + j], a.m->multiply(a.forms[i], b.forms[j]));
      }
    }
    return product;
  }
};

template <class F, class C>
struct indexed_test {
  test_points<F, C> points;
  std::uint64_t indices[F::points];
};

/// The sign of the coefficient of e^order, for order > 0.
template <int CoordinateBits, class F, class C>
TAUT_OUT_OF_LINE sign coefficient_sign(indexed_test<F, C> test, int order) {
  // A common unit scales each coefficient by a positive number, and so changes no sign.
  const int point_bits = make_integers(test.points, false).coordinate_bits;
  std::uint64_t all_indices = 0;
  for (const std::uint64_t index : test.indices) {
    all_indices |= index;
  }
  constexpr int degree = formula_bounds<F>::degree;
  constexpr int widest =
      formula_bounds<F>::value_bits(detail::max(CoordinateBits, 3 * 64)) + degree;
  const int bits = formula_bounds<F>::value_bits(point_bits) + degree +
                   (order * ((F::dimension * bit_width(all_indices)) - point_bits));
  return sign_by_residues<widest, thread_group>(bits, [&](const modulus& m) {
    std::uint32_t forms[components_of<F>];
    reduce_components(test.points, m, forms);
    test_points<F, std::uint32_t> moves;
    TAUT_NO_UNROLL
    for (int k = 0; k < F::points; ++k) {
      const std::uint64_t limbs[] = {test.indices[k], 0};
      moves.at[k][0] = form_of(limb_span{limbs, 2}, m);
      for (int axis = 1; axis < F::dimension; ++axis) {
        moves.at[k][axis] = m.multiply(moves.at[k][axis - 1], moves.at[k][0]);
      }
    }
    residue_series components[components_of<F>];
    for (int k = 0; k < components_of<F>; ++k) {
      components[k] = {{forms[k], m.subtract(moves.to(k), moves.from(k)), 0, 0}, &m};
    }
    return evaluate<F>(components).forms[order];
  });
}

/// The sign of the coefficient of e^order times the lift of point `lifted`.
template <int CoordinateBits, class F, class C>
TAUT_INLINE sign lift_sign(const indexed_test<F, C>& test, int lifted, int order) {
  indexed_test<std::conditional_t<F::dimension == 2, orient2d_formula, orient3d_formula>, C> others;
  for (int k = 0; k + 1 < F::points; ++k) {
    const int source = k < lifted ? k : k + 1;
    others.indices[k] = test.indices[source];
    for (int axis = 0; axis < F::dimension; ++axis) {
      others.points.at[k][axis] = test.points.at[source][axis];
    }
  }
  // Lifting the last point takes it outside, and to swap two points turns the sign.
  const sign found = order == 0 ? exact_sign<CoordinateBits>(others.points)
                                : coefficient_sign<CoordinateBits>(others, order);
  return (F::points - lifted) % 2 == 0 ? found : -found;
}

/// For a test whose own sign is zero. That stays so only if an index repeats.
template <int CoordinateBits, perturbable F, class C>
TAUT_OUT_OF_LINE sign break_tie(const indexed_test<F, C>& test) {
  int by_index[F::points];  // The highest first.
  for (int k = 0; k < F::points; ++k) {
    int higher = 0;
    for (int other = 0; other < F::points; ++other) {
      if (other != k && test.indices[other] == test.indices[k]) {
        return sign::zero;
      }
      higher += test.indices[other] > test.indices[k] ? 1 : 0;
    }
    by_index[higher] = k;
  }
  sign found = sign::zero;
  TAUT_NO_UNROLL
  for (int order = 0; found == sign::zero && order <= F::dimension; ++order) {
    found = order == 0 ? found : coefficient_sign<CoordinateBits>(test, order);
    if constexpr (!orientation_formula<F>) {
      TAUT_NO_UNROLL
      for (int k = 0; found == sign::zero && k < F::points; ++k) {
        found = lift_sign<CoordinateBits>(test, by_index[k], order);
      }
    }
  }
  return found;
}

}  // namespace taut::detail
