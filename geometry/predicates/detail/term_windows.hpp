// A formula's value at any exponents, in a few hundred bytes. The formula is multiplied out, and
// its terms are added from the largest down, a window of places at a time, until those that are
// left no longer matter. No number is ever as wide as the exponents are apart.
#pragma once

#include <taut/arith/detail/sized_int.hpp>
#include <taut/core/detail/freestanding.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/predicates/detail/bounds.hpp>

namespace taut::detail {

/// A formula multiplied out. The lowest bit of a term is set if it is negative, and the numbers of
/// its components follow.
struct term_list {
  static constexpr int component_bits = 5;
  static constexpr int capacity = 96;  ///< The power test's, in 3D.

  int degree = 1;
  int size = 1;
  std::uint32_t terms[capacity] = {};

  TAUT_INLINE static int factor(std::uint32_t term, int k) {
    return static_cast<int>((term >> (1 + (component_bits * k))) & low_bits(component_bits));
  }

  TAUT_HOST_DEVICE friend constexpr term_list operator+(term_list a, const term_list& b) {
    for (int k = 0; k < b.size; ++k) {
      a.terms[a.size++] = b.terms[k];
    }
    return a;
  }

  TAUT_HOST_DEVICE friend constexpr term_list operator-(const term_list& a, term_list b) {
    for (int k = 0; k < b.size; ++k) {
      b.terms[k] ^= 1;
    }
    return a + b;
  }

  TAUT_HOST_DEVICE friend constexpr term_list operator*(const term_list& a, const term_list& b) {
    term_list product{a.degree + b.degree, a.size * b.size};
    for (int k = 0; k < product.size; ++k) {
      const std::uint32_t other = b.terms[k % b.size];
      product.terms[k] =
          (a.terms[k / b.size] ^ (other & 1)) | ((other & ~1U) << (component_bits * a.degree));
    }
    return product;
  }
};

template <class F>
TAUT_HOST_DEVICE constexpr term_list terms_of() {
  static_assert(components_of<F> <= 1 << term_list::component_bits);
  term_list components[components_of<F>];
  for (int k = 0; k < components_of<F>; ++k) {
    components[k].terms[0] = 2 * k;
  }
  return evaluate<F>(components);
}

template <class F>
class term_windows {
  static constexpr int degree = formula_bounds<F>::degree;

  /// The limbs at which the terms of one pass may begin.
  static constexpr int window = 3;

  /// A term is below 2^(64 term_limbs - 1) of the limb at which it begins. There are at most 2^12,
  /// so together they are below 2^-53 of the limb after the next.
  static constexpr int term_limbs = degree + 1;
  static_assert(formula_bounds<F>::term_bits + degree <= 12);

 public:
  template <class C>
  TAUT_INLINE explicit term_windows(const test_points<F, C>& test) {
    TAUT_NO_UNROLL
    for (int k = 0; k < components_of<F>; ++k) {
      split(k, trimmed(decode(test.to(k))), trimmed(decode(test.from(k))));
    }
    TAUT_NO_UNROLL
    for (int next = add_window(); next != none && !outweighs(next); next = add_window()) {
      lower_to(next - window + 1);
    }
  }

  /// The formula's value is within 2^-53 of value() * 2^exponent(), and zero only if that is.
  [[nodiscard]] TAUT_INLINE const auto& value() const { return sum_; }
  [[nodiscard]] TAUT_INLINE int exponent() const { return limb_bits * base_; }

 private:
  static constexpr int none = -1000;

  /// A component is one part if a word holds it, and else its two coordinates, the larger first.
  TAUT_INLINE void split(int k, dyadic to, dyadic from) {
    common_unit unit;
    unit.add(to);
    unit.add(from);
    const dyadic a = unit.count(to);
    const dyadic b = unit.count(from);
    if ((a.mantissa == 0 || bit_width(a) < 63) && (b.mantissa == 0 || bit_width(b) < 63)) {
      const auto whole = [](dyadic d) { return d.mantissa << detail::min(d.exponent, 63); };
      put(2 * k, {whole(a) - whole(b), unit.exponent()}, false);
      put((2 * k) + 1, {}, false);
    } else {
      const bool to_leads = b.mantissa == 0 || (a.mantissa != 0 && bit_width(a) > bit_width(b));
      put((2 * k) + (to_leads ? 0 : 1), to, false);
      put((2 * k) + (to_leads ? 1 : 0), from, true);
    }
  }

  /// With its leading bit at the top of the word, so that exponents order the terms by size.
  TAUT_INLINE void put(int part, dyadic number, bool negated) {
    const std::uint64_t size = magnitude(number.mantissa);
    const int shift = limb_bits - bit_width(size | 1);
    sizes_[part] = size << shift;
    exponents_[part] = static_cast<std::int16_t>(number.exponent - shift);
    negatives_ |= std::uint64_t{(number.mantissa < 0) != negated} << part;
  }

  /// Bit k of `choice` takes the second part of the term's factor k.
  TAUT_INLINE static int part_of(std::uint32_t term, std::uint32_t choice, int k) {
    return (2 * term_list::factor(term, k)) + static_cast<int>((choice >> k) & 1);
  }

  /// Adds the terms that begin within the window. Returns the highest limb at which one begins
  /// below it, or `none`.
  TAUT_OUT_OF_LINE int add_window() {
    static constexpr term_list all = terms_of<F>();
    int next = none;
    TAUT_NO_UNROLL
    for (int t = 0; t < all.size; ++t) {
      const std::uint32_t term = all.terms[t];
      bool is_zero = false;
      std::uint32_t second_parts = 0;
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < degree; ++k) {
        is_zero |= sizes_[part_of(term, 0, k)] == 0;
        second_parts |= (sizes_[part_of(term, ~0U, k)] != 0 ? 1U : 0U) << k;
      }
      next = is_zero ? next : detail::max(next, add_choices(term, second_parts));
    }
    return next;
  }

  /// The same for each choice of parts in one term.
  TAUT_INLINE int add_choices(std::uint32_t term, std::uint32_t second_parts) {
    int next = none;
    std::uint32_t choice = 0;
    do {
      int exponent = 0;
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < degree; ++k) {
        exponent += exponents_[part_of(term, choice, k)];
      }
      const int limb = exponent >> 6;
      if (limb < base_) {
        if (choice == 0) {
          return limb;  // No other choice is larger.
        }
        next = detail::max(next, limb);
      } else if (limb < base_ + window) {
        add_product(term, choice, exponent - (limb_bits * base_));
      }
      choice = (choice - second_parts) & second_parts;
    } while (choice != 0);
    return next;
  }

  TAUT_INLINE void add_product(std::uint32_t term, std::uint32_t choice, int shift) {
    std::uint64_t product[term_limbs] = {std::uint64_t{1} << (shift % limb_bits)};
    std::uint64_t negative = term;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < degree; ++k) {
      const int part = part_of(term, choice, k);
      negative ^= negatives_ >> part;
      TAUT_UNROLL_EVERYWHERE
      for (int limb = 0; limb <= k; ++limb) {
        const uint128 step = (uint128{product[limb]} * sizes_[part]) + product[k + 1];
        product[limb] = static_cast<std::uint64_t>(step);
        product[k + 1] = static_cast<std::uint64_t>(step >> limb_bits);
      }
    }
    const std::uint64_t flip = 0 - (negative & 1);
    auto carry = static_cast<unsigned char>(negative & 1);
    const int first = shift / limb_bits;
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < sum_.count; ++k) {
      if (first + k < sum_.count) {
        const std::uint64_t limb = (k < term_limbs ? product[k] : 0) ^ flip;
        sum_.limbs[first + k] = add_limbs<false>(sum_.limbs[first + k], limb, carry);
      }
    }
  }

  /// Whether the sum is 2^53 times all terms that begin at limb `next` or lower.
  [[nodiscard]] TAUT_INLINE bool outweighs(int next) const {
    int top = sum_.count - 1;
    while (top > 0 && sum_.limbs[top] == sum_.fill()) {
      --top;
    }
    return (sum_.limbs[top] | sum_.fill()) != 0 && base_ + top > next + term_limbs;
  }

  /// A sum that does not outweigh the rest ends at most term_limbs above the new window, so it fits
  /// with a limb to spare for its sign and the carries.
  TAUT_INLINE void lower_to(int base) {
    const int distance = base_ - base;
    TAUT_NO_UNROLL
    for (int k = sum_.count - 1; k >= 0; --k) {
      sum_.limbs[k] = k >= distance ? sum_.limbs[k - distance] : 0;
    }
    base_ = base;
  }

  std::uint64_t sizes_[2 * components_of<F>];
  std::int16_t exponents_[2 * components_of<F>];
  std::uint64_t negatives_ = 0;
  sized_int<limb_bits*(window + term_limbs)> sum_{};
  int base_ = -none;  ///< The sum's first limb counts 2^(64 base_). It starts above all terms.
};

/// What an exact stage makes of its integer * 2^exponent: here, the sign.
struct take_sign {
  template <int Bits>
  TAUT_INLINE static sign of(const sized_int<Bits>& integer, int /*exponent*/) {
    std::uint64_t any = 0;
    TAUT_UNROLL_EVERYWHERE
    for (const std::uint64_t limb : integer.limbs) {
      any |= limb;
    }
    return static_cast<sign>(integer.fill() | (any != 0 ? 1 : 0));
  }
};

template <class Take, class F, class C>
TAUT_OUT_OF_LINE auto in_term_windows(const test_points<F, C>& test) {
  const term_windows<F> found{test};
  return Take::of(found.value(), found.exponent());
}

}  // namespace taut::detail
