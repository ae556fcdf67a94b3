// What signed_digit and multi_modulus have in common.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <taut/arith/detail/checked.hpp>
#include <taut/arith/detail/conversions.hpp>
#include <taut/arith/detail/failure.hpp>
#include <taut/arith/wide_int.hpp>

namespace taut {

/// An integer below 2^bits in magnitude, for host and device code. `Num` is the class that users
/// name. All threads of its group must run each operation together, with the same arguments.
///
/// Nothing wraps. A value or result that does not fit makes a number that has overflowed(), as does
/// all that is computed from it. To ask such a number for its sign, order or value is an error:
/// overflow_error on the host, and a failed assertion in a kernel. So kernels should look first.
template <class Num, class Ring>
class basic_number {
 public:
  using group = Ring::group;
  static constexpr int lanes = Ring::lane_count;
  static constexpr int bits = detail::checked_bits<Ring>(lanes);

  /// Zero, as is a number whose bytes are all zero.
  basic_number() = default;  // NOLINT(bugprone-crtp-constructor-accessibility): Num inherits them.

  template <detail::builtin_integer T>
  TAUT_INLINE basic_number(T value) {
    if constexpr (sizeof(T) < 8 || (sizeof(T) == 8 && detail::has_sign<T>)) {
      const int width = detail::bit_width(detail::magnitude(value));
      state_ = {Ring{std::int64_t{value}}, width <= bits ? width : detail::no_bound};
    } else {
      *this = basic_number{wide_int<192>{value}};
    }
  }

  template <int Bits>
  TAUT_INLINE explicit basic_number(const wide_int<Bits>& value)
      : state_{detail::checked_from_limbs<Ring>({value.limbs, value.limb_count})} {}

  /// From either system at any width, in the same group.
  template <class Other, class OtherRing>
    requires std::same_as<typename OtherRing::group, group>
  TAUT_INLINE explicit basic_number(const basic_number<Other, OtherRing>& other) {
    const auto& source = other.state_;
    const int bound = source.bound <= bits ? source.bound : tight_bound(source, OtherRing::whole());
    state_ = admit(detail::convert<Ring>(source.value), bound, Ring::whole());
  }

  /// From `count` limbs in two's complement, lowest first. No limbs make zero.
  [[nodiscard]] TAUT_INLINE static Num from_limbs(const std::uint64_t* limbs, int count) {
    return count <= 0 ? Num{} : make(detail::checked_from_limbs<Ring>({limbs, count}));
  }

  /// Spreads the same number of thread_group, which is the form to keep in memory, over the group.
  template <std::same_as<Num> Self = Num>
  [[nodiscard]] TAUT_INLINE static Num load(const Self::stored& source) {
    return make(state::load(reinterpret_cast<const Ring::word*>(&source), lanes));
  }

  /// The reverse. Every thread must name the same `target`, and writes its own lanes of it.
  template <std::same_as<Num> Self = Num>
  TAUT_INLINE void store(Self::stored& target) const {
    state_.store(reinterpret_cast<Ring::word*>(&target), lanes);
  }

  [[nodiscard]] TAUT_INLINE bool overflowed() const { return state_.overflowed(); }

  /// Whether T, a built-in integer or a wide_int, holds the value. False after an overflow.
  template <detail::plain_integer T>
  [[nodiscard]] TAUT_INLINE bool fits() const {
    if constexpr (detail::is_wide_int<T>) {
      return checked_fits(state_, 8 * sizeof(T), true);
    } else {
      return checked_fits(state_, 8 * sizeof(T), detail::has_sign<T>);
    }
  }

  /// The value as a T. It is an error, as above, unless fits<T>().
  template <detail::plain_integer T>
  [[nodiscard]] TAUT_INLINE T to() const {
    if (!fits<T>()) {
      detail::fail<overflow_error>("the number has overflowed, or does not fit the type asked for");
    }
    std::conditional_t<detail::is_wide_int<T>, T, wide_int<128>> wide{};
    detail::for_each_limb(state_.value, wide.limb_count,
                          [&](int i, std::uint64_t limb) { wide.limbs[i] = limb; });
    if constexpr (detail::is_wide_int<T>) {
      return wide;
    } else {
      return static_cast<T>((detail::uint128{wide.limbs[1]} << 64) | wide.limbs[0]);
    }
  }

  /// Writes `count` limbs in two's complement, lowest first; or nothing, returning false, if they
  /// do not hold the value. Every thread must name the same `limbs`.
  [[nodiscard]] TAUT_INLINE bool to_limbs(std::uint64_t* limbs, int count) const {
    const int room = detail::limb_bits * detail::min(count, int{lanes});
    if (count <= 0 || !checked_fits(state_, room, true)) {
      return false;
    }
    detail::for_each_limb(state_.value, count, [&](int i, std::uint64_t limb) {
      if (i % group::size == group::rank()) {
        limbs[i] = limb;
      }
    });
    group::collectives::sync();
    return true;
  }

  [[nodiscard]] TAUT_INLINE taut::sign sign() const {
    return sound().value.sign(Ring::whole(), state_.bound);
  }

  TAUT_INLINE friend Num operator+(const Num& a, const Num& b) {
    return make(checked_add(a.state_, b.state_, Ring::whole()));
  }
  TAUT_INLINE friend Num operator-(const Num& a, const Num& b) {
    return make(checked_subtract(a.state_, b.state_, Ring::whole()));
  }
  TAUT_INLINE friend Num operator*(const Num& a, const Num& b) {
    return make(checked_multiply(a.state_, b.state_, Ring::whole()));
  }
  TAUT_INLINE friend Num operator-(const Num& a) { return make({-a.state_.value, a.state_.bound}); }

  /// a * 2^count. A negative count is an error, as above, but of type invalid_input.
  TAUT_INLINE friend Num operator<<(const Num& a, int count) {
    return make(checked_shift_left(a.state_, shift_count(count), Ring::whole()));
  }

  TAUT_INLINE friend Num& operator+=(Num& a, const Num& b) { return a = a + b; }
  TAUT_INLINE friend Num& operator-=(Num& a, const Num& b) { return a = a - b; }
  TAUT_INLINE friend Num& operator*=(Num& a, const Num& b) { return a = a * b; }
  TAUT_INLINE friend Num& operator<<=(Num& a, int count) { return a = a << count; }

  /// By value, whatever the form: one reduction.
  TAUT_INLINE friend bool operator==(const Num& a, const Num& b) {
    return (a.sound().value - b.sound().value).is_zero();
  }

  /// nvcc lets a kernel look at the result only with --expt-relaxed-constexpr. The four operators
  /// below need no flag.
  TAUT_INLINE friend std::strong_ordering operator<=>(const Num& a, const Num& b) {
    return order(a, b) <=> 0;
  }
  TAUT_INLINE friend bool operator<(const Num& a, const Num& b) { return order(a, b) < 0; }
  TAUT_INLINE friend bool operator>(const Num& a, const Num& b) { return order(a, b) > 0; }
  TAUT_INLINE friend bool operator<=(const Num& a, const Num& b) { return order(a, b) <= 0; }
  TAUT_INLINE friend bool operator>=(const Num& a, const Num& b) { return order(a, b) >= 0; }

 private:
  template <class, class>
  friend class basic_number;
  friend Num;

  using state = detail::checked<Ring>;

  TAUT_INLINE static Num make(const state& from) {
    Num number;
    number.state_ = from;
    return number;
  }

  [[nodiscard]] TAUT_INLINE const state& sound() const {
    if (overflowed()) {
      detail::fail<overflow_error>("the number has overflowed, so it has no sign, order or value");
    }
    return state_;
  }

  TAUT_INLINE static int order(const Num& a, const Num& b) {
    return static_cast<int>(checked_compare(a.sound(), b.sound(), Ring::whole()));
  }

  TAUT_INLINE static int shift_count(int count) {
    if (count < 0) {
      detail::fail<invalid_input>("a number cannot be shifted by a negative count");
    }
    return count;
  }

  state state_;
};

namespace detail {

template <class Num, class Ring>
Ring ring_of(const basic_number<Num, Ring>& number);

template <class Num>
using ring_t = decltype(ring_of(std::declval<Num>()));

/// A signed_digit or multi_modulus in one thread.
template <class Num>
concept stored_number = std::same_as<typename ring_t<Num>::group, thread_group>;

}  // namespace detail
}  // namespace taut
