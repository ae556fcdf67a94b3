#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/exact_decimals.hpp"
#include "formats/numbers.hpp"
#include "formats/table_layout.hpp"

namespace taut::formats {

/// Turns the data rows of one table into numbers, and checks them. Faults throw file_error; what
/// is doubtful but readable gets a line in `warnings`, once for each kind. All that the constructor
/// is given must outlive the reader. With `exact`, each cell also goes there as it was written.
class row_reader {
 public:
  row_reader(const std::string& file, const table_layout& layout, const column_list& chosen,
             decimal_mark mark, std::ostream& warnings, exact_decimals* exact);

  /// Appends the row's chosen cells, unless it is a comment. Returns whether it did.
  bool read(const record& row, std::vector<double>& values);

  /// The checks that need the whole table. `values` are those read, and `last` their last row.
  /// Returns whether that row holds totals, and so must be left out.
  [[nodiscard]] bool finish(const record& last, std::span<const double> values) const;

 private:
  struct place {
    std::size_t line;
    std::size_t column;
    std::string_view cell;
  };

  [[noreturn]] void fail(std::size_t line, std::size_t column, const std::string& problem) const;
  void warn(std::size_t line, std::string_view doubt) const;
  [[nodiscard]] bool has_coordinates(const record& row) const;
  double read_cell(const record& row, std::size_t column);
  void note_mark(const number& found, const place& here);
  void check_width(const record& row) const;
  void check_line_breaks(const record& row);

  const std::string* file_;
  const table_layout* layout_;
  std::ostream* warnings_;
  exact_decimals* exact_;
  std::span<const std::size_t> chosen_;
  std::size_t reach_;  ///< One past the last chosen column.
  decimal_mark mark_;
  std::optional<place> first_point_;
  std::optional<place> first_comma_;
  bool comma_is_decimal_ = false;
  bool warned_of_comment_ = false;
  bool warned_of_quote_ = false;
};

}  // namespace taut::formats
