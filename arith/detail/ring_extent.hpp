#pragma once

#include <taut/core/detail/freestanding.hpp>

namespace taut::detail {

/// What the sum of fractions needs of one modulus m among several whose product is M.
struct alignas(16) fraction_term {
  std::uint64_t negative_inverse;  ///< -1/m modulo 2^64
  std::uint32_t weight;            ///< 2^64 m/M modulo m
  std::uint32_t zoom;              ///< The form of 2^zoom_bits.
};

/// How much of a ring is in use: all of it, or its first lanes when one compiled width serves the
/// narrower ones.
struct ring_extent {
  int lanes;
  const fraction_term* terms;  ///< For each of those lanes; null for signed digits.
};

}  // namespace taut::detail
