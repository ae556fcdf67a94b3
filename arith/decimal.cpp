#include <taut/arith/decimal.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <taut/core/detail/bits.hpp>
#include <taut/core/errors.hpp>

namespace taut::detail {
namespace {

/// The most decimal digits that a limb holds, and ten to that power.
constexpr std::size_t chunk_digits = 19;
constexpr std::uint64_t chunk_base = 10'000'000'000'000'000'000U;

/// A magnitude that grows at its low end, in limbs that start as zeros.
class growing_magnitude {
 public:
  explicit growing_magnitude(std::span<std::uint64_t> limbs) : limbs_{limbs} {
    std::ranges::fill(limbs, 0);
  }

  /// Returns false if the limbs are full.
  bool multiply_add(std::uint64_t factor, std::uint64_t carry) {
    for (std::uint64_t& limb : limbs_.first(used_)) {
      const uint128 sum = (uint128{limb} * factor) + carry;
      limb = static_cast<std::uint64_t>(sum);
      carry = static_cast<std::uint64_t>(sum >> limb_bits);
    }
    if (carry != 0 && used_ < limbs_.size()) {
      limbs_[used_++] = std::exchange(carry, 0);
    }
    return carry == 0;
  }

  [[nodiscard]] bool is_zero() const { return used_ == 0; }

 private:
  std::span<std::uint64_t> limbs_;
  std::size_t used_ = 0;
};

/// The digits after the sign, if that is all there is.
std::string_view digits_of(std::string_view text) {
  const std::size_t first = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  if (first == text.size()) {
    throw invalid_input{
        "not a decimal integer: a digit is missing at index " + std::to_string(first), first};
  }
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const std::size_t stop =
      std::find_if_not(text.begin() + first, text.end(), is_digit) - text.begin();
  if (stop != text.size()) {
    throw invalid_input{
        "not a decimal integer: the character at index " + std::to_string(stop) + " is no digit",
        stop};
  }
  return text.substr(first);
}

}  // namespace

std::string format_decimal(std::vector<std::uint64_t> limbs) {
  const bool negative = strip_sign(limbs);
  std::string reversed;
  while (!limbs.empty()) {
    std::uint64_t rest = 0;
    for (std::size_t i = limbs.size(); i-- > 0;) {
      const uint128 part = (uint128{rest} << limb_bits) | limbs[i];
      limbs[i] = static_cast<std::uint64_t>(part / chunk_base);
      rest = static_cast<std::uint64_t>(part % chunk_base);
    }
    for (std::size_t digit = 0; digit < chunk_digits; ++digit, rest /= 10) {
      reversed += static_cast<char>('0' + (rest % 10));
    }
    while (!limbs.empty() && limbs.back() == 0) {
      limbs.pop_back();
    }
  }
  reversed.resize(std::max(reversed.find_last_not_of('0') + 1, std::size_t{1}));
  if (negative) {
    reversed += '-';
  }
  return {reversed.rbegin(), reversed.rend()};
}

}  // namespace taut::detail

namespace taut {

bool parse_decimal(std::string_view text, std::size_t zeros, std::span<std::uint64_t> limbs) {
  using namespace detail;
  const std::string_view digits = digits_of(text);
  growing_magnitude size{limbs};
  for (std::size_t at = 0; at < digits.size() || (zeros != 0 && !size.is_zero());) {
    std::uint64_t chunk = 0;
    std::uint64_t factor = 1;
    for (; factor != chunk_base && at < digits.size(); factor *= 10) {
      chunk = (10 * chunk) + (digits[at++] - '0');
    }
    for (; factor != chunk_base && zeros != 0; factor *= 10, --zeros) {
      chunk *= 10;
    }
    if (!size.multiply_add(factor, chunk)) {
      return false;
    }
  }
  return apply_sign(limbs, text.starts_with('-'));
}

}  // namespace taut
