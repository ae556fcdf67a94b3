#include "formats/table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ostream>
#include <span>
#include <utility>

#include "formats/file_error.hpp"
#include "formats/letter_case.hpp"
#include "formats/records.hpp"

namespace taut::formats {
namespace {

/// Turns the records of one table into numbers, and checks them.
class row_reader {
 public:
  row_reader(const std::string& file, const table_layout& layout, const column_list& chosen,
             decimal_mark mark)
      : file_{&file},
        layout_{&layout},
        chosen_{chosen},
        reach_{*std::ranges::max_element(chosen) + 1},
        mark_{mark} {}

  /// A row such as "#1 Main St,2,3" only looks like a comment.
  [[nodiscard]] bool is_comment(const record& row) const {
    const auto holds_number = [&](std::size_t column) {
      return column != 0 && parse_number(row.cells[column], mark_);
    };
    return row.commented && (row.spaced_comment || row.cells.size() != layout_->columns.size() ||
                             !std::ranges::all_of(chosen_, holds_number));
  }

  void read(const record& row, std::vector<double>& values) {
    if (row.unclosed_quote) {
      fail(row.line, row.cells.size() - 1, "a quote opens here and is never closed");
    }
    for (const std::size_t column : chosen_) {
      values.push_back(read_cell(row, column));
    }
    check_width(row);
  }

  /// Commas that could all be separating thousands are taken as decimal only between semicolons,
  /// which spreadsheets use just where the comma is decimal.
  void finish() const {
    if (first_comma_ && !comma_is_decimal_ && layout_->delimiter != ';') {
      fail(first_comma_->line, first_comma_->column,
           quoted(first_comma_->cell) +
               " could have a decimal comma or a thousands separator: say which mark is decimal "
               "with --decimal comma or --decimal point");
    }
  }

 private:
  struct place {
    std::size_t line;
    std::size_t column;
    std::string_view cell;
  };

  [[noreturn]] void fail(std::size_t line, std::size_t column, const std::string& problem) const {
    const bool named = column < layout_->columns.size() && !layout_->columns[column].name.empty();
    throw file_error{*file_,
                     "line {}, column {}{}: {}",
                     line,
                     column + 1,
                     named ? " (" + layout_->columns[column].name + ")" : "",
                     problem};
  }

  double read_cell(const record& row, std::size_t column) {
    if (column >= row.cells.size() || row.cells[column].empty()) {
      fail(row.line, column, "the coordinate is missing");
    }
    const std::string_view cell = row.cells[column];
    const auto found = parse_number(cell, mark_);
    if (!found) {
      fail(row.line, column, quoted(cell) + " is not a number");
    }
    if (!std::isfinite(found->value)) {
      fail(row.line, column,
           quoted(cell) + (std::isnan(found->value) ? " is NaN" : " is infinite as a double") +
               "; coordinates must be finite");
    }
    note_mark(*found, {.line = row.line, .column = column, .cell = cell});
    return found->value;
  }

  void note_mark(const number& found, const place& here) {
    if (mark_ != decimal_mark::unknown || found.mark == decimal_mark::unknown) {
      return;
    }
    auto& first = found.mark == decimal_mark::comma ? first_comma_ : first_point_;
    const auto& other = found.mark == decimal_mark::comma ? first_point_ : first_comma_;
    if (other) {
      fail(here.line, here.column,
           fmt::format("{} has another decimal mark than {} on line {}: if one of them separates "
                       "thousands, name the other with --decimal comma or --decimal point",
                       quoted(here.cell), quoted(other->cell), other->line));
    }
    first = first.value_or(here);
    comma_is_decimal_ |= found.mark == decimal_mark::comma && !found.may_be_grouped;
  }

  /// A row of another width may have a stray delimiter before its coordinates, or between blanks
  /// have lost a cell. Neither can be the case if it is all numbers up to them, and text after.
  void check_width(const record& row) const {
    const std::size_t width = layout_->columns.size();
    const bool too_short = layout_->delimiter == blanks && row.cells.size() < width;
    if (row.filled() <= width && !too_short) {
      return;
    }
    const auto is_number = [&](std::string_view cell) {
      return parse_number(cell, mark_).has_value();
    };
    const bool text_follows = row.cells.size() > reach_ ? !is_number(row.cells[reach_])
                                                        : !layout_->columns[reach_].numeric;
    if (!text_follows || !std::ranges::all_of(std::span{row.cells}.first(reach_), is_number)) {
      fail(row.line, std::min(width, row.cells.size()),
           fmt::format("the row has {} cells, but the table has {} columns", row.filled(), width));
    }
  }

  const std::string* file_;
  const table_layout* layout_;
  std::span<const std::size_t> chosen_;
  std::size_t reach_;  ///< One past the last chosen column.
  decimal_mark mark_;
  std::optional<place> first_point_;
  std::optional<place> first_comma_;
  bool comma_is_decimal_ = false;
};

/// Whether the last row of `values` is labelled as totals, and is the sum of the others but for a
/// spreadsheet's rounding.
bool holds_totals(const record& last, std::span<const double> values, std::size_t width) {
  const auto is_label = [](std::string_view cell) {
    constexpr std::array labels{"total", "total:", "totals", "grand total", "sum"};
    return std::ranges::find(labels, lower_case(cell)) != labels.end();
  };
  if (values.size() < 3 * width || std::ranges::none_of(last.cells, is_label)) {
    return false;
  }
  for (std::size_t column = 0; column < width; ++column) {
    double sum = 0;
    double size = 0;
    for (std::size_t at = column; at + width < values.size(); at += width) {
      sum += values[at];
      size += std::fabs(values[at]);
    }
    if (!std::isfinite(size) || std::fabs(values.last(width)[column] - sum) > 1e-3 * size) {
      return false;
    }
  }
  return true;
}

}  // namespace

table::table(text_file file, table_options options)
    : file_{std::move(file)},
      options_{std::move(options)},
      layout_{detect_layout(file_.text, options_.delimiter, options_.columns)} {}

column_list table::point_columns() const {
  return options_.columns.empty() ? coordinate_columns(layout_.columns, name()) : all_columns();
}

column_list table::all_columns() const {
  if (!options_.columns.empty()) {
    return requested_columns(layout_.columns, options_.columns, name());
  }
  column_list all(layout_.columns.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  // A delimiter at the end of each line makes a last column with nothing in it.
  if (!all.empty() && layout_.delimiter != blanks && !layout_.columns.back().numeric &&
      layout_.columns.back().name.empty() && all.size() % 2 == 1) {
    all.pop_back();
  }
  return all;
}

std::string table::label(std::size_t column) const {
  const std::string& given = layout_.columns[column].name;
  return given.empty() ? std::to_string(column + 1) : given;
}

void table::read(const column_list& chosen, std::vector<double>& values,
                 std::ostream& warnings) const {
  const std::size_t first_value = values.size();
  row_reader reader{name(), layout_, chosen, options_.decimal};
  record_scanner scanner{file_.text, layout_.delimiter, layout_.data_offset, layout_.data_line};
  record last;
  for (record row; scanner.next(row);) {
    if (!reader.is_comment(row)) {
      reader.read(row, values);
      std::swap(row, last);
    }
  }
  reader.finish();
  if (holds_totals(last, std::span{values}.subspan(first_value), chosen.size())) {
    values.resize(values.size() - chosen.size());
    warnings << fmt::format("taut: {}: line {} holds the columns' totals, and is left out\n",
                            name(), last.line);
  }
}

}  // namespace taut::formats
