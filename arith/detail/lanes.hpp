#pragma once

#include <cstdint>

#include <taut/arith/group.hpp>
#include <taut/core/detail/bits.hpp>

namespace taut::detail {

/// `Count` values spread over a group of threads: an array on the host, a few registers a thread
/// in a warp. Lane i is slot i / Group::size of the thread with rank i % Group::size.
///
/// Every thread of the group must call each member, with the same arguments.
template <class T, int Count, lane_group Group>
struct lanes {
  static_assert(Count > 0 && Count % Group::size == 0, "the threads must hold equal shares");
  static constexpr int slots = Count / Group::size;

  T slot[slots];

  /// The lane that this thread keeps in slot `s`.
  TAUT_INLINE static int lane_of(int s) { return (s * Group::size) + Group::rank(); }

  /// Lanes with the values f(slot).
  template <class F>
  TAUT_INLINE static lanes map(F f) {
    lanes result;
    TAUT_UNROLL(slots)
    for (int s = 0; s < slots; ++s) {
      result.slot[s] = f(s);
    }
    return result;
  }

  /// The value in slot `s` of the thread with rank `from`.
  [[nodiscard]] TAUT_INLINE T broadcast(int s, int from) const {
    static_assert(sizeof(T) == sizeof(std::uint32_t));
    return static_cast<T>(Group::shuffle(static_cast<std::uint32_t>(slot[s]), from));
  }

  /// The ranks of the threads whose slot `s` is not zero, as a mask.
  [[nodiscard]] TAUT_INLINE std::uint32_t nonzero(int s) const {
    return Group::ballot(slot[s] != 0);
  }

  /// Every value moved up by `distance` lanes, 0 <= distance <= Group::size. Zeros come in.
  [[nodiscard]] TAUT_INLINE lanes shift_up(int distance) const {
    const int from = (Group::rank() - distance) & (Group::size - 1);
    const bool wraps = Group::rank() < distance;
    const lanes turned = map([&](int s) { return broadcast(s, from); });
    return map([&](int s) {
      const T below = s == 0 ? T{0} : turned.slot[s - 1];
      return wraps ? below : turned.slot[s];
    });
  }

  /// The value of the highest lane that is not zero, or zero.
  [[nodiscard]] TAUT_INLINE T highest_nonzero() const {
    TAUT_UNROLL(slots)
    for (int s = slots - 1; s >= 0; --s) {
      if (const std::uint32_t ranks = nonzero(s); ranks != 0) {
        return broadcast(s, highest_bit(ranks));
      }
    }
    return 0;
  }
};

/// The fewest lanes of `lane_bits` each that hold a sign and `bits` more, with one bit spare, and
/// that `Group` shares evenly.
template <lane_group Group>
TAUT_HOST_DEVICE constexpr int lanes_for(int bits, int lane_bits) {
  return divide_up(divide_up(bits + 2, lane_bits), Group::size) * Group::size;
}

}  // namespace taut::detail
