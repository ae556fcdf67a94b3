// Wide integers to and from Boost.Multiprecision's cpp_int. Only this header needs Boost.
#pragma once

#include <cstdint>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

#include <taut/arith/detail/host_limbs.hpp>

namespace taut {

/// `value` as a wide_int, signed_digit or multi_modulus. Throws overflow_error if it does not fit.
template <detail::host_integer T>
[[nodiscard]] T from_cpp_int(const boost::multiprecision::cpp_int& value) {
  std::vector<std::uint64_t> limbs(detail::limbs_for<T>());
  if (!value.is_zero() && msb(abs(value)) >= detail::limb_bits * limbs.size()) {
    detail::throw_too_wide<T>();
  }
  export_bits(value, limbs.begin(), detail::limb_bits, false);
  if (!detail::apply_sign(limbs, value.sign() < 0)) {
    detail::throw_too_wide<T>();
  }
  return detail::from_host_limbs<T>(limbs);
}

/// Throws overflow_error for a number that has overflowed.
template <detail::host_integer T>
[[nodiscard]] boost::multiprecision::cpp_int to_cpp_int(const T& value) {
  std::vector<std::uint64_t> limbs = detail::to_host_limbs(value);
  const bool negative = detail::strip_sign(limbs);
  boost::multiprecision::cpp_int result;
  import_bits(result, limbs.begin(), limbs.end(), detail::limb_bits, false);
  if (negative) {
    result *= -1;
  }
  return result;
}

}  // namespace taut
