// Wide integers to and from decimal text, on the host: wide_int, signed_digit and multi_modulus.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <taut/arith/detail/host_limbs.hpp>

namespace taut {

/// For a width that is known only at run time: the integer in `text` times 10^zeros, in two's
/// complement. Returns false, having read no further than they can hold, if it does not fit in the
/// limbs. Throws invalid_input as from_string does.
[[nodiscard]] bool parse_decimal(std::string_view text, std::size_t zeros,
                                 std::span<std::uint64_t> limbs);

namespace detail {
std::string format_decimal(std::vector<std::uint64_t> limbs);
}

/// The integer that `text` spells: an optional sign, then only digits.
/// Throws invalid_input, whose index() is the offending character's, or overflow_error.
template <detail::host_integer T>
[[nodiscard]] T from_string(std::string_view text) {
  std::vector<std::uint64_t> limbs(detail::limbs_for<T>());
  if (!parse_decimal(text, 0, limbs)) {
    detail::throw_too_wide<T>();
  }
  return detail::from_host_limbs<T>(limbs);
}

/// Throws overflow_error for a number that has overflowed.
template <detail::host_integer T>
[[nodiscard]] std::string to_string(const T& value) {
  return detail::format_decimal(detail::to_host_limbs(value));
}

}  // namespace taut
