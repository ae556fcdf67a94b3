// From one ring to another of the same group, and out to limbs. Signed digits are the go-between.
// Each takes O(lanes) parallel steps, and gives its source modulo what the target holds.
#pragma once

#include <cstdint>

#include <taut/arith/detail/digit_ring.hpp>
#include <taut/arith/detail/limbs.hpp>
#include <taut/arith/detail/residue_ring.hpp>

namespace taut::detail {

template <int Lanes, lane_group Group>
TAUT_INLINE const digit_ring<Lanes, Group>& to_digits(const digit_ring<Lanes, Group>& source) {
  return source;  // NOLINT(bugprone-return-const-ref-from-parameter): callers keep it alive.
}

template <int Lanes, lane_group Group>
TAUT_OUT_OF_LINE auto to_digits(const residue_ring<Lanes, Group>& source) {
  using digits = digit_ring_for<residue_ring<Lanes, Group>::bits, Group>;
  digits sum;
  digits radix{1};
  source.for_each_mixed_radix_digit([&](std::int64_t digit, std::uint32_t prime) {
    sum = sum + radix.times(digit);
    radix = radix.times(prime);
  });
  return sum;
}

template <class Ring, class Source>
TAUT_INLINE Ring convert(const Source& source) {
  const auto& digits = to_digits(source);
  if constexpr (requires { Ring::resized(digits); }) {
    return Ring::resized(digits);
  } else {
    const int count = digits.top_lane() + 1;
    return Ring::from_digits(count, digits.lane_bits,
                             [&](auto visit) { digits.for_each_digit(count, visit); });
  }
}

/// put(i, limb) for the first `count` limbs of `source` in two's complement, in every thread.
template <class Source, class Put>
TAUT_INLINE void for_each_limb(const Source& source, int count, Put put) {
  const auto& digits = to_digits(source);
  int128 pending = 0;
  int filled = 0;
  int next = 0;
  const auto emit = [&] {
    if (next < count) {
      put(next++, static_cast<std::uint64_t>(pending));
    }
    pending >>= limb_bits;
    filled -= limb_bits;
  };
  digits.for_each_digit(digits.top_lane() + 1, [&](std::int64_t digit) {
    pending += digit * (int128{1} << filled);
    filled += digits.lane_bits;
    if (filled >= limb_bits) {
      emit();
    }
  });
  for (int left = count - next; left > 0; --left) {
    emit();
  }
}

}  // namespace taut::detail
