#pragma once

#include <taut/arith/group.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

/// Whose lanes a board holds. Only `passing` ones are read at once and then forgotten.
enum board_use : std::uint8_t { passing, left_operand, right_operand };

/// `Count` values spread over a group of threads: an array on the host, a few registers a thread
/// on the device. Lane i is slot i / Group::size of the thread with rank i % Group::size. Where
/// that does not come out even, the last slot has spare lanes from `Count` on.
///
/// Every thread of the group must call each member, with the same arguments.
template <class T, int Count, lane_group Group>
struct lanes {
  static_assert(Count > 0);
  using together = Group::collectives;
  static constexpr int slots = divide_up(Count, Group::size);

  T slot[slots];

  /// The lane that this thread keeps in slot `s`.
  TAUT_INLINE static int lane_of(int s) { return (s * Group::size) + Group::rank(); }

  /// f(slot) for each of this thread's slots.
  template <class F>
  TAUT_INLINE static void for_each_slot(F f) {
    TAUT_UNROLL(slots)
    for (int s = 0; s < slots; ++s) {
      f(s);
    }
  }

  /// Lanes with the values f(slot).
  template <class F>
  TAUT_INLINE static lanes map(F f) {
    lanes result;
    for_each_slot([&](int s) { result.slot[s] = f(s); });
    return result;
  }

  /// The largest f(slot) of all lanes, but at least -1.
  template <class F>
  TAUT_INLINE static int highest(F f) {
    int own = -1;
    for_each_slot([&](int s) { own = detail::max<int>(own, f(s)); });
    return together::highest(own);
  }

  /// The value in slot `s` of the thread with rank `from`.
  [[nodiscard]] TAUT_INLINE T broadcast(int s, int from) const {
    const T own[] = {slot[s]};
    return together::template share<passing>(own).read(0, from);
  }

  /// The first `Slots` slots of the lanes on `board`, moved up by `distance` lanes, where
  /// 0 <= distance <= Group::size. Zeros come in, and fill the other slots.
  template <int Slots = slots, class Board>
  TAUT_INLINE static lanes shifted_up(const Board& board, int distance) {
    const bool wraps = Group::rank() < distance;
    const int from = Group::rank() - distance + (wraps ? Group::size : 0);
    T below = 0;
    return map([&](int s) {
      const T turned = s < Slots ? board.read(s, from) : T{0};
      const T value = wraps ? below : turned;
      below = turned;
      return value;
    });
  }

  /// Every value moved up one lane. A zero comes in.
  [[nodiscard]] TAUT_INLINE lanes carried() const {
    return shifted_up(together::template share<passing>(slot), 1);
  }

  /// Lane i takes the value of lane i - distance, or zero if there is none. Slower than `carried`
  /// on the device, since the choice of slots is not known to the compiler.
  [[nodiscard]] TAUT_INLINE lanes moved(int distance) const {
    const int within = ((distance % Group::size) + Group::size) % Group::size;
    const int whole = (distance - within) / Group::size;
    const bool wraps = Group::rank() < within;
    const int from = Group::rank() - within + (wraps ? Group::size : 0);
    const auto board = together::template share<passing>(slot);
    const lanes turned = map([&](int s) { return board.read(s, from); });
    return map([&](int s) {
      const int source = s - whole - (wraps ? 1 : 0);
      return source >= 0 && source < slots ? turned.slot[source] : T{0};
    });
  }

  /// visit(value) for the first `count` lanes in turn, in every thread.
  template <class Visit>
  TAUT_INLINE void for_each_value(int count, Visit visit) const {
    const auto board = together::template share<left_operand>(slot);
    TAUT_NO_UNROLL  // `visit` may be long.
        for (int lane = 0; lane < count; ++lane) {
      visit(board.read(lane / Group::size, lane % Group::size));
    }
  }
};

/// The fewest lanes of `lane_bits` each that hold a sign and `bits` more, with one bit spare.
TAUT_HOST_DEVICE constexpr int lanes_for(int bits, int lane_bits) {
  return divide_up(bits + 2, lane_bits);
}

}  // namespace taut::detail
