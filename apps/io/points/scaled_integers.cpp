#include "io/points/scaled_integers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <taut/arith/detail/host_limbs.hpp>
#include <taut/arith/detail/unbounded_float.hpp>

namespace taut::io {
namespace {

using detail::uint128;

/// +-size * 2^exponent. A size other than 0 is odd.
struct binary_term {
  uint128 size = 0;
  int exponent = 0;
  bool negative = false;

  binary_term(std::uint64_t whole, int scale, bool below_zero)
      : size{whole == 0 ? 0 : whole >> std::countr_zero(whole)},
        exponent{scale + std::countr_zero(whole)},
        negative{below_zero} {}

  [[nodiscard]] int bits() const {
    const auto high = static_cast<std::uint64_t>(size >> 64);
    return high != 0 ? 128 - std::countl_zero(high)
                     : 64 - std::countl_zero(static_cast<std::uint64_t>(size));
  }
};

binary_term term_of(double value) {
  int exponent = 0;
  const double whole = std::ldexp(std::frexp(std::fabs(value), &exponent), 53);
  return {static_cast<std::uint64_t>(whole), exponent - 53, value < 0};
}

binary_term term_of(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return {value < 0 ? 0 - bits : bits, 0, value < 0};
}

binary_term term_of(std::int32_t value) {
  return term_of(std::int64_t{value});
}

/// visit(the number of a coordinate, a term of it), for each term that is not 0.
template <class Visit>
void for_each_term(std::span<const stored_points> runs, Visit visit) {
  for (std::size_t number = 0; const stored_points& run : runs) {
    for (std::size_t at = 0; at < run.size() * run.dimension; ++at, ++number) {
      const binary_term scale = term_of(run.frame.scale.at(at % run.dimension));
      binary_term product = std::visit([at](auto& own) { return term_of(own[at]); }, run.values);
      product.size *= scale.size;
      product.exponent += scale.exponent;
      product.negative = product.negative != scale.negative;
      for (const binary_term& term : {product, term_of(run.frame.offset.at(at % run.dimension))}) {
        if (term.size != 0) {
          visit(number, term);
        }
      }
    }
  }
}

/// sum += term / 2^unit, which must be whole, modulo what the limbs hold.
void add_term(const binary_term& term, int unit, std::span<std::uint64_t> sum) {
  uint128 carry = term.negative ? 1 : 0;
  for (int shift = term.exponent - unit; std::uint64_t& limb : sum) {
    std::uint64_t part = 0;
    if (shift > -128 && shift < 64) {
      part = static_cast<std::uint64_t>(shift < 0 ? term.size >> -shift : term.size << shift);
    }
    carry += uint128{limb} + (term.negative ? ~part : part);
    limb = static_cast<std::uint64_t>(carry);
    carry >>= 64;
    shift -= 64;
  }
}

}  // namespace

// No term reaches beyond 2^1024 or below 2^-1074, so 2,100 bits always do.
scaled_integers exact_integers(std::span<const stored_points> runs) {
  int lowest = 0;
  int highest = 0;
  for_each_term(runs, [&](std::size_t /*number*/, const binary_term& term) {
    lowest = std::min(lowest, term.exponent);
    highest = std::max(highest, term.exponent + term.bits());
  });
  const int bits = highest - lowest + 2;
  scaled_integers integers{.words = {}, .limbs = (bits + 63) / 64, .unit = {.twos = lowest}};
  std::size_t count = 0;
  for (const stored_points& run : runs) {
    count += run.size() * run.dimension;
  }
  integers.words.resize(count * integers.limbs);
  const auto integer = [&](std::size_t number) {
    return std::span{integers.words}.subspan(number * integers.limbs, integers.limbs);
  };
  for_each_term(runs, [&](std::size_t number, const binary_term& term) {
    add_term(term, lowest, integer(number));
  });
  return integers;
}

scaled_integers scaled_integers::picked(std::span<const std::uint64_t> places,
                                        int dimension) const {
  const std::size_t step = static_cast<std::size_t>(dimension) * limbs;
  scaled_integers some{.words = {}, .limbs = limbs, .unit = unit};
  for (const std::uint64_t place : places) {
    const std::span point = std::span{words}.subspan(place * step, step);
    some.words.insert(some.words.end(), point.begin(), point.end());
  }
  return some;
}

void scaled_integers::sketch(std::span<double> coordinates) const {
  const auto offset = [&](std::size_t i) {
    return detail::unbounded_difference({&words[i * limbs], limbs}, {&words[i % 2 * limbs], limbs});
  };
  int scale = 0;
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    scale = std::max(scale, offset(i).exponent_bound());
  }
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    coordinates[i] = offset(i).at_scale(scale);
  }
}

}  // namespace taut::io
