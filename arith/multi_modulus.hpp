#pragma once

#include <taut/arith/basic_number.hpp>
#include <taut/arith/detail/residue_ring.hpp>
#include <taut/arith/group.hpp>

namespace taut {

/// An integer as its residues modulo the `Lanes` largest primes below 2^31, a lane per prime and at
/// most 1,024 of them. +, - and * take one parallel step, and == one reduction. A sign or an order
/// takes one reduction, and one more for each 50 bits that cancelled on the way to it.
///
/// It holds what is below 2^(31 Lanes - 5) in magnitude. basic_number has the rest of its
/// interface.
template <int Lanes, lane_group Group = thread_group>
class multi_modulus
    : public basic_number<multi_modulus<Lanes, Group>, detail::residue_ring<Lanes, Group>> {
  using base = basic_number<multi_modulus, detail::residue_ring<Lanes, Group>>;

 public:
  using stored = multi_modulus<Lanes>;

  using base::base;

  /// The same as sign(), by mixed-radix conversion: a parallel step for each 31 bits of the value.
  /// That is sooner only for a value far smaller than those that it came from.
  [[nodiscard]] TAUT_INLINE taut::sign mixed_radix_sign() const {
    return this->sound().value.mixed_radix_sign();
  }

  /// The sign of this minus `other`, in the same way.
  [[nodiscard]] TAUT_INLINE taut::sign mixed_radix_compare(const multi_modulus& other) const {
    return (this->sound().value - other.sound().value).mixed_radix_sign();
  }
};

/// The narrowest multi_modulus that holds every value below 2^Bits in magnitude.
template <int Bits, lane_group Group = thread_group>
using multi_modulus_for =
    multi_modulus<detail::lanes_for(Bits + detail::guard_bits, detail::modulus::bits), Group>;

}  // namespace taut
