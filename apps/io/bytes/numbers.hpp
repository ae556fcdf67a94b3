// Reads a cell as the nearest double.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace taut::io {

enum class decimal_mark : std::uint8_t { unknown, point, comma };

struct number {
  double value = 0;                           ///< May be NaN or infinite.
  decimal_mark mark = decimal_mark::unknown;  ///< The one that it is written with, if any.
  bool may_be_grouped = false;  ///< As in 1,234: the mark might as well separate thousands.
  bool is_grouped = false;      ///< As in 1.234,5 and 1.234.567: the other mark does.
};

/// With a known `mark`, the other one may only separate thousands. With none, the last mark in the
/// cell is the decimal one, unless it occurs twice. `spelling`, if given, gets the same number in
/// C's notation, digit for digit.
std::optional<number> parse_number(std::string_view cell, decimal_mark mark = decimal_mark::unknown,
                                   std::string* spelling = nullptr);

/// A number in the text of a format that is no table: C's or Fortran's notation, or a decimal
/// comma, which programs in some locales write. With `narrow`, the nearest float.
std::optional<number> parse_word(std::string_view word, bool narrow = false);

/// Digits alone.
std::optional<std::uint64_t> parse_count(std::string_view word);

/// Why a cell is no coordinate, given what it was parsed as.
std::string invalid_coordinate(std::string_view cell, const std::optional<number>& parsed);

/// Whether the cell is what a spreadsheet shows in a number's place, such as #REF! or ####.
bool is_error_value(std::string_view cell);

/// Whether the cell is that, or one of the usual words for a missing value, such as NA or null.
bool is_missing_value(std::string_view cell);

}  // namespace taut::io
