// A test whose coordinates are integers, and its formula's exact sign in each kind of number.
#pragma once

#include <taut/arith/detail/digit_ring.hpp>
#include <taut/arith/detail/dyadic.hpp>
#include <taut/arith/detail/residue.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/predicates/detail/bounds.hpp>

namespace taut::detail {

/// How a test's coordinates relate to the integers that stand for them.
struct integer_scale {
  int value_exponent = 0;   ///< The formula's value is that on the integers times 2^this.
  int coordinate_bits = 0;  ///< The integers are below 2^this in magnitude.
};

/// Divides by the largest power of two that leaves integers: one for each axis, if `by_axis`.
template <class F>
TAUT_INLINE integer_scale make_integers(test_points<F, dyadic>& test, bool by_axis) {
  static_assert(F::dimension <= 3);
  common_unit units[3];
  TAUT_NO_UNROLL
  for (auto& point : test.at) {
    for (int axis = 0; axis < F::dimension; ++axis) {
      point[axis] = trimmed(point[axis]);
      units[by_axis ? axis : 0].add(point[axis]);
    }
  }
  integer_scale scale;
  TAUT_NO_UNROLL
  for (auto& point : test.at) {
    for (int axis = 0; axis < F::dimension; ++axis) {
      point[axis] = units[by_axis ? axis : 0].count(point[axis]);
      scale.coordinate_bits = detail::max(scale.coordinate_bits, bit_width(point[axis]));
    }
  }
  using known = formula_bounds<F>;
  scale.value_exponent = by_axis ? (known::x_degree * units[0].exponent()) +
                                       (known::y_degree * units[1].exponent()) +
                                       (known::z_degree * units[2].exponent())
                                 : known::degree * units[0].exponent();
  return scale;
}

template <class F>
TAUT_INLINE integer_scale make_integers(test_points<F, limb_span>& test, bool /*by_axis*/) {
  return {.coordinate_bits = limb_bits * test.at[0][0].count};
}

template <class Num>
TAUT_INLINE Num lift(dyadic integer) {
  return Num{integer.mantissa, integer.exponent};
}

template <class Num>
TAUT_INLINE Num lift(limb_span integer) {
  return Num::from_limbs(integer);
}

/// Requires the value to be below 2^127 in magnitude.
template <class F, class C>
TAUT_INLINE sign sign_in_128_bits(const test_points<F, C>& test) {
  residue128 components[components_of<F>];
  TAUT_NO_UNROLL
  for (int k = 0; k < components_of<F>; ++k) {
    components[k] = lift<residue128>(test.to(k)) - lift<residue128>(test.from(k));
  }
  return evaluate<F>(components).sign();
}

/// The forms of a test's components modulo one prime.
template <class F, class C>
TAUT_OUT_OF_LINE void reduce_components(const test_points<F, C>& test, const modulus& m,
                                        std::uint32_t* forms) {
  test_points<F, std::uint32_t> reduced;
  TAUT_NO_UNROLL
  for (int k = 0; k < F::points * F::dimension; ++k) {
    reduced.at[k / F::dimension][k % F::dimension] =
        form_of(test.at[k / F::dimension][k % F::dimension], m);
  }
  for (int k = 0; k < components_of<F>; ++k) {
    forms[k] = m.subtract(reduced.to(k), reduced.from(k));
  }
}

template <class F>
TAUT_OUT_OF_LINE std::uint32_t evaluate_modulo(const std::uint32_t* forms, const modulus m) {
  residue components[components_of<F>];
  for (int k = 0; k < components_of<F>; ++k) {
    components[k] = {forms[k], &m};
  }
  return evaluate<F>(components).form;
}

/// In multi-modulus numbers, for a value below 2^bits in magnitude and bits <= MaxBits. All threads
/// of the group call this together, with the same arguments.
template <int MaxBits, lane_group Group = thread_group, class F, class C>
TAUT_OUT_OF_LINE sign sign_in_residues(const test_points<F, C>& test, int bits) {
  return sign_by_residues<MaxBits, Group>(bits, [&](const modulus& m) {
    std::uint32_t forms[components_of<F>];
    reduce_components(test, m, forms);
    return evaluate_modulo<F>(forms, m);
  });
}

/// Signed digits whose operations are compiled once, however often the formulas use them.
template <int Lanes, lane_group Group>
struct boxed_digits {
  digit_ring<Lanes, Group> digits;

  template <class C>
  TAUT_OUT_OF_LINE static boxed_digits difference(C to, C from) {
    return {lift<decltype(digits)>(to) - lift<decltype(digits)>(from)};
  }
  TAUT_OUT_OF_LINE friend boxed_digits operator+(const boxed_digits& a, const boxed_digits& b) {
    return {a.digits + b.digits};
  }
  TAUT_OUT_OF_LINE friend boxed_digits operator-(const boxed_digits& a, const boxed_digits& b) {
    return {a.digits - b.digits};
  }
  TAUT_OUT_OF_LINE friend boxed_digits operator*(const boxed_digits& a, const boxed_digits& b) {
    return {a.digits * b.digits};
  }
};

template <int Lanes, lane_group Group, class F, class C>
TAUT_OUT_OF_LINE digit_ring<Lanes, Group> value_in_digits(const test_points<F, C>& test) {
  boxed_digits<Lanes, Group> components[components_of<F>];
  TAUT_NO_UNROLL
  for (int k = 0; k < components_of<F>; ++k) {
    components[k] = boxed_digits<Lanes, Group>::difference(test.to(k), test.from(k));
  }
  return evaluate<F>(components).digits;
}

/// f(std::integral_constant) for the first count of signed digits that holds `bits`, at most
/// MaxBits. The counts are 1, 2 and 6 digits for each thread of a warp, and then the widest
/// value's.
template <int MaxBits, int Lanes = 32, class Use>
TAUT_INLINE auto with_digits_for(int bits, Use f) {
  constexpr int widest =
      lanes_for(detail::max(MaxBits, int{widest_value}), digit_ring<1>::lane_bits);
  if constexpr (digit_ring<Lanes>::bits < MaxBits) {
    if (bits > digit_ring<Lanes>::bits) {
      return with_digits_for<MaxBits, Lanes == 192 ? widest : Lanes*((Lanes / 32) + 1)>(bits, f);
    }
  }
  return f(std::integral_constant<int, Lanes>{});
}

/// As sign_in_residues, in signed digits. A product of differences of doubles takes them a few
/// steps at any width, and their sign one.
template <int MaxBits, lane_group Group = thread_group, class F, class C>
TAUT_INLINE sign sign_in_digits(const test_points<F, C>& test, int bits) {
  return with_digits_for<MaxBits>(bits, [&](auto lanes) {
    return value_in_digits<decltype(lanes)::value, Group>(test).sign();
  });
}

}  // namespace taut::detail
