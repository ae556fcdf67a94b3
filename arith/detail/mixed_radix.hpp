#pragma once

#include <cstdint>

#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/moduli.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

/// The sign of the integer x nearest to zero that has the first `count` residues in `rest`, which
/// it uses up. One parallel step for each 31 bits of x.
///
/// x is the sum of d[k] P[k], where P[k] is the product of the first k primes and |d[k]| < m[k]/2,
/// so its sign is that of the highest digit that is not zero. Before step k, `rest` holds what the
/// lower digits leave of x, and `radix` holds P[k]. Each step's reduction divides both by R once
/// more; radix_inverse, R^k / P[k] modulo m[k], makes up for that.
template <int Count, lane_group Group>
TAUT_INLINE sign mixed_radix_sign(lanes<std::uint32_t, Count, Group>& rest, int count = Count) {
  using residues = lanes<std::uint32_t, Count, Group>;
  const modulus* const table = moduli<Count>();
  const int used_slots = divide_up(count, Group::size);
  auto radix = residues::map([&](int s) { return table[residues::lane_of(s)].encode(1, 0); });
  sign result = sign::zero;

  TAUT_UNROLL(residues::slots)
  for (int row = 0; row < residues::slots; ++row) {
    for (int rank = 0; rank < Group::size; ++rank) {
      const int k = (row * Group::size) + rank;
      const modulus& own = table[k];
      const std::uint32_t digit = own.multiply(rest.broadcast(row, rank), own.radix_inverse);
      const bool negative = digit > own.prime / 2;
      const std::uint32_t size = negative ? own.prime - digit : digit;
      if (size != 0) {
        result = negative ? sign::negative : sign::positive;
      }

      bool more = false;
      TAUT_UNROLL(residues::slots)
      for (int s = row; s < used_slots; ++s) {
        const int lane = residues::lane_of(s);
        const modulus& m = table[lane];
        const std::uint64_t step = negative ? radix.slot[s] : m.prime - radix.slot[s];
        rest.slot[s] = m.reduce(rest.slot[s] + (step * size));
        radix.slot[s] = m.multiply(radix.slot[s], own.prime);
        more |= lane > k && lane < count && rest.slot[s] != 0;
      }
      if (Group::ballot(more) == 0) {
        return result;
      }
    }
  }
  return result;
}

}  // namespace taut::detail
