#pragma once

#include <cstdint>

#include <taut/arith/detail/fractions.hpp>
#include <taut/arith/detail/lanes.hpp>
#include <taut/arith/detail/limbs.hpp>
#include <taut/arith/detail/mixed_radix.hpp>
#include <taut/arith/detail/moduli.hpp>
#include <taut/arith/detail/ring_extent.hpp>
#include <taut/core/sign.hpp>

namespace taut::detail {

/// An integer as its residues modulo the `Lanes` largest primes below 2^31, a lane per prime.
///
/// It stands for the right integer whenever that is below 2^bits in magnitude, however large the
/// values on the way were.
template <int Lanes, lane_group Group = thread_group>
class residue_ring {
  static_assert(Lanes <= most_moduli, "multi-modulus numbers have at most 1,024 lanes");

 public:
  using group = Group;
  using word = std::uint32_t;
  static constexpr int lane_count = Lanes;
  static constexpr int lane_bits = modulus::bits;
  static constexpr int bits = (lane_bits * Lanes) - 2;

  TAUT_INLINE static ring_extent whole() {
    return {.lanes = Lanes, .terms = fraction_terms<Lanes>()};
  }

  TAUT_INLINE residue_ring() : residues_{} {}

  /// value * 2^shift. Requires shift >= 0.
  TAUT_INLINE explicit residue_ring(std::int64_t value, int shift = 0)
      : residues_{residues::map([&](int s) { return modulus_of(s).encode(value, shift); })} {}

  /// From `count` digits of `digit_bits` <= 32 each, which for_each_digit(visit) gives lowest
  /// first. They may be negative, down to -2^31.
  template <class ForEachDigit>
  TAUT_INLINE static residue_ring from_digits(int count, int digit_bits,
                                              ForEachDigit for_each_digit) {
    residues sums{};  // Divided by the base after each digit.
    for_each_digit([&](std::int64_t digit) {
      residues::for_each_slot([&](int s) {
        const modulus& m = modulus_of(s);
        const auto sum =
            static_cast<std::uint64_t>(sums.slot[s] + digit + (std::int64_t{2} * m.prime));
        sums.slot[s] = m.reduce(sum << (32 - digit_bits));
      });
    });
    return residue_ring{sums}.shifted_left((count * digit_bits) + 32);
  }

  TAUT_INLINE static residue_ring from_limbs(limb_span source) {
    return from_digits(2 * source.count, 32, [&](auto visit) {
      TAUT_NO_UNROLL
      for (int i = 0; i < source.count; ++i) {
        const std::uint64_t limb = source.limbs[i];
        visit(static_cast<std::uint32_t>(limb));
        visit(i + 1 == source.count ? static_cast<std::int64_t>(limb) >> 32
                                    : static_cast<std::int64_t>(limb >> 32));
      }
    });
  }

  /// From the residues of a ring of `count` lanes, in memory. The other lanes mean nothing.
  TAUT_INLINE static residue_ring load(const word* words, int count) {
    return residue_ring{residues::map(
        [&](int s) { return residues::lane_of(s) < count ? words[residues::lane_of(s)] : 0; })};
  }

  /// As the residues of a ring of `count` lanes, at most `Lanes`.
  // NOLINTNEXTLINE(readability-non-const-parameter): the lambda writes through it.
  TAUT_INLINE void store(word* words, int count) const {
    residues::for_each_slot([&](int s) {
      if (residues::lane_of(s) < count) {
        words[residues::lane_of(s)] = residues_.slot[s];
      }
    });
  }

  TAUT_INLINE friend residue_ring operator+(const residue_ring& a, const residue_ring& b) {
    return combine<&modulus::add>(a, b);
  }

  TAUT_INLINE friend residue_ring operator-(const residue_ring& a, const residue_ring& b) {
    return combine<&modulus::subtract>(a, b);
  }

  TAUT_INLINE friend residue_ring operator-(const residue_ring& a) { return residue_ring{} - a; }

  TAUT_INLINE friend residue_ring operator*(const residue_ring& a, const residue_ring& b) {
    return combine<&modulus::multiply>(a, b);
  }

  /// Times 2^count. Requires count >= 0.
  [[nodiscard]] TAUT_INLINE residue_ring shifted_left(int count) const {
    return residue_ring{
        residues::map([&](int s) { return modulus_of(s).shifted(residues_.slot[s], count); })};
  }

  /// Requires the value to be below 2^bound in magnitude. The nearer that is, the sooner it ends.
  [[nodiscard]] TAUT_INLINE taut::sign sign(ring_extent used = whole(), int bound = bits) const {
    return is_zero(used) ? taut::sign::zero : sum_fractions(residues_, used, bound).direction;
  }

  [[nodiscard]] TAUT_INLINE bool is_zero(ring_extent used = {.lanes = Lanes,
                                                             .terms = nullptr}) const {
    bool any = false;
    residues::for_each_slot(
        [&](int s) { any |= residues::lane_of(s) < used.lanes && residues_.slot[s] != 0; });
    return !Group::collectives::any(any);
  }

  /// The bits of the value's magnitude, or one more; 0 for zero. See `sign` for the bound.
  [[nodiscard]] TAUT_INLINE int width(ring_extent used = whole(), int bound = bits) const {
    return is_zero(used) ? 0 : sum_fractions(residues_, used, bound).width;
  }

  /// Right over the residues' whole range, up to half the primes' product.
  [[nodiscard]] TAUT_INLINE taut::sign mixed_radix_sign() const {
    residues rest = residues_;
    return detail::mixed_radix_sign(rest);
  }

  /// visit(digit, prime) for the value's mixed-radix digits, lowest first, in every thread.
  template <class Visit>
  TAUT_INLINE void for_each_mixed_radix_digit(Visit visit) const {
    residues rest = residues_;
    to_mixed_radix(rest, Lanes, visit);
  }

 private:
  using residues = lanes<word, Lanes, Group>;

  TAUT_INLINE explicit residue_ring(const residues& values) : residues_{values} {}

  TAUT_INLINE static const modulus& modulus_of(int slot) {
    return modulus_at<Lanes>(residues::lane_of(slot));
  }

  template <auto Operation>
  TAUT_INLINE static residue_ring combine(const residue_ring& a, const residue_ring& b) {
    return residue_ring{residues::map([&](int s) {
      return (modulus_of(s).*Operation)(a.residues_.slot[s], b.residues_.slot[s]);
    })};
  }

  residues residues_;
};

/// The narrowest residue_ring for values below 2^Bits in magnitude.
template <int Bits, lane_group Group = thread_group>
using residue_ring_for = residue_ring<lanes_for(Bits, modulus::bits), Group>;

}  // namespace taut::detail
