#pragma once

#include <cstdint>

#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/mixed_radix.hpp>
#include <taut/arith/detail/moduli.hpp>
#include <taut/arith/group.hpp>
#include <taut/core/sign.hpp>

namespace taut {

/// An integer as its residues modulo the `Lanes` largest primes below 2^31, a lane per prime.
/// +, - and * take one parallel step. For host and device code.
///
/// Arithmetic is exact modulo the primes' product: an expression's sign is right whenever its
/// final value is below 2^bits in magnitude, however large the values on the way. Choose the width
/// from a bound on that value, with multi_modulus_for.
///
/// All threads of the `Group` must run each operation together.
template <int Lanes, lane_group Group = thread_group>
class multi_modulus {
  static_assert(Lanes <= 4096, "the primes' product must stay above 2^(31 Lanes - 1)");

 public:
  static constexpr int bits = (detail::modulus::bits * Lanes) - 2;

  /// value * 2^shift. Requires shift >= 0.
  TAUT_HOST_DEVICE explicit multi_modulus(std::int64_t value = 0, int shift = 0)
      : residues_{residues::map([&](int s) { return modulus_of(s).encode(value, shift); })} {}

  TAUT_HOST_DEVICE friend multi_modulus operator+(const multi_modulus& a, const multi_modulus& b) {
    return combine<&detail::modulus::add>(a, b);
  }

  TAUT_HOST_DEVICE friend multi_modulus operator-(const multi_modulus& a, const multi_modulus& b) {
    return combine<&detail::modulus::subtract>(a, b);
  }

  TAUT_HOST_DEVICE friend multi_modulus operator*(const multi_modulus& a, const multi_modulus& b) {
    return combine<&detail::modulus::multiply>(a, b);
  }

  /// By mixed-radix conversion: one parallel step for each 31 bits of the value.
  [[nodiscard]] TAUT_HOST_DEVICE taut::sign sign() const {
    residues rest = residues_;
    return detail::mixed_radix_sign(rest);
  }

 private:
  using residues = detail::lanes<std::uint32_t, Lanes, Group>;

  TAUT_INLINE explicit multi_modulus(const residues& values) : residues_{values} {}

  TAUT_INLINE static const detail::modulus& modulus_of(int slot) {
    return detail::moduli<Lanes>()[residues::lane_of(slot)];
  }

  template <auto Operation>
  TAUT_INLINE static multi_modulus combine(const multi_modulus& a, const multi_modulus& b) {
    return multi_modulus{residues::map([&](int s) {
      return (modulus_of(s).*Operation)(a.residues_.slot[s], b.residues_.slot[s]);
    })};
  }

  residues residues_;
};

/// The narrowest multi_modulus that holds every value below 2^Bits in magnitude.
template <int Bits, lane_group Group = thread_group>
using multi_modulus_for =
    multi_modulus<detail::lanes_for<Group>(Bits, detail::modulus::bits), Group>;

}  // namespace taut
