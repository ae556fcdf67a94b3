#pragma once

#include <cstdint>

#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/group.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/sign.hpp>

namespace taut {

/// An integer as the sum of d[i] Q^i, with Q = 2^24, |d[i]| < Q and a lane per digit. The form is
/// redundant, so no carry travels further than one lane. For host and device code.
///
/// Arithmetic is exact modulo Q^Lanes: an expression's sign is right whenever its final value is
/// below 2^bits in magnitude, however large the values on the way. Choose the width from a bound
/// on that value, with signed_digit_for.
///
/// All threads of the `Group` must run each operation together.
template <int Lanes, lane_group Group = thread_group>
class signed_digit {
  static_assert(Lanes < (1 << 14), "a column of digit products must fit in 64 bits");

 public:
  static constexpr int digit_bits = 24;
  static constexpr int bits = (digit_bits * Lanes) - 2;

  /// value * 2^shift. Requires shift >= 0.
  TAUT_HOST_DEVICE explicit signed_digit(std::int64_t value = 0, int shift = 0)
      : digits_{digits::map([&](int s) {
          const std::uint64_t size = detail::magnitude(value);
          const int offset = (digit_bits * digits::lane_of(s)) - shift;
          if (offset <= -digit_bits || offset >= 64) {
            return 0;
          }
          const std::uint64_t window = offset < 0 ? size << -offset : size >> offset;
          const auto part = static_cast<std::int32_t>(window & (base - 1));
          return value < 0 ? -part : part;
        })} {
    balance_top();
  }

  /// O(1) parallel steps.
  TAUT_HOST_DEVICE friend signed_digit operator+(const signed_digit& a, const signed_digit& b) {
    return signed_digit{digits::map([&](int s) { return a.digits_.slot[s] + b.digits_.slot[s]; })};
  }

  /// O(1) parallel steps.
  TAUT_HOST_DEVICE friend signed_digit operator-(const signed_digit& a, const signed_digit& b) {
    return signed_digit{digits::map([&](int s) { return a.digits_.slot[s] - b.digits_.slot[s]; })};
  }

  /// One parallel step for each digit of `b` that is not zero. A difference of two doubles has at
  /// most nine of those, however far apart their exponents are, because nothing is borrowed.
  TAUT_HOST_DEVICE friend signed_digit operator*(const signed_digit& a, const signed_digit& b) {
    auto sums = columns::map([](int) { return std::int64_t{0}; });
    TAUT_UNROLL(slots)
    for (int row = 0; row < slots; ++row) {
      for (std::uint32_t ranks = b.digits_.nonzero(row); ranks != 0; ranks &= ranks - 1) {
        const int rank = detail::lowest_bit(ranks);
        const std::int64_t factor = b.digits_.broadcast(row, rank);
        const digits shifted = a.digits_.shift_up(rank);
        TAUT_UNROLL(slots)
        for (int s = row; s < slots; ++s) {
          sums.slot[s] += factor * shifted.slot[s - row];
        }
      }
    }
    return signed_digit{spread(sums)};
  }

  /// The sign of the highest digit that is not zero: the digits below it cannot outweigh it.
  [[nodiscard]] TAUT_HOST_DEVICE taut::sign sign() const {
    return detail::sign_of(digits_.highest_nonzero());
  }

  /// d[lane], for 0 <= lane < Lanes. Equal numbers may have different digits.
  [[nodiscard]] TAUT_HOST_DEVICE std::int32_t digit(int lane) const {
    return digits_.broadcast(lane / Group::size, lane % Group::size);
  }

 private:
  using digits = detail::lanes<std::int32_t, Lanes, Group>;
  using columns = detail::lanes<std::int64_t, Lanes, Group>;
  static constexpr int slots = digits::slots;
  static constexpr std::int32_t base = 1 << digit_bits;

  /// From lane sums of at most 2Q - 2 in magnitude. A sum that reaches Q - 1 passes a carry up and
  /// keeps at most Q - 2, so it has room for the carry from below.
  TAUT_INLINE explicit signed_digit(const digits& sums) {
    const digits carries = digits::map([&](int s) {
      return static_cast<int>(sums.slot[s] >= base - 1) -
             static_cast<int>(sums.slot[s] <= 1 - base);
    });
    const digits incoming = carries.shift_up(1);
    digits_ = digits::map(
        [&](int s) { return sums.slot[s] - (carries.slot[s] * base) + incoming.slot[s]; });
    balance_top();
  }

  /// `value` modulo Q, in [-Q/2, Q/2).
  TAUT_INLINE static std::int32_t balanced(std::int64_t value) {
    return static_cast<std::int32_t>((value + (base / 2)) & (base - 1)) - (base / 2);
  }

  /// Splits each column into three digits, and adds those that land in the same lane.
  TAUT_INLINE static digits spread(columns sums) {
    const auto take_digit = [&](int s) {
      const std::int32_t low = balanced(sums.slot[s]);
      sums.slot[s] = (sums.slot[s] - low) >> digit_bits;
      return low;
    };
    const digits first = digits::map(take_digit);
    const digits second = digits::map(take_digit);
    const digits third = digits::map(take_digit).shift_up(1);
    const digits rest =
        digits::map([&](int s) { return second.slot[s] + third.slot[s]; }).shift_up(1);
    return digits::map([&](int s) { return first.slot[s] + rest.slot[s]; });
  }

  /// What leaves the top lane is a multiple of Q^Lanes. With that lane in [-Q/2, Q/2), the digits
  /// sum to less than (Q/2 + 1) Q^(Lanes-1), so they cannot be a whole Q^Lanes away from a true
  /// value that fits. The two spare bits thus do the work of a guard lane.
  TAUT_INLINE void balance_top() {
    if (Group::rank() == Group::size - 1) {
      digits_.slot[slots - 1] = balanced(digits_.slot[slots - 1]);
    }
  }

  digits digits_;
};

/// The narrowest signed_digit that holds every value below 2^Bits in magnitude.
template <int Bits, lane_group Group = thread_group>
using signed_digit_for =
    signed_digit<detail::lanes_for<Group>(Bits, signed_digit<1>::digit_bits), Group>;

}  // namespace taut
