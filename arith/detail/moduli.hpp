// The moduli of the multi-modulus numbers, computed by the compiler.
#pragma once

#include <taut/arith/detail/modulus.hpp>
#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

TAUT_HOST_DEVICE constexpr std::uint64_t power_modulo(std::uint64_t base, std::uint64_t exponent,
                                                      std::uint64_t m) {
  std::uint64_t result = 1;
  for (; exponent != 0; exponent /= 2) {
    result = exponent % 2 == 1 ? result * base % m : result;
    base = base * base % m;
  }
  return result;
}

/// Whether the odd number n passes the Miller-Rabin test to `base`.
TAUT_HOST_DEVICE constexpr bool is_strong_probable_prime(std::uint64_t n, std::uint64_t base) {
  std::uint64_t exponent = n - 1;
  while (exponent % 2 == 0) {
    exponent /= 2;
  }
  std::uint64_t x = power_modulo(base, exponent, n);
  if (x == 1) {
    return true;
  }
  for (; x != n - 1 && 2 * exponent < n - 1; exponent *= 2) {
    x = x * x % n;
  }
  return x == n - 1;
}

/// For odd n > 61. No composite below 2^32 passes the test to all of the bases 2, 7 and 61.
TAUT_HOST_DEVICE constexpr bool is_prime(std::uint32_t n) {
  for (std::uint32_t divisor = 3; divisor < 32; divisor += 2) {
    if (n % divisor == 0) {
      return false;
    }
  }
  return is_strong_probable_prime(n, 2) && is_strong_probable_prime(n, 7) &&
         is_strong_probable_prime(n, 61);
}

/// The primes below 2^31, largest first. Each is a constant of its own, so that no single
/// evaluation meets a compiler's limit on steps and all widths share the work.
template <int Index>
struct nth_prime {
  static constexpr std::uint32_t value = [] {
    std::uint32_t candidate = nth_prime<Index - 1>::value - 2;
    while (!is_prime(candidate)) {
      candidate -= 2;
    }
    return candidate;
  }();
};

template <>
struct nth_prime<0> {
  static constexpr std::uint32_t value = (1U << modulus::bits) - 1;
};

/// With more, the errors that fractions.hpp allows for would be too small.
constexpr int most_moduli = 1024;

template <int Count>
struct prime_list {
  std::uint32_t at[Count];
};

template <int Count>
constexpr auto primes = []<int... Index>(std::integer_sequence<int, Index...>) {
  return prime_list<Count>{{nth_prime<Index>::value...}};
}(std::make_integer_sequence<int, Count>{});

/// The product of the primes before `end`, but for that of `lane`, modulo that one.
template <int Count>
constexpr std::uint64_t product_of_primes(int end, int lane) {
  const std::uint32_t* const list = primes<Count>.at;
  const std::uint64_t m = list[lane];
  std::uint64_t product = 1;
  for (int other = 0; other < end; ++other) {
    product = other == lane ? product : product * list[other] % m;
  }
  return product;
}

/// -1/m modulo 2^64, for odd m.
constexpr std::uint64_t negative_inverse_of(std::uint64_t m) {
  std::uint64_t inverse = m;
  for (int step = 0; step < 5; ++step) {  // Newton's iteration doubles the correct low bits.
    inverse *= 2 - (m * inverse);
  }
  return 0 - inverse;
}

template <int Count, int Lane>
struct nth_modulus {
  static constexpr std::uint32_t prime = nth_prime<Lane>::value;
  static constexpr modulus value{
      .prime = prime,
      .negative_inverse = static_cast<std::uint32_t>(negative_inverse_of(prime)),
      .r_squared = static_cast<std::uint32_t>(power_modulo(2, 64, prime))};
};

/// The values of Entry<Count, Lane>, in host or device memory as the caller needs.
template <template <int, int> class Entry, int Count, int... Lane>
TAUT_INLINE const auto* table_of(std::integer_sequence<int, Lane...> /*lanes*/) {
  static constexpr decltype(Entry<Count, 0>::value) table[] = {Entry<Count, Lane>::value...};
  return static_cast<const decltype(Entry<Count, 0>::value)*>(table);
}

/// The modulus of a lane among `Count`. Spare lanes beyond those share the last one.
template <int Count>
TAUT_INLINE const modulus& modulus_at(int lane) {
  const modulus* const table =
      table_of<nth_modulus, Count>(std::make_integer_sequence<int, Count>{});
  return table[detail::min(lane, Count - 1)];
}

}  // namespace taut::detail
