// The fast path through a table: rows that none of its special rules can apply to.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/bytes/numbers.hpp"
#include "io/table/records.hpp"

namespace taut::io {

/// Enough for the five points of an in-sphere test.
constexpr std::size_t most_row_values = 16;

/// A plain row is one line, and as wide as the table. Its chosen cells are bare numbers under 2^53.
/// None of the others starts like a comment, or is the label of a row of totals.
class plain_rows {
 public:
  plain_rows(table_dialect dialect, std::size_t width, const column_list& chosen);

  /// Appends the chosen cells of the plain rows at the front of `text`, which loses them and must
  /// end with a line end. Returns their number. While the mark is unknown, none may have one.
  std::size_t read(std::string_view& text, decimal_mark mark, std::vector<double>& values) const;

 private:
  const char* read_row(const char* at, const char* end, decimal_mark mark, double* point) const;
  [[nodiscard]] const char* skip_padding(const char* at) const;
  [[nodiscard]] const char* skip_cell(const char* at) const;

  char delimiter_;
  bool quotes_are_text_;
  char tab_;  ///< Or a blank, if tabs are no padding.
  /// For each column, its place in a point or -1. None if no row is plain.
  std::vector<int> axes_;
  std::size_t dimension_;
};

}  // namespace taut::io
