#include "formats/row_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>
#include <utility>

#include "formats/file_error.hpp"
#include "formats/letter_case.hpp"

namespace taut::formats {
namespace {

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

row_reader::row_reader(const std::string& file, const table_layout& layout,
                       const column_list& chosen, decimal_mark mark, std::ostream& warnings,
                       exact_decimals* exact)
    : file_{&file},
      layout_{&layout},
      warnings_{&warnings},
      exact_{exact},
      chosen_{chosen},
      reach_{*std::ranges::max_element(chosen) + 1},
      mark_{mark} {}

bool row_reader::read(const record& row, std::vector<double>& values) {
  if (row.commented) {
    // "#1 Main St,2,3" may be a row with a label, but "# 1,2,3" and "#2,3" are no such thing.
    if (row.spaced_comment || std::ranges::count(chosen_, 0) != 0 || !has_coordinates(row)) {
      return false;
    }
    if (!std::exchange(warned_of_comment_, true)) {
      warn(row.line,
           "is read as data, as are others like it; a blank after the # makes it a comment");
    }
  }
  if (row.unclosed_quote) {
    fail(row.line, row.cells.size() - 1, "a quote opens here and is never closed");
  }
  for (const std::size_t column : chosen_) {
    values.push_back(read_cell(row, column));
  }
  check_width(row);
  check_line_breaks(row);
  return true;
}

bool row_reader::finish(const record& last, std::span<const double> values) const {
  // Commas that could all be separating thousands are taken as decimal only between semicolons,
  // which spreadsheets use just where the comma is decimal.
  if (first_comma_ && !comma_is_decimal_ && layout_->delimiter != ';') {
    fail(first_comma_->line, first_comma_->column,
         quoted(first_comma_->cell) +
             " could have a decimal comma or a thousands separator: say which mark is decimal "
             "with --decimal comma or --decimal point");
  }
  const bool totals = holds_totals(last, values, chosen_.size());
  if (totals) {
    warn(last.line, "holds the columns' totals, and is left out");
  }
  return totals;
}

void row_reader::fail(std::size_t line, std::size_t column, const std::string& problem) const {
  const bool named = column < layout_->columns.size() && !layout_->columns[column].name.empty();
  throw file_error{*file_,
                   "line {}, column {}{}: {}",
                   line,
                   column + 1,
                   named ? " (" + layout_->columns[column].name + ")" : "",
                   problem};
}

void row_reader::warn(std::size_t line, std::string_view doubt) const {
  *warnings_ << fmt::format("taut: {}: line {} {}\n", *file_, line, doubt);
}

bool row_reader::has_coordinates(const record& row) const {
  const auto holds_number = [&](std::size_t column) {
    return parse_number(row.cells[column], mark_).has_value();
  };
  return row.cells.size() >= reach_ && std::ranges::all_of(chosen_, holds_number);
}

double row_reader::read_cell(const record& row, std::size_t column) {
  if (column >= row.cells.size() || row.cells[column].empty()) {
    fail(row.line, column, "the coordinate is missing");
  }
  const std::string_view cell = row.cells[column];
  std::string spelling;
  const auto found = parse_number(cell, mark_, exact_ != nullptr ? &spelling : nullptr);
  if (!found) {
    fail(row.line, column, quoted(cell) + " is not a number");
  }
  if (exact_ != nullptr) {
    if (const auto refusal = exact_->add(spelling)) {
      fail(row.line, column, quoted(cell) + *refusal);
    }
  } else if (!std::isfinite(found->value)) {
    fail(row.line, column,
         quoted(cell) + (std::isnan(found->value) ? " is NaN" : " is infinite as a double") +
             "; coordinates must be finite");
  }
  note_mark(*found, {.line = row.line, .column = column, .cell = cell});
  return found->value;
}

void row_reader::note_mark(const number& found, const place& here) {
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
void row_reader::check_width(const record& row) const {
  const std::size_t width = layout_->columns.size();
  const bool too_short = layout_->delimiter == blanks && row.cells.size() < width;
  if (row.filled() <= width && !too_short) {
    return;
  }
  const auto is_number = [&](std::string_view cell) {
    return parse_number(cell, mark_).has_value();
  };
  const bool text_follows =
      row.cells.size() > reach_ ? !is_number(row.cells[reach_]) : !layout_->columns[reach_].numeric;
  if (!text_follows || !std::ranges::all_of(std::span{row.cells}.first(reach_), is_number)) {
    fail(row.line, std::min(width, row.cells.size()),
         fmt::format("the row has {} cells, but the table has {} columns", row.filled(), width));
  }
}

/// Two stray quotes, such as ditto marks, make one valid cell of the rows between them.
void row_reader::check_line_breaks(const record& row) {
  if (!row.multiline || warned_of_quote_) {
    return;
  }
  for (const std::string_view cell : row.cells) {
    record_scanner inside{cell, layout_->delimiter};
    for (record part; inside.next(part);) {
      if (part.line > 1 && has_coordinates(part) && !std::exchange(warned_of_quote_, true)) {
        warn(row.line, "opens a quote round lines that look like rows; they are read as one cell");
      }
    }
  }
}

}  // namespace taut::formats
