// The moduli of the multi-modulus numbers, computed by the compiler.
#pragma once

#include <cstdint>
#include <utility>

#include <taut/arith/detail/modulus.hpp>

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

/// The constants of primes[lane].
template <int Count>
TAUT_HOST_DEVICE constexpr modulus make_modulus(const std::uint32_t (&primes)[Count], int lane) {
  const std::uint64_t m = primes[lane];
  auto inverse = static_cast<std::uint32_t>(m);
  for (int step = 0; step < 4; ++step) {  // Newton's iteration doubles the correct low bits.
    inverse *= 2 - (static_cast<std::uint32_t>(m) * inverse);
  }
  const std::uint64_t r = (std::uint64_t{1} << 32) % m;
  std::uint64_t radix = 1;
  for (int below = 0; below < lane; ++below) {
    radix = radix * primes[below] % m;
  }
  const std::uint64_t radix_inverse = power_modulo(radix, m - 2, m) * power_modulo(r, lane, m) % m;
  return {.prime = primes[lane],
          .negative_inverse = 0 - inverse,
          .r_squared = static_cast<std::uint32_t>(r * r % m),
          .radix_inverse = static_cast<std::uint32_t>(radix_inverse)};
}

template <int... Lane>
TAUT_INLINE const modulus* moduli_of(std::integer_sequence<int, Lane...> /*lanes*/) {
  constexpr std::uint32_t primes[] = {nth_prime<Lane>::value...};
  static constexpr modulus table[] = {make_modulus(primes, Lane)...};
  return table;
}

/// The first `Count` moduli, in host or device memory as the caller needs.
template <int Count>
TAUT_INLINE const modulus* moduli() {
  return moduli_of(std::make_integer_sequence<int, Count>{});
}

}  // namespace taut::detail
