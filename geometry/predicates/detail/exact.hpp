// The orientation determinant in integers.
#pragma once

#include <type_traits>

#include <taut/arith/detail/digit_ring.hpp>
#include <taut/arith/detail/dyadic.hpp>
#include <taut/arith/detail/residue.hpp>
#include <taut/arith/detail/residue_ring.hpp>
#include <taut/arith/group.hpp>
#include <taut/geometry/point.hpp>
#include <taut/geometry/predicates/orientation.hpp>
#include <taut/geometry/predicates/stages.hpp>

namespace taut::detail {

/// The bits of a determinant whose x and y are integers of the given bits: one more for each
/// difference, and one for the difference of the products.
TAUT_INLINE constexpr int determinant_bits(int x_bits, int y_bits) {
  return x_bits + y_bits + 3;
}

/// A double is an integer of 2,098 bits times 2^-1074. NaN and infinity decode to one bit more.
constexpr int widest_determinant = determinant_bits(2099, 2099);

/// The units in which a set of points has integer coordinates. Each axis has its own, since
/// stretching an axis changes no orientation.
struct integer_grid {
  common_unit x;
  common_unit y;

  template <coordinate T>
  TAUT_INLINE void add(point2<T> p) {
    x.add(decode(p.x));
    y.add(decode(p.y));
  }

  /// An added point, in these units.
  template <coordinate T>
  [[nodiscard]] TAUT_INLINE point2<dyadic> count(point2<T> p) const {
    return {x.count(decode(p.x)), y.count(decode(p.y))};
  }

  /// The unit of a determinant is 2^this.
  [[nodiscard]] TAUT_INLINE int area_exponent() const { return x.exponent() + y.exponent(); }
};

/// Three points with integer coordinates.
struct integer_triple {
  point2<dyadic> a;
  point2<dyadic> b;
  point2<dyadic> c;
  int area_exponent;  ///< The original points' determinant is this one's times 2^area_exponent.

  /// The bits that the determinant may need, from the coordinates alone.
  [[nodiscard]] TAUT_INLINE int full_bits() const {
    return determinant_bits(max(max(bit_width(a.x), bit_width(b.x)), bit_width(c.x)),
                            max(max(bit_width(a.y), bit_width(b.y)), bit_width(c.y)));
  }

  /// The determinant in the numbers that make(mantissa, shift) gives.
  template <class Make>
  [[nodiscard]] TAUT_INLINE auto determinant(Make make) const {
    const auto lift = [&](const point2<dyadic>& p) {
      return point2{make(p.x.mantissa, p.x.exponent), make(p.y.mantissa, p.y.exponent)};
    };
    return orientation_determinant(lift(a), lift(b), lift(c));
  }

  template <ring Num>
  [[nodiscard]] TAUT_INLINE Num determinant() const {
    return determinant([](std::int64_t mantissa, int shift) { return Num{mantissa, shift}; });
  }
};

template <coordinate T>
TAUT_INLINE integer_triple to_integers(point2<T> a, point2<T> b, point2<T> c) {
  integer_grid grid;
  grid.add(a);
  grid.add(b);
  grid.add(c);
  return {grid.count(a), grid.count(b), grid.count(c), grid.area_exponent()};
}

/// The narrowest number of a system that holds `Bits`. The automatic choice is signed digits: a
/// product of differences of doubles takes them a few steps at any width, and their sign one.
template <arithmetic System, int Bits, lane_group Group>
using number_for = std::conditional_t<System == arithmetic::multi_modulus,
                                      residue_ring_for<Bits, Group>, digit_ring_for<Bits, Group>>;

/// f(std::type_identity<Num>) for a Num that holds `bits`, at most widest_determinant. The steps
/// are what 32, 64 and all signed digits hold, and before them what two like exponents need.
template <arithmetic System, lane_group Group, class F>
TAUT_INLINE auto with_number_for(int bits, F f) {
  if (bits <= 184) {
    return f(std::type_identity<number_for<System, 184, Group>>{});
  }
  if (bits <= 766) {
    return f(std::type_identity<number_for<System, 766, Group>>{});
  }
  if (bits <= 1534) {
    return f(std::type_identity<number_for<System, 1534, Group>>{});
  }
  return f(std::type_identity<number_for<System, widest_determinant, Group>>{});
}

/// The sign of a determinant that is below 2^bits in magnitude. All threads of the group call this
/// together, with the same arguments.
template <arithmetic System, lane_group Group = thread_group>
TAUT_OUT_OF_LINE sign wide_sign(const integer_triple& triple, int bits) {
  return with_number_for<System, Group>(
      bits, [&]<class Num>(std::type_identity<Num>) { return triple.determinant<Num>().sign(); });
}

/// The same in one thread with little memory.
TAUT_OUT_OF_LINE sign wide_sign_by_residues(const integer_triple& triple, int bits) {
  return sign_by_residues<widest_determinant>(
      bits, [&](auto number) { return triple.determinant(number); });
}

}  // namespace taut::detail
