// Reads coordinates from CSV, TSV and blank-separated text. docs/program.md gives the rules.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "formats/columns.hpp"
#include "formats/exact_decimals.hpp"
#include "formats/numbers.hpp"
#include "formats/row_groups.hpp"
#include "formats/table_layout.hpp"
#include "formats/text_file.hpp"

namespace taut::formats {

/// What the user has settled; the rest is found from the text.
struct table_options {
  std::vector<std::string> columns;
  std::vector<std::string> group_by{};
  std::optional<char> delimiter{};
  decimal_mark decimal = decimal_mark::unknown;
};

class table {
 public:
  table(text_file file, table_options options);

  [[nodiscard]] const std::string& name() const { return file_.name; }

  /// Whether there is neither a header nor data.
  [[nodiscard]] bool empty() const { return layout_.columns.empty(); }

  /// The columns in the options, or else those of a point's coordinates. Throws file_error.
  [[nodiscard]] column_list point_columns() const;

  /// The columns in the options, or else all of them. If there are `expected` and then an empty
  /// one, as a delimiter at the end of each line makes, that is left out. Throws file_error.
  [[nodiscard]] column_list all_columns(std::size_t expected = 1) const;

  /// The columns with these names, or none unless the header has them all.
  [[nodiscard]] column_list named_columns(std::span<const std::string> names) const;

  /// The column's name, or its number from 1.
  [[nodiscard]] std::string label(std::size_t column) const;

  /// Appends the `chosen` cells of each data row. A cell that is not a finite number, or a row
  /// whose cells may have slipped, throws a file_error that gives its line and column.
  ///
  /// A last row that holds the totals of those before is left out, with a note in `warnings`.
  ///
  /// With `exact`, the cells are appended there too, and may lie beyond the range of doubles.
  /// `groups` gets each row, if the options name columns to group by.
  void read(const column_list& chosen, std::vector<double>& values, std::ostream& warnings,
            exact_decimals* exact = nullptr, row_groups* groups = nullptr) const;

 private:
  text_file file_;
  table_options options_;
  table_layout layout_;
};

}  // namespace taut::formats
