// Integers whose type says how long they may be, so that a formula on them can never overflow and
// each of its steps takes no more limbs than it needs.
#pragma once

#include <taut/arith/detail/limbs.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

/// An integer below 2^Bits in magnitude, in two's complement.
template <int Bits>
struct sized_int {
  static constexpr int count = (Bits / limb_bits) + 1;

  std::uint64_t limbs[count];

  TAUT_INLINE static sized_int of(int128 value)
    requires(count <= 2)
  {
    sized_int integer;
    for (int k = 0; k < count; ++k) {
      integer.limbs[k] = static_cast<std::uint64_t>(value >> (limb_bits * k));
    }
    return integer;
  }

  /// All ones if it is negative, and else zero.
  [[nodiscard]] TAUT_INLINE std::uint64_t fill() const {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(limbs[count - 1]) >> 63);
  }

  [[nodiscard]] TAUT_INLINE std::uint64_t at(int k) const { return k < count ? limbs[k] : fill(); }

  [[nodiscard]] TAUT_INLINE limb_span span() const { return {limbs, count}; }
};

/// a + b + carry, or a - b - carry. The carry, 0 or 1, goes on.
template <bool Subtracts>
TAUT_INLINE std::uint64_t add_limbs(std::uint64_t a, std::uint64_t b, unsigned char& carry) {
#if defined(__x86_64__) && !defined(__CUDACC__)
  // Only these become a chain of instructions with the carry in the flags.
  unsigned long long sum = 0;
  if constexpr (Subtracts) {
#ifdef __clang__
    carry = __builtin_ia32_subborrow_u64(carry, a, b, &sum);
#else
    carry = __builtin_ia32_sbb_u64(carry, a, b, &sum);
#endif
  } else {
    carry = __builtin_ia32_addcarryx_u64(carry, a, b, &sum);
  }
  return sum;
#else
  const uint128 sum = Subtracts ? uint128{a} - b - carry : uint128{a} + b + carry;
  carry = static_cast<unsigned char>(sum >> limb_bits) & 1;
  return static_cast<std::uint64_t>(sum);
#endif
}

/// Adds or subtracts limb(k) at each place k from `first` on, modulo what `sum` holds.
template <bool Subtracts, int Bits, class Limb>
TAUT_ALWAYS_INLINE void accumulate(sized_int<Bits>& sum, int first, Limb limb) {
  unsigned char carry = 0;
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < sum.count; ++k) {
    if (k >= first) {
      sum.limbs[k] = add_limbs<Subtracts>(sum.limbs[k], limb(k - first), carry);
    }
  }
}

template <bool Subtracts, int A, int B>
TAUT_ALWAYS_INLINE auto sum_of(const sized_int<A>& a, const sized_int<B>& b) {
  sized_int<detail::max(A, B) + 1> sum;
  TAUT_UNROLL_EVERYWHERE
  for (int k = 0; k < sum.count; ++k) {
    sum.limbs[k] = a.at(k);
  }
  accumulate<Subtracts>(sum, 0, [&](int k) { return b.at(k); });
  return sum;
}

template <int A, int B>
TAUT_ALWAYS_INLINE auto operator+(const sized_int<A>& a, const sized_int<B>& b) {
  return sum_of<false>(a, b);
}

template <int A, int B>
TAUT_ALWAYS_INLINE auto operator-(const sized_int<A>& a, const sized_int<B>& b) {
  return sum_of<true>(a, b);
}

template <int A, int B>
TAUT_ALWAYS_INLINE sized_int<A + B> operator*(const sized_int<A>& a, const sized_int<B>& b) {
  sized_int<A + B> product{};
  if constexpr (sized_int<A>::count == 1 && sized_int<B>::count == 1) {
    product = product.of(int128{static_cast<std::int64_t>(a.limbs[0])} *
                         static_cast<std::int64_t>(b.limbs[0]));
  } else {
    TAUT_UNROLL_EVERYWHERE
    for (int i = 0; i < a.count; ++i) {
      std::uint64_t carry = 0;
      TAUT_UNROLL_EVERYWHERE
      for (int j = 0; j < b.count; ++j) {
        const uint128 step = (uint128{a.limbs[i]} * b.limbs[j]) + product.limbs[i + j] + carry;
        product.limbs[i + j] = static_cast<std::uint64_t>(step);
        carry = static_cast<std::uint64_t>(step >> limb_bits);
      }
      if (i + b.count < product.count) {
        product.limbs[i + b.count] = carry;
      }
    }
    // Read as unsigned, a negative factor of n limbs was too large by 2^(64 n).
    accumulate<true>(product, a.count, [&](int k) { return b.limbs[k] & a.fill(); });
    accumulate<true>(product, b.count, [&](int k) { return a.limbs[k] & b.fill(); });
  }
  return product;
}

}  // namespace taut::detail
