#include "io/bytes/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <system_error>

#include <fast_float/fast_float.h>

#include "io/bytes/cell_text.hpp"

namespace taut::io {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Of one that is not in C's notation. The longest exact decimal fits, with all its separators.
constexpr std::size_t longest_local_number = 16384;

/// The whole of `text`, in C's notation. What is out of range becomes infinite or zero.
template <class Float = double>
std::optional<double> parse_plain(std::string_view text) {
  Float value = 0;
  const char* const first = text.data();
  const char* const end = first + text.size();
  const auto result = fast_float::from_chars(first, end, value);
  if (result.ptr != end || result.ec == std::errc::invalid_argument) {
    return std::nullopt;
  }
  return value;
}

/// Whether `whole` is one to three digits, then `separator` and three digits at least once.
bool is_grouped(std::string_view whole, char separator) {
  const std::size_t lead = whole.find_first_not_of(decimal_digits);
  if (lead == 0 || lead > 3 || whole.front() == '0' || (whole.size() - lead) % 4 != 0) {
    return false;
  }
  for (std::size_t i = lead; i < whole.size(); ++i) {
    if ((i - lead) % 4 == 0 ? whole[i] != separator
                            : decimal_digits.find(whole[i]) == std::string_view::npos) {
      return false;
    }
  }
  return true;
}

/// `text` without the spaces or apostrophes between its thousands; nothing if it has none.
std::optional<std::string> without_spacers(std::string_view text) {
  const std::size_t first = text.find_first_not_of(decimal_digits);
  // Plain, no-break (UTF-8 and Latin-1) and narrow spaces; straight and curly apostrophes.
  for (const std::string_view spacer :
       {" ", "\xc2\xa0", "\xa0", "\xe2\x80\xaf", "'", "\xe2\x80\x99"}) {
    if (first != std::string_view::npos && text.substr(first).starts_with(spacer)) {
      std::string plain;
      for (std::string_view rest = text; !rest.empty();) {
        const bool spaced = rest.starts_with(spacer);
        plain += spaced ? ' ' : rest.front();
        rest.remove_prefix(spaced ? spacer.size() : 1);
      }
      const std::size_t whole = std::min(plain.find_first_of(".,"), plain.size());
      if (is_grouped(plain.substr(0, whole), ' ') && plain.find(' ', whole) == std::string::npos) {
        std::erase(plain, ' ');
        return plain;
      }
    }
  }
  return std::nullopt;
}

/// A number without a sign, in any notation. `plain` gets it in C's.
std::optional<number> parse_unsigned(std::string_view text, decimal_mark mark, std::string& plain) {
  if (const auto last = text.find_last_of(".,");
      mark == decimal_mark::unknown && last != std::string_view::npos) {
    const bool once = text.find(text[last]) == last;
    mark = (text[last] == ',') == once ? decimal_mark::comma : decimal_mark::point;
  }
  const char decimal = mark == decimal_mark::comma ? ',' : '.';
  const char separator = mark == decimal_mark::comma ? '.' : ',';
  plain = text;
  if (text.find(separator) != std::string_view::npos) {
    const std::size_t whole = std::min(text.find(decimal), text.size());
    if (!is_grouped(text.substr(0, whole), separator) ||
        text.find(separator, whole) != std::string_view::npos) {
      return std::nullopt;
    }
    std::erase(plain, separator);
  }
  std::ranges::replace(plain, decimal, '.');
  const auto value = parse_plain(plain);
  if (!value) {
    return std::nullopt;
  }
  return number{.value = *value, .mark = mark, .is_grouped = plain.size() != text.size()};
}

}  // namespace

std::optional<number> parse_number(std::string_view cell, decimal_mark mark,
                                   std::string* spelling) {
  constexpr std::string_view unicode_minus = "\xe2\x88\x92";
  const bool negative = cell.starts_with('-') || cell.starts_with(unicode_minus);
  if (negative || cell.starts_with('+')) {
    cell.remove_prefix(cell.starts_with(unicode_minus) ? unicode_minus.size() : 1);
  }
  if (cell.empty() || cell.front() == '-' || cell.front() == '+' || cell.back() == ',') {
    return std::nullopt;
  }
  std::optional<number> found;
  std::string rewritten;
  const std::string_view written = cell;
  if (const auto value = mark == decimal_mark::comma ? std::nullopt : parse_plain(cell)) {
    const bool has_point = cell.find('.') != std::string_view::npos;
    found = {.value = *value, .mark = has_point ? decimal_mark::point : decimal_mark::unknown};
  } else if (cell.size() <= longest_local_number &&
             (mark == decimal_mark::comma || cell.front() <= '9')) {
    found = parse_unsigned(without_spacers(cell).value_or(std::string{cell}), mark, rewritten);
    cell = rewritten;
  }
  if (found) {
    found->value = negative ? -found->value : found->value;
    found->may_be_grouped = mark == decimal_mark::unknown && found->mark != decimal_mark::unknown &&
                            is_grouped(written, found->mark == decimal_mark::comma ? ',' : '.');
  }
  if (spelling != nullptr) {
    spelling->assign(negative ? 1 : 0, '-').append(cell);
  }
  return found;
}

std::optional<number> parse_word(std::string_view word, bool narrow) {
  const auto parse = narrow ? parse_plain<float> : parse_plain<double>;
  word.remove_prefix(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  std::optional<double> value = parse(word);
  if (!value && word.find_first_of(",dD") < word.size() - 1) {
    std::string plain{word};
    std::ranges::replace(plain, ',', '.');
    std::ranges::replace_if(plain, [](char c) { return c == 'd' || c == 'D'; }, 'e');
    value = parse(plain);
  }
  return value ? std::optional{number{.value = *value}} : std::nullopt;
}

std::optional<std::uint64_t> parse_count(std::string_view word) {
  std::uint64_t count = 0;
  const auto [stop, fault] = std::from_chars(word.data(), word.data() + word.size(), count);
  return fault == std::errc{} && stop == word.data() + word.size() ? std::optional{count}
                                                                   : std::nullopt;
}

std::string invalid_coordinate(std::string_view cell, const std::optional<number>& parsed) {
  if (cell.empty()) {
    return "the coordinate is missing";
  }
  if (!parsed) {
    const bool hidden = cell.find_first_not_of('#') == std::string_view::npos;
    return excerpt(cell) + (hidden ? " hides a number: widen its column, and save the sheet again"
                                   : " is not a number");
  }
  return excerpt(cell) + (std::isnan(parsed->value) ? " is NaN" : " is infinite as a double") +
         "; coordinates must be finite";
}

bool is_error_value(std::string_view cell) {
  const bool not_available = cell.starts_with("#N/") || cell == "#NV" || cell == "#NA";
  return cell.starts_with('#') && cell.find(' ') == std::string_view::npos &&
         (not_available || cell.ends_with('!') || cell.ends_with('?') ||
          (cell.size() > 2 && cell.find_first_not_of('#') == std::string_view::npos));
}

bool is_missing_value(std::string_view cell) {
  constexpr std::array<std::string_view, 8> words{"NA",   "N/A",  "n/a", "null",
                                                  "NULL", "None", "-",   "?"};
  return std::ranges::find(words, cell) != words.end() || is_error_value(cell);
}

}  // namespace taut::io
