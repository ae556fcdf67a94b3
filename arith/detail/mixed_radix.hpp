// From residues to digits: x as the sum of d[k] P[k], where P[k] is the product of the first k
// primes and |d[k]| < m[k]/2.
#pragma once

#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/moduli.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

/// R^k / P[k] modulo m[k].
template <int Count>
constexpr std::uint32_t make_radix_inverse(int k) {
  const std::uint64_t m = primes<Count>.at[k];
  return static_cast<std::uint32_t>(power_modulo(product_of_primes<Count>(k, k), m - 2, m) *
                                    power_modulo(2, std::uint64_t{32} * k, m) % m);
}

template <int Count, int Lane>
struct nth_radix_inverse {
  static constexpr std::uint32_t value = make_radix_inverse<Count>(Lane);
};

/// visit(d[k], m[k]) in every thread, up to the highest digit that is not zero, for the integer
/// nearest to zero that has the first `count` residues in `rest`. It uses those up. One parallel
/// step for each 31 bits of that integer.
///
/// Before step k, `rest` holds what the lower digits leave of x, and `radix` holds P[k]. Each
/// step's reduction divides both by R once more; the radix inverse makes up for that.
template <int Count, lane_group Group, class Visit>
TAUT_INLINE void to_mixed_radix(lanes<std::uint32_t, Count, Group>& rest, int count, Visit visit) {
  using residues = lanes<std::uint32_t, Count, Group>;
  const std::uint32_t* const inverses =
      table_of<nth_radix_inverse, Count>(std::make_integer_sequence<int, Count>{});
  const int used_slots = divide_up(count, Group::size);
  residues radix{};
  TAUT_UNROLL(residues::slots)
  for (int s = 0; s < used_slots; ++s) {
    radix.slot[s] = modulus_at<Count>(residues::lane_of(s))
                        .reduce(modulus_at<Count>(residues::lane_of(s)).r_squared);
  }

  bool more = true;
  TAUT_UNROLL(residues::slots)
  for (int row = 0; more && row < residues::slots; ++row) {
    for (int rank = 0; more && rank < Group::size; ++rank) {
      const int k = (row * Group::size) + rank;
      const modulus& own = modulus_at<Count>(k);
      const std::uint32_t digit = own.multiply(rest.broadcast(row, rank), inverses[k]);
      const bool negative = digit > own.prime / 2;
      const std::uint32_t size = negative ? own.prime - digit : digit;
      visit(negative ? -std::int64_t{size} : std::int64_t{size}, own.prime);

      more = false;
      TAUT_UNROLL(residues::slots)
      for (int s = row; s < used_slots; ++s) {
        const int lane = residues::lane_of(s);
        const modulus& m = modulus_at<Count>(lane);
        const std::uint64_t step = negative ? radix.slot[s] : m.prime - radix.slot[s];
        rest.slot[s] = m.reduce(rest.slot[s] + (step * size));
        radix.slot[s] = m.multiply(radix.slot[s], own.prime);
        more |= lane > k && lane < count && rest.slot[s] != 0;
      }
      more = Group::collectives::any(more);
    }
  }
}

/// The sign of that integer, which is that of its highest digit.
template <int Count, lane_group Group>
TAUT_INLINE sign mixed_radix_sign(lanes<std::uint32_t, Count, Group>& rest, int count = Count) {
  sign result = sign::zero;
  to_mixed_radix(rest, count,
                 [&](std::int64_t digit, std::uint32_t /*prime*/) { result = sign_of(digit); });
  return result;
}

}  // namespace taut::detail
