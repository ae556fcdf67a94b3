// A test on wide points in a number system of the caller's choice: the one formula, unfiltered.
#pragma once

#include <type_traits>

#include <taut/arith/detail/digit_ring.hpp>
#include <taut/arith/detail/residue_ring.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>
#include <taut/geometry/predicates/orientation.hpp>
#include <taut/geometry/predicates/stages.hpp>

namespace taut::detail {

/// Differences of coordinates of this many limbs are below 2^(64 limbs).
TAUT_INLINE constexpr int wide_determinant_bits(int limbs) {
  return (2 * limb_bits * limbs) + 1;
}

/// Compiled once for the six coordinates.
template <class Ring>
TAUT_OUT_OF_LINE Ring ring_from_limbs(limb_span source) {
  return Ring::from_limbs(source);
}

/// For coordinates of at most `Limbs`. All threads of the group call this together.
template <arithmetic System, int Limbs, lane_group Group = thread_group>
TAUT_INLINE sign forced_orientation(wide_point a, wide_point b, wide_point c) {
  constexpr int bits = wide_determinant_bits(Limbs);
  using ring = std::conditional_t<System == arithmetic::multi_modulus,
                                  residue_ring_for<bits, Group>, digit_ring_for<bits, Group>>;
  const auto lift = [](wide_point p) {
    return point2{ring_from_limbs<ring>(p.x), ring_from_limbs<ring>(p.y)};
  };
  return orientation_determinant(lift(a), lift(b), lift(c))
      .sign(ring::whole(), wide_determinant_bits(a.x.count));
}

/// f(std::integral_constant) for the first of `Steps` that is at least `limbs`, or else the last.
template <int Step, int... Steps, class F>
auto with_width(int limbs, F f) {
  if constexpr (sizeof...(Steps) != 0) {
    if (limbs > Step) {
      return with_width<Steps...>(limbs, f);
    }
  }
  return f(std::integral_constant<int, Step>{});
}

/// f(system, width), both as std::integral_constant, for the compiled width that serves `limbs`.
template <class F>
auto with_forced_form(arithmetic system, int limbs, F f) {
  return with_width<2, 8, 32, most_limbs>(limbs, [&](auto width) {
    return system == arithmetic::multi_modulus
               ? f(std::integral_constant<arithmetic, arithmetic::multi_modulus>{}, width)
               : f(std::integral_constant<arithmetic, arithmetic::signed_digit>{}, width);
  });
}

}  // namespace taut::detail
