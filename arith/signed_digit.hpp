#pragma once

#include <cstdint>

#include <taut/arith/basic_number.hpp>
#include <taut/arith/detail/digit_ring.hpp>
#include <taut/arith/group.hpp>

namespace taut {

/// An integer as the sum of d[i] Q^i, with Q = 2^24, |d[i]| < Q and a lane per digit. The form is
/// redundant, so + and - carry no further than one lane, and a sign is one reduction. A product
/// takes a parallel step for each digit.
///
/// It holds what is below 2^(24 Lanes - 5) in magnitude. basic_number has the rest of its
/// interface.
template <int Lanes, lane_group Group = thread_group>
class signed_digit
    : public basic_number<signed_digit<Lanes, Group>, detail::digit_ring<Lanes, Group>> {
  using base = basic_number<signed_digit, detail::digit_ring<Lanes, Group>>;

 public:
  using stored = signed_digit<Lanes>;
  static constexpr int digit_bits = detail::digit_ring<Lanes, Group>::lane_bits;

  using base::base;

  /// d[lane], or 0 outside the lanes. Equal numbers may have different digits.
  [[nodiscard]] TAUT_INLINE std::int32_t digit(int lane) const {
    return lane < 0 || lane >= Lanes ? 0 : this->sound().value.digit(lane);
  }

  /// Partial normalisation: the same value, with no leading 1 or -1 that the next digit opposes. In
  /// base 10, the digits 1, -9, -9, 0 become 0, 0, 1, 0.
  [[nodiscard]] TAUT_INLINE signed_digit normalised() const {
    return base::make({this->state_.value.normalised(), this->state_.bound});
  }

  /// a / 2^count, rounded down as a built-in shift is. See << for a negative count.
  TAUT_INLINE friend signed_digit operator>>(const signed_digit& a, int count) {
    return a.shifted_right(count);
  }
  TAUT_INLINE friend signed_digit& operator>>=(signed_digit& a, int count) {
    return a = a >> count;
  }

 private:
  /// Rounding down takes a negative value as far as -2^(bound - count).
  [[nodiscard]] TAUT_INLINE signed_digit shifted_right(int count) const {
    const int used = detail::min(base::shift_count(count), digit_bits * Lanes);
    const int bound = this->state_.bound;
    const int lower = detail::min(detail::max(bound - used, 0) + 1, bound);
    return base::make({this->state_.value.shifted_right(used), this->overflowed() ? bound : lower});
  }
};

/// The narrowest signed_digit that holds every value below 2^Bits in magnitude.
template <int Bits, lane_group Group = thread_group>
using signed_digit_for =
    signed_digit<detail::digit_ring_for<Bits + detail::guard_bits>::lane_count, Group>;

}  // namespace taut
