#pragma once

#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/limbs.hpp>
#include <taut/arith/detail/ring_extent.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

/// An integer modulo Q^Lanes, as the sum of d[i] Q^i with Q = 2^24, |d[i]| < Q and a lane per
/// digit. The form is redundant, so no carry travels further than one lane.
///
/// It stands for the right integer whenever that is below 2^bits in magnitude, however large the
/// values on the way were.
template <int Lanes, lane_group Group = thread_group>
class digit_ring {
  static_assert(Lanes < (1 << 14), "a column of digit products must fit in 64 bits");

 public:
  using group = Group;
  using word = std::int32_t;
  static constexpr int lane_count = Lanes;
  static constexpr int lane_bits = 24;
  static constexpr int bits = (lane_bits * Lanes) - 2;

  TAUT_INLINE static ring_extent whole() { return {.lanes = Lanes, .terms = nullptr}; }

  /// value * 2^shift. Requires shift >= 0.
  TAUT_INLINE explicit digit_ring(std::int64_t value = 0, int shift = 0)
      : digits_{digits::map([&](int s) {
          const std::uint64_t size = magnitude(value);
          const int offset = (lane_bits * digits::lane_of(s)) - shift;
          if (offset <= -lane_bits || offset >= 64) {
            return 0;
          }
          const std::uint64_t window = offset < 0 ? size << -offset : size >> offset;
          const auto part = static_cast<word>(window & (base - 1));
          return value < 0 ? -part : part;
        })} {
    wrap();
  }

  TAUT_INLINE static digit_ring from_limbs(limb_span source) {
    return digit_ring{digits::map([&](int s) {
      return static_cast<word>(source.signed_digit<lane_bits>(digits::lane_of(s)));
    })};
  }

  /// From the digits of a ring of `count` lanes, in memory.
  TAUT_INLINE static digit_ring load(const word* words, int count) {
    digit_ring loaded;
    loaded.digits_ = digits::map(
        [&](int s) { return digits::lane_of(s) < count ? words[digits::lane_of(s)] : 0; });
    return loaded;
  }

  /// As the digits of a ring of `count` lanes, at most `Lanes`.
  TAUT_INLINE void store(word* words, int count) const {
    digits::for_each_slot([&](int s) {
      if (const int lane = digits::lane_of(s); lane < count) {
        words[lane] = lane == count - 1 ? balanced(digits_.slot[s]) : digits_.slot[s];
      }
    });
  }

  /// From a ring of another width in the same group.
  template <int Other>
  TAUT_INLINE static digit_ring resized(const digit_ring<Other, Group>& other) {
    digit_ring copy;
    copy.digits_ = digits::map([&](int s) { return s < other.slots ? other.digits_.slot[s] : 0; });
    copy.wrap();
    return copy;
  }

  TAUT_INLINE friend digit_ring operator+(const digit_ring& a, const digit_ring& b) {
    return digit_ring{digits::map([&](int s) { return a.digits_.slot[s] + b.digits_.slot[s]; })};
  }

  TAUT_INLINE friend digit_ring operator-(const digit_ring& a, const digit_ring& b) {
    return digit_ring{digits::map([&](int s) { return a.digits_.slot[s] - b.digits_.slot[s]; })};
  }

  TAUT_INLINE friend digit_ring operator-(digit_ring a) {
    digits::for_each_slot([&](int s) { a.digits_.slot[s] = -a.digits_.slot[s]; });
    a.wrap();
    return a;
  }

  /// Shift and add: a step for each digit of `b` that is not zero, with the partial products summed
  /// in 64 bits and carried once. A difference of two doubles has at most nine such digits, however
  /// far apart their exponents are, because nothing is borrowed.
  TAUT_HOST_DEVICE friend digit_ring operator*(const digit_ring& a, const digit_ring& b) {
    // Factors of a product that fits seldom fill more than half of the lanes.
    constexpr int half = (slots / 2) + 1;
    if constexpr (half + 1 < slots) {
      if (a.top_lane() < half * Group::size) {
        return digit_ring{spread(product_columns<half>(a, b))};
      }
    }
    return digit_ring{spread(product_columns<slots>(a, b))};
  }

  /// Requires |factor| <= 2^32.
  [[nodiscard]] TAUT_INLINE digit_ring times(std::int64_t factor) const {
    return digit_ring{spread(columns::map([&](int s) { return factor * digits_.slot[s]; }))};
  }

  /// Times 2^count. Requires count >= 0.
  [[nodiscard]] TAUT_INLINE digit_ring shifted_left(int count) const {
    return digit_ring{digits_.moved(count / lane_bits)}.times(1 << (count % lane_bits));
  }

  /// Divided by 2^count and rounded down. Requires count >= 0.
  [[nodiscard]] TAUT_INLINE digit_ring shifted_right(int count) const {
    const int lost = count / lane_bits;
    const int within = count % lane_bits;
    const digits kept = digits_.moved(-lost);
    const digits above = kept.moved(-1);
    const word mask = (1 << within) - 1;
    // The shifts of the digits round down, and lose only the low bits of the lowest one. If those
    // are zero, lower digits that sum to less than zero take one more away.
    const bool borrows = sign_below(lost) == taut::sign::negative;
    return digit_ring{digits::map([&](int s) {
      const bool lowered = digits::lane_of(s) == 0 && borrows && (kept.slot[s] & mask) == 0;
      return (kept.slot[s] >> within) + ((above.slot[s] & mask) << (lane_bits - within)) -
             (lowered ? 1 : 0);
    })};
  }

  /// The same value with no leading 1 or -1 that the next digit opposes: in base 10, the digits
  /// 1, -9, -9, 0 become 0, 0, 1, 0. Then the leading digit shows the value's size.
  [[nodiscard]] TAUT_INLINE digit_ring normalised() const {
    const int leading = digits::highest([&](int s) {
      const word d = digits_.slot[s];
      return d == 0 ? -1 : (4 * digits::lane_of(s)) + (d == 1 ? 2 : 0) + (d == -1 ? 1 : 0);
    });
    if (leading < 0 || leading % 4 == 0) {
      return *this;
    }
    // The unit moves down through digits of 1 - Q, to the first other one or to just above it.
    const word unit = leading % 4 == 2 ? 1 : -1;
    const int stop = digits::highest([&](int s) {
      const word d = unit * digits_.slot[s];
      const int lane = digits::lane_of(s);
      return lane >= leading / 4 || d == 1 - base ? -1 : (2 * lane) + (d < 0 ? 0 : 1);
    });
    const int top = (stop + 1) / 2;
    digit_ring folded = *this;
    digits::for_each_slot([&](int s) {
      word& d = folded.digits_.slot[s];
      if (digits::lane_of(s) > top) {
        d = 0;
      } else if (digits::lane_of(s) == top && top != leading / 4) {
        d += unit * base;
      }
    });
    return folded;
  }

  /// The sign of the highest digit that is not zero: the digits below it cannot outweigh it.
  [[nodiscard]] TAUT_INLINE taut::sign sign(ring_extent /*used*/ = {}, int /*bound*/ = bits) const {
    return sign_below(Lanes);
  }

  [[nodiscard]] TAUT_INLINE bool is_zero(ring_extent /*used*/ = {}) const { return top_lane() < 0; }

  /// The bits of the value's magnitude, or one more; 0 for zero.
  [[nodiscard]] TAUT_INLINE int width(ring_extent /*used*/ = {}, int /*bound*/ = bits) const {
    const digits tight = normalised().digits_;
    return 1 + digits::highest([&](int s) {
             const int own = bit_width(magnitude(tight.slot[s]));
             return own == 0 ? -1 : (lane_bits * digits::lane_of(s)) + own - 1;
           });
  }

  /// The highest lane whose digit is not zero, or -1.
  [[nodiscard]] TAUT_INLINE int top_lane() const {
    return digits::highest([&](int s) { return digits_.slot[s] != 0 ? digits::lane_of(s) : -1; });
  }

  /// d[lane], for 0 <= lane < Lanes. Equal numbers may have different digits.
  [[nodiscard]] TAUT_INLINE word digit(int lane) const {
    return digits_.broadcast(lane / Group::size, lane % Group::size);
  }

  /// visit(d[lane]) for the first `count` lanes in turn, in every thread.
  template <class Visit>
  TAUT_INLINE void for_each_digit(int count, Visit visit) const {
    digits_.for_each_value(count, visit);
  }

 private:
  template <int, lane_group>
  friend class digit_ring;

  using together = Group::collectives;
  using digits = lanes<word, Lanes, Group>;
  using columns = lanes<std::int64_t, Lanes, Group>;
  static constexpr int slots = digits::slots;
  static constexpr word base = 1 << lane_bits;

  /// From lane sums of at most 2Q - 2 in magnitude. A sum that reaches Q - 1 passes a carry up and
  /// keeps at most Q - 2, so it has room for the carry from below.
  TAUT_INLINE explicit digit_ring(const digits& sums) {
    const digits carries = digits::map([&](int s) {
      return static_cast<int>(sums.slot[s] >= base - 1) -
             static_cast<int>(sums.slot[s] <= 1 - base);
    });
    const digits incoming = carries.carried();
    digits_ = digits::map(
        [&](int s) { return sums.slot[s] - (carries.slot[s] * base) + incoming.slot[s]; });
    wrap();
  }

  /// The columns of a * b, for an `a` that is zero beyond its first `Slots` slots.
  template <int Slots>
  TAUT_INLINE static columns product_columns(const digit_ring& a, const digit_ring& b) {
    constexpr int reach = Group::size == 1 ? Slots : Slots + 1;
    auto sums = columns::map([](int) { return std::int64_t{0}; });
    bool has_digit = false;
    digits::for_each_slot([&](int s) { has_digit |= b.digits_.slot[s] != 0; });
    const int rows = slots == 1 ? 1 : (b.top_lane() / Group::size) + 1;
    const auto left = together::template share<left_operand>(a.digits_.slot);
    const auto right = together::template share<right_operand>(b.digits_.slot);
    together::for_each_rank(has_digit, [&](int rank) {
      const digits shifted = digits::template shifted_up<Slots>(left, rank);
      TAUT_UNROLL(slots)
      for (int row = 0; row < slots; ++row) {
        const word factor = row < rows ? right.read(row, rank) : 0;
        if (factor != 0) {
          TAUT_UNROLL(slots)
          for (int s = row; s < detail::min(row + reach, int{slots}); ++s) {
            sums.slot[s] += std::int64_t{factor} * shifted.slot[s - row];
          }
        }
      }
    });
    return sums;
  }

  /// `value` modulo Q, in [-Q/2, Q/2).
  TAUT_INLINE static word balanced(std::int64_t value) {
    return static_cast<word>((value + (base / 2)) & (base - 1)) - (base / 2);
  }

  /// Splits each column into three digits, and adds those that land in the same lane.
  TAUT_INLINE static digits spread(columns sums) {
    const auto take_digit = [&](int s) {
      const word low = balanced(sums.slot[s]);
      sums.slot[s] = (sums.slot[s] - low) >> lane_bits;
      return low;
    };
    const digits first = digits::map(take_digit);
    const digits second = digits::map(take_digit);
    const digits third = digits::map(take_digit).carried();
    const digits rest =
        digits::map([&](int s) { return second.slot[s] + third.slot[s]; }).carried();
    return digits::map([&](int s) { return first.slot[s] + rest.slot[s]; });
  }

  /// The sign of the sum over the lanes below `end`.
  [[nodiscard]] TAUT_INLINE taut::sign sign_below(int end) const {
    const int leading = digits::highest([&](int s) {
      const word d = digits_.slot[s];
      return d == 0 || digits::lane_of(s) >= end ? -1 : (2 * digits::lane_of(s)) + (d > 0 ? 1 : 0);
    });
    return leading < 0 ? taut::sign::zero : static_cast<taut::sign>((2 * (leading % 2)) - 1);
  }

  /// What leaves the top lane is a multiple of Q^Lanes. With that lane in [-Q/2, Q/2), the digits
  /// sum to less than (Q/2 + 1) Q^(Lanes-1), so they cannot be a whole Q^Lanes away from a true
  /// value that fits. The two spare bits thus do the work of a guard lane.
  TAUT_INLINE void wrap() {
    word& last = digits_.slot[slots - 1];
    if (const int lane = digits::lane_of(slots - 1); lane >= Lanes - 1) {
      last = lane == Lanes - 1 ? balanced(last) : 0;
    }
  }

  digits digits_;
};

/// The narrowest digit_ring for values below 2^Bits in magnitude.
template <int Bits, lane_group Group = thread_group>
using digit_ring_for = digit_ring<lanes_for(Bits, digit_ring<1>::lane_bits), Group>;

}  // namespace taut::detail
