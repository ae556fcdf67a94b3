#include "io/points/exact_decimals.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <taut/arith/decimal.hpp>
#include <taut/geometry/wide_point_view.hpp>

namespace taut::io {
namespace {

/// Enough bits for a sign and this many decimal digits: log2(10) is below 3.322.
constexpr std::int64_t bits_for(std::int64_t digits) {
  return (digits * 3322 / 1000) + 2;
}
static_assert(bits_for(exact_decimals::most_digits) <= max_coordinate_bits);

/// A number in C's notation, taken apart.
struct decimal {
  std::string_view
      significant;  ///< From the first to the last digit that is not 0, with any point.
  exact_decimals::places reach;
  std::int64_t written_exponent = 0;  ///< Only known to be too large if it is.

  explicit decimal(std::string_view spelling) {
    const std::size_t mark = std::min(spelling.find_first_of("eE"), spelling.size());
    for (const char c : spelling.substr(mark)) {
      if (c >= '0' && c <= '9' && written_exponent <= exact_decimals::largest_exponent) {
        written_exponent = (10 * written_exponent) + (c - '0');
      }
    }
    written_exponent *= spelling.find('-', mark) == std::string_view::npos ? 1 : -1;

    const std::string_view mantissa = spelling.substr(0, mark);
    const std::size_t first = mantissa.find_first_not_of("-0.");
    if (first != std::string_view::npos) {
      const std::size_t last = mantissa.find_last_not_of("0.");
      const std::size_t point = std::min(mantissa.find('.'), mark);
      const auto place = [&](std::size_t at) {
        return static_cast<std::int64_t>(point - at) - (at < point ? 1 : 0) + written_exponent;
      };
      significant = mantissa.substr(first, last + 1 - first);
      reach = {.lowest = place(last), .highest = place(first)};
    }
  }
};

}  // namespace

void exact_decimals::places::include(const places& other) {
  lowest = std::min(lowest, other.lowest);
  highest = std::max(highest, other.highest);
}

std::optional<message> exact_decimals::add(std::string_view spelling) {
  const decimal number{spelling};
  const std::int64_t furthest =
      number.significant.empty()
          ? 0
          : std::max(std::abs(number.written_exponent), std::abs(number.reach.lowest));
  if (furthest > largest_exponent) {
    return message::of(" has an exponent beyond +-{}, the limit of {}", largest_exponent,
                       option{"exact_decimal"});
  }
  if ((starts_.size() - 1) % group_ == 0) {
    group_so_far_ = {};
  }
  group_so_far_.include(number.reach);
  if (group_so_far_.count() > most_digits) {
    return message::of(
        " makes the coordinates span {} decimal places, from 1e{} down to 1e{}; the limit of "
        "{} is {} places ({} bits)",
        group_so_far_.count(), group_so_far_.highest, group_so_far_.lowest, option{"exact_decimal"},
        most_digits, max_coordinate_bits);
  }
  spellings_ += spelling;
  starts_.push_back(spellings_.size());
  return std::nullopt;
}

std::string_view exact_decimals::spelling(std::size_t i) const {
  return std::string_view{spellings_}.substr(starts_[i], starts_[i + 1] - starts_[i]);
}

point_buffer exact_decimals::to_integers(int dimension) const {
  const std::size_t count = starts_.size() - 1;
  std::vector<places> groups(count == 0 ? 0 : ((count - 1) / group_) + 1);
  std::int64_t digits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    groups[i / group_].include(decimal{spelling(i)}.reach);
    digits = std::max(digits, groups[i / group_].count());
  }

  point_buffer integers{.dimension = dimension,
                        .limbs = static_cast<int>((bits_for(digits) + 63) / 64)};
  std::vector<std::uint64_t>& words = integers.values_as<std::uint64_t>();
  words.resize(count * integers.limbs);
  std::string whole;
  for (std::size_t i = 0; i < count; ++i) {
    if (const decimal number{spelling(i)}; !number.significant.empty()) {
      integers.frame.tens = static_cast<int>(groups[i / group_].lowest);
      whole.assign(spelling(i).starts_with('-') ? 1 : 0, '-').append(number.significant);
      std::erase(whole, '.');
      std::ignore = parse_decimal(whole, number.reach.lowest - integers.frame.tens,
                                  std::span{words}.subspan(i * integers.limbs, integers.limbs));
    }
  }
  return integers;
}

}  // namespace taut::io
