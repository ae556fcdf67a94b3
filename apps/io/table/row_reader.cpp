#include "io/table/row_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/points/exact_decimals.hpp"

namespace taut::io {
namespace {

bool is_totals_label(std::string_view cell) {
  constexpr std::array<std::string_view, 5> labels{"total", "total:", "totals", "grand total",
                                                   "sum"};
  return std::ranges::any_of(labels, [cell](auto label) { return same_letters(cell, label); });
}

}  // namespace

std::string fields_of(const record& row, const column_list& columns) {
  std::string fields;
  for (const std::size_t column : columns) {
    const std::string mark{column == 0 && row.commented ? row.comment_mark : ""};
    append_field(fields, mark + (column < row.cells.size() ? unquoted(row.cells[column]) : ""));
  }
  return fields;
}

row_reader::row_reader(const task& given, bool ahead)
    : line_parser{ahead ? 0 : given.layout.data_line},
      task_{&given},
      ahead_{ahead},
      chosen_{given.chosen.axes},
      reach_{*std::ranges::max_element(chosen_) + 1},
      mark_{given.options.decimal},
      plain_{given.layout.delimiter, given.layout.columns.size(), given.chosen.axes},
      numbers_(chosen_.size()),
      sums_(chosen_.size()) {}

std::size_t row_reader::parse(std::string_view text, bool last, point_chunk& chunk) {
  chunk.reset(task_->chosen.dimension());
  std::vector<double>& values = chunk.points.values_as<double>();
  std::string_view rest = text;
  std::size_t summed = 0;
  for (record row; !rest.empty();) {
    if (const auto mark = plain_mark(); mark && !last) {
      line += plain_.read(rest, *mark, values);
    }
    record_scanner scanner{rest, task_->layout.delimiter, 0, line};
    if (scanner.next(row) && !is_comment(row)) {
      const bool totals = may_hold_totals(row, scanner);
      if (!last && (totals || (row.unclosed_quote && scanner.offset() == rest.size()))) {
        line = row.line;
        rest.remove_prefix(row.offset);
        break;
      }
      if (totals) {
        add_to_sums(std::span{values}.subspan(std::exchange(summed, values.size())));
      }
      if (totals && holds_totals(row)) {
        warn(row.line, "holds the columns' totals, and is left out");
      } else {
        read(row, chunk);
      }
    }
    line = scanner.line();
    rest.remove_prefix(scanner.offset());
  }
  add_to_sums(std::span{values}.subspan(summed));
  if (last) {
    check_marks();
  }
  return text.size() - rest.size();
}

std::unique_ptr<line_parser> row_reader::fresh() const {
  return task_->options.exact != nullptr ? nullptr : std::make_unique<row_reader>(*task_, true);
}

bool row_reader::adopt(const line_parser& ahead) {
  const auto& other = static_cast<const row_reader&>(ahead);
  if ((other.first_point_ && !first_point_) || (other.first_comma_ && !first_comma_) ||
      (other.warned_of_comment_ && !warned_of_comment_) ||
      (other.warned_of_quote_ && !warned_of_quote_)) {
    return false;
  }
  comma_is_decimal_ |= other.comma_is_decimal_;
  summed_rows_ += other.summed_rows_;
  for (std::size_t axis = 0; axis < sums_.size(); ++axis) {
    sums_[axis].values += other.sums_[axis].values;
    sums_[axis].sizes += other.sums_[axis].sizes;
  }
  return true;
}

/// The mark with which a plain row can teach the reader nothing; none if no row can be plain.
std::optional<decimal_mark> row_reader::plain_mark() const {
  if (task_->options.exact != nullptr || !task_->chosen.fields.empty()) {
    return std::nullopt;
  }
  if (first_comma_) {
    const bool settled = comma_is_decimal_ || task_->layout.delimiter == ';';
    return settled ? std::optional{decimal_mark::comma} : std::nullopt;
  }
  return first_point_ ? decimal_mark::point : mark_;
}

/// "#1 Main St,2,3" may be a row with a label, but "# 1,2,3" and "#2,3" are no such thing.
bool row_reader::is_comment(const record& row) const {
  return row.commented &&
         (row.spaced_comment || std::ranges::count(chosen_, 0) != 0 || !has_coordinates(row));
}

/// Whether the row is labelled so, and no other follows in the text at hand.
bool row_reader::may_hold_totals(const record& row, record_scanner rest) const {
  if (std::ranges::none_of(row.cells, is_totals_label)) {
    return false;
  }
  for (record later; rest.next(later);) {
    if (!is_comment(later)) {
      return false;
    }
  }
  return true;
}

/// Whether the row is the sum of all before it, but for a spreadsheet's rounding.
bool row_reader::holds_totals(const record& row) const {
  if (summed_rows_ < 2 || row.unclosed_quote || !has_coordinates(row)) {
    return false;
  }
  for (std::size_t axis = 0; axis < sums_.size(); ++axis) {
    const double total = parse_number(row.cells[chosen_[axis]], mark_).value_or(number{}).value;
    if (!std::isfinite(sums_[axis].sizes) || !std::isfinite(total) ||
        std::fabs(total - sums_[axis].values) > 1e-3 * sums_[axis].sizes) {
      return false;
    }
  }
  return true;
}

void row_reader::add_to_sums(std::span<const double> values) {
  if (task_->layout.columns.size() <= chosen_.size() && task_->layout.columns.size() == reach_) {
    return;  // No column is left for a label.
  }
  summed_rows_ += values.size() / sums_.size();
  for (std::size_t axis = 0; axis < sums_.size(); ++axis) {
    column_sums sums = sums_[axis];
    for (std::size_t at = axis; at < values.size(); at += sums_.size()) {
      sums.values += values[at];
      sums.sizes += std::fabs(values[at]);
    }
    sums_[axis] = sums;
  }
}

void row_reader::read(const record& row, point_chunk& chunk) {
  if (row.commented && !std::exchange(warned_of_comment_, true)) {
    warn(row.line,
         "is read as data, as are others like it; a blank after the # makes it a comment");
  }
  if (row.unclosed_quote) {
    fail(row.line, row.cells.size() - 1, "a quote opens here and is never closed");
  }
  if (row.cells.size() > most_columns) {
    fail(row.line, most_columns, fmt::format("the limit is {} columns", most_columns));
  }
  for (std::size_t axis = 0; axis < chosen_.size(); ++axis) {
    if (!read_cell(row, chosen_[axis], numbers_[axis])) {
      chunk.gaps.push_back(chunk.points.size());
      return;
    }
  }
  keep_spellings(row);
  for (std::size_t axis = 0; axis < chosen_.size(); ++axis) {
    note_mark(numbers_[axis], row, chosen_[axis]);
    chunk.points.values_as<double>().push_back(numbers_[axis].value);
  }
  check_width(row);
  check_line_breaks(row);
  if (!task_->chosen.fields.empty()) {
    chunk.fields.push_back(fields_of(row, task_->chosen.fields));
  }
}

/// Returns false if the row is to be skipped.
bool row_reader::read_cell(const record& row, std::size_t column, number& found) const {
  const std::string_view cell = column < row.cells.size() ? row.cells[column] : "";
  const auto parsed = parse_number(cell, mark_);
  const bool exact = task_->options.exact != nullptr;
  if (parsed && (std::isfinite(parsed->value) ||
                 (exact && cell.find_first_of("nN") == std::string_view::npos))) {
    found = *parsed;
    return true;
  }
  if (task_->options.skip_invalid) {
    return false;
  }
  fail(row.line, column,
       message{invalid_coordinate(cell, parsed)} + (task_->chosen.skippable ? skip_advice() : ""));
}

void row_reader::keep_spellings(const record& row) const {
  if (task_->options.exact == nullptr) {
    return;
  }
  std::string spelling;
  for (const std::size_t column : chosen_) {
    parse_number(row.cells[column], mark_, &spelling);
    if (const auto refusal = task_->options.exact->add(spelling)) {
      fail(row.line, column, excerpt(row.cells[column]) + *refusal);
    }
  }
}

void row_reader::fail(std::size_t at_line, std::size_t column, const message& problem) const {
  const std::vector<column_info>& columns = task_->layout.columns;
  const bool named = column < columns.size() && !columns[column].name.empty();
  const std::string name = named ? " (" + columns[column].name.substr(0, 80) + ")" : "";
  throw file_error{task_->file, "line {}, column {}{}: {}", at_line, column + 1, name, problem};
}

void row_reader::warn(std::size_t at_line, std::string_view doubt) const {
  if (!ahead_) {
    task_->options.warn(fmt::format("{}: line {} {}", task_->file, at_line, doubt));
  }
}

bool row_reader::has_coordinates(const record& row) const {
  const auto holds_number = [&](std::size_t column) {
    return parse_number(row.cells[column], mark_).has_value();
  };
  return row.cells.size() >= reach_ && std::ranges::all_of(chosen_, holds_number);
}

void row_reader::note_mark(const number& found, const record& row, std::size_t column) {
  if (mark_ != decimal_mark::unknown || found.mark == decimal_mark::unknown) {
    return;
  }
  auto& first = found.mark == decimal_mark::comma ? first_comma_ : first_point_;
  const auto& other = found.mark == decimal_mark::comma ? first_point_ : first_comma_;
  if (other) {
    fail(row.line, column,
         message::of("{} has another decimal mark than {} on line {}: if one of them separates "
                     "thousands, name the other with {} or {}",
                     excerpt(row.cells[column]), excerpt(other->cell), other->line,
                     option{"decimal", "comma"}, option{"decimal", "point"}));
  }
  if (!first) {
    first = {.line = row.line, .column = column, .cell = std::string{row.cells[column]}};
  }
  comma_is_decimal_ |= found.mark == decimal_mark::comma && !found.may_be_grouped;
}

/// Commas that could all be separating thousands are taken as decimal only between semicolons,
/// which spreadsheets use just where the comma is decimal.
void row_reader::check_marks() const {
  if (first_comma_ && !comma_is_decimal_ && task_->layout.delimiter != ';') {
    fail(first_comma_->line, first_comma_->column,
         message::of(
             "{} could have a decimal comma or a thousands separator: say which mark is decimal "
             "with {} or {}",
             excerpt(first_comma_->cell), option{"decimal", "comma"}, option{"decimal", "point"}));
  }
}

/// A row of another width may have a stray delimiter before its coordinates, or between blanks
/// have lost a cell. Neither can be the case if it is all numbers up to them, and text after.
void row_reader::check_width(const record& row) const {
  const table_layout& layout = task_->layout;
  const std::size_t width = layout.columns.size();
  const bool too_short = layout.delimiter == blanks && row.cells.size() < width;
  if (row.filled() <= width && !too_short) {
    return;
  }
  const auto is_number = [&](std::string_view cell) {
    return parse_number(cell, mark_).has_value();
  };
  const bool text_follows = row.cells.size() > reach_
                                ? !is_number(row.cells[reach_])
                                : reach_ < width && !layout.columns[reach_].numeric;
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
    record_scanner inside{cell, task_->layout.delimiter};
    for (record part; inside.next(part);) {
      if (part.line > 1 && has_coordinates(part) && !std::exchange(warned_of_quote_, true)) {
        warn(row.line, "opens a quote round lines that look like rows; they are read as one cell");
      }
    }
  }
}

}  // namespace taut::io
