// The sign and size of a multi-modulus number from a sum of fractions, in the manner of Brönnimann,
// Emiris, Pan and Pion (1999), but in integers, so that no compiler flag can touch it.
//
// With M the product of the moduli and y = x m/M modulo m for each of them, the fractions y/m sum
// to x/M plus a whole number. A fraction's first 64 bits q satisfy 2^64 y = q m + r, so they are
// -r/m modulo 2^64: one product, once r is known. Summing those drops the whole number, and falls
// short of 2^64 x/M by less than 1 for each modulus. If that leaves the sign in doubt, x is small,
// and is multiplied by a power of two that cannot make it wrap.
#pragma once

#include <cstdint>
#include <utility>

#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/moduli.hpp>
#include <taut/arith/detail/ring_extent.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

/// A sum is in doubt below 4 times the moduli, so the true one is below 5 * most_moduli < 2^13.
constexpr int zoom_bits = 50;

template <int Count>
constexpr fraction_term make_fraction_term(int lane) {
  const std::uint64_t m = primes<Count>.at[lane];
  const std::uint64_t cofactor = product_of_primes<Count>(Count, lane);
  return {.negative_inverse = negative_inverse_of(m),
          .weight = static_cast<std::uint32_t>(power_modulo(cofactor, m - 2, m) *
                                               power_modulo(2, 64, m) % m),
          .zoom = static_cast<std::uint32_t>(power_modulo(2, zoom_bits + 32, m))};
}

template <int Count, int Lane>
struct nth_fraction_term {
  static constexpr fraction_term value = make_fraction_term<Count>(Lane);
};

/// The terms of the first `Count` moduli, in host or device memory as the caller needs.
template <int Count>
TAUT_INLINE const fraction_term* fraction_terms() {
  return table_of<nth_fraction_term, Count>(std::make_integer_sequence<int, Count>{});
}

struct sign_and_width {
  sign direction;
  int width;  ///< The bits of the magnitude, or one more.
};

/// Requires a value that is not zero, and is below both 2^bound and 2^(31 used.lanes - 2) in
/// magnitude. One reduction, and another for each zoom_bits by which it falls short of those.
template <int Count, lane_group Group>
TAUT_INLINE sign_and_width sum_fractions(const lanes<std::uint32_t, Count, Group>& forms,
                                         ring_extent used, int bound) {
  using residues = lanes<std::uint32_t, Count, Group>;
  constexpr int worthwhile_leap = 8 * zoom_bits;  // Its power of two takes about 20 products.
  const auto term = [&](int s) -> const fraction_term& {
    return used.terms[detail::min(residues::lane_of(s), used.lanes - 1)];
  };
  const int room = (modulus::bits * used.lanes) - 2 - bound;
  int zoomed = room >= worthwhile_leap ? room : 0;
  auto remainders = residues::map([&](int s) {
    const modulus& m = modulus_at<Count>(residues::lane_of(s));
    const std::uint32_t r =
        residues::lane_of(s) < used.lanes ? m.multiply(forms.slot[s], term(s).weight) : 0;
    return zoomed == 0 ? r : m.shifted(r, zoomed);
  });

  for (;; zoomed += zoom_bits) {
    std::uint64_t own = 0;
    residues::for_each_slot([&](int s) { own += remainders.slot[s] * term(s).negative_inverse; });
    const auto sum = static_cast<std::int64_t>(Group::collectives::sum(own));
    // The second test ends the loop on memory that never held a number.
    if (magnitude(sum) >= std::uint64_t{4} * used.lanes || zoomed > modulus::bits * used.lanes) {
      // The bound is at most 5/3 of the true sum, and M is above 0.99 * 2^(31 lanes).
      const int width = bit_width(magnitude(sum) + used.lanes) - 64 - zoomed;
      return {.direction = sign_of(sum), .width = width + (modulus::bits * used.lanes)};
    }
    residues::for_each_slot([&](int s) {
      const modulus& m = modulus_at<Count>(residues::lane_of(s));
      remainders.slot[s] = m.multiply(remainders.slot[s], term(s).zoom);
    });
  }
}

}  // namespace taut::detail
