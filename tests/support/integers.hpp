// Boost.Multiprecision's integers as the oracle for wide ones, and awkward values of them.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

namespace taut::testing {

using integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

inline integer power_of_two(int exponent) {
  return integer{1} << exponent;
}

/// Below 2^bits in magnitude, of either sign: random, all ones, one bit, one byte repeated, or a
/// few digits with long gaps.
integer awkward(std::mt19937_64& random, int bits);

/// In two's complement. Requires that it fits.
void append_limbs(std::vector<std::uint64_t>& limbs, const integer& value, int count);

integer from_limbs(std::span<const std::uint64_t> limbs);

}  // namespace taut::testing
