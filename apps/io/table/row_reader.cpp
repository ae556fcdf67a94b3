#include "io/table/row_reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <utility>

#include "io/bytes/degrees.hpp"
#include "io/bytes/file_error.hpp"
#include "io/points/exact_decimals.hpp"
#include "io/table/first_rows.hpp"
#include "io/table/table_formats.hpp"

namespace taut::io {
namespace {

/// Digits belong to a unit after its letters, as in m2, or in a factor such as 10^3 and 1/s. A pure
/// number's unit is 1, which cannot be told from a row's number in the first column.
bool may_be_unit(std::string_view cell, bool is_first) {
  const std::size_t digit = cell.find_first_of("0123456789");
  const std::string_view before = cell.substr(0, digit);
  const bool has_letter =
      std::ranges::any_of(before, [](unsigned char c) { return std::isalpha(c) != 0; });
  return digit == std::string_view::npos || cell.starts_with('[') || cell.starts_with("10^") ||
         (has_letter && !before.ends_with(' ') && !before.ends_with('=')) ||
         (!is_first && (cell == "1" || cell.starts_with("1e-") || cell.starts_with("1/")));
}

bool has_only_dashes(const record& row) {
  return std::ranges::all_of(row.cells, [](auto cell) { return cell.empty() || cell == "-"; });
}

/// Two plain words that are unlike each other are more likely a fault than a position's units.
bool are_unlike_words(std::string_view one, std::string_view other) {
  const auto is_plain = [](std::string_view cell) {
    return cell.size() > 2 &&
           std::ranges::all_of(cell, [](char c) { return c >= 'a' && c <= 'z'; });
  };
  return is_plain(one) && is_plain(other) && one.front() != other.front();
}

}  // namespace

row_reader::row_reader(const task& given, bool ahead)
    : line_parser{ahead ? 0 : given.layout.data_line},
      task_{&given},
      ahead_{ahead},
      reach_{std::ranges::max(given.cells) + 1},
      width_{given.layout.columns.size()},
      plain_{given.layout.dialect, width_, given.cells},
      marks_{given.marks},
      totals_{given.cells.size()},
      point_(given.cells.size()),
      spellings_(given.cells.size()) {}

std::size_t row_reader::parse(std::string_view text, bool last, point_chunk& chunk) {
  chunk.reset(task_->chosen.dimension());
  totalled_ = 0;
  std::vector<double>& values = chunk.points.values_as<double>();
  const bool may_be_plain = !last && task_->options.exact == nullptr && !task_->has_wkt &&
                            task_->chosen.fields.empty() && task_->layout.hemisphere_step == 0;
  std::string_view rest = text;
  for (record row; !rest.empty();) {
    if (std::exchange(title_is_next_, false)) {
      cut_line(rest);
      ++line;
    }
    if (const auto mark = marks_.settled();
        may_be_plain && mark && empty_line_ == 0 && width_ == task_->layout.columns.size()) {
      const std::size_t count = plain_.read(rest, *mark, values);
      line += count;
      rows_ += count;
    }
    record_scanner scanner{rest, task_->layout.dialect, line};
    const bool has_row = scanner.next(row);
    note_empty_row(scanner.empty_line());
    if (has_row) {
      if (row.wants_more && !last) {
        break;
      }
      settle_quotes(row, scanner, rest);
      if (!is_comment(row) && !passes_count(row) && !passes_header(row) &&
          !passes_totals(row, chunk)) {
        read(row, chunk);
      }
    }
    line = scanner.line();
    rest.remove_prefix(scanner.offset());
  }
  if (!task_->has_wkt) {
    totals_.add(std::span{values}.subspan(totalled_));
  }
  if (last) {
    check_end();
  }
  return text.size() - rest.size();
}

std::unique_ptr<line_parser> row_reader::fresh() const {
  auto other =
      task_->options.exact != nullptr ? nullptr : std::make_unique<row_reader>(*task_, true);
  if (other) {
    other->ordinary_labels_ = ordinary_labels_.load();
  }
  return other;
}

bool row_reader::adopt(const line_parser& ahead) {
  const auto& other = static_cast<const row_reader&>(ahead);
  if (rows_ == 0 || title_is_next_ || empty_line_ != 0 || width_ != other.width_ ||
      !marks_.adopt(other.marks_)) {
    return false;
  }
  rows_ += other.rows_;
  totals_.add(other.totals_);
  return true;
}

void row_reader::fail(std::size_t at_line, std::size_t column, const message& problem) const {
  const std::vector<column_info>& columns = task_->layout.columns;
  const bool named = column < columns.size() && !columns[column].name.empty();
  const std::string name = named ? " (" + columns[column].name.substr(0, 80) + ")" : "";
  throw file_error{task_->file, "line {}, column {}{}: {}", at_line, column + 1, name, problem};
}

void row_reader::note_empty_row(std::size_t at_line) {
  if (at_line != 0 && empty_line_ == 0 && task_->options.wants_every_row) {
    need_earlier_rows();
    empty_line_ = at_line;
  }
}

/// A reader that runs ahead gives up here, and leaves its text to the true one.
void row_reader::need_earlier_rows() const {
  if (ahead_) {
    throw file_error{task_->file, "this row depends on those before it"};
  }
}

std::optional<number> row_reader::number_in(const record& row, std::size_t column,
                                            std::string* spelling) const {
  const table_layout& layout = task_->layout;
  const bool has_letter = layout.hemisphere_step != 0 && column < layout.columns.size() &&
                          layout.columns[column].geographic_axis != 0;
  const std::string_view letter = has_letter ? row.cell(column + layout.hemisphere_step) : "";
  if (const auto found = parse_number(row.cell(column), marks_.known(), spelling);
      found && letter.empty()) {
    return found;
  }
  const auto found = parse_degrees(std::string{row.cell(column)}.append(letter), marks_.known(),
                                   has_letter || task_->chosen.geographic);
  if (found && spelling != nullptr) {
    *spelling = fmt::format("{}", found->degrees.value);
  }
  return found ? std::optional{found->degrees} : std::nullopt;
}

std::size_t row_reader::count_coordinates(const record& row) const {
  return std::ranges::count_if(task_->cells, [&](std::size_t column) {
    return task_->has_wkt ? is_geometry(row.cell(column)) : number_in(row, column).has_value();
  });
}

/// Whether a coordinate's cell has text that stands for no number, not even a missing one.
bool row_reader::has_words(const record& row) const {
  return std::ranges::any_of(task_->cells, [&](std::size_t column) {
    const std::string_view cell = row.cell(column);
    return cell.find_first_not_of('#') != std::string_view::npos && !is_missing_value(cell) &&
           !is_geometry(cell) && !number_in(row, column);
  });
}

/// A row of another width may have a stray delimiter before its coordinates, or between blanks
/// have lost a cell. Neither can be the case if it is all numbers up to them, and text after.
bool row_reader::may_have_slipped(const record& row) const {
  const std::vector<column_info>& columns = task_->layout.columns;
  const auto is_number = [](std::string_view cell) { return parse_number(cell).has_value(); };
  const bool text_is_due = reach_ < columns.size() && !columns[reach_].numeric;
  if (row.cells.size() < width_ ? task_->layout.dialect.delimiter != blanks
                                : row.filled() <= width_) {
    return row.cells.size() > width_ && text_is_due && is_number(row.cell(reach_));
  }
  const bool text_follows = row.cells.size() > reach_ ? !is_number(row.cells[reach_]) : text_is_due;
  return !text_follows || row.cells.size() < reach_ ||
         !std::ranges::all_of(std::span{row.cells}.first(reach_), is_number);
}

/// Two stray quotes, such as ditto marks, make one cell of all between them. Where that spoils a
/// row of tab-separated text, `scanner` and `row` become those of its first line alone.
void row_reader::settle_quotes(record& row, record_scanner& scanner, std::string_view& rest) const {
  const table_dialect dialect = task_->layout.dialect;
  const auto advice = [] {
    return message::of("{} takes such quotes as letters", option{"quotes", "text"});
  };
  if (row.unclosed_quote) {
    fail(row.line, row.cells.size() - 1, "a quote opens here and is never closed; " + advice());
  }
  if (!row.spans || row.marked || dialect.quotes != quote_rule::unknown) {
    return;
  }
  record_scanner lines{row.text, {dialect.delimiter, quote_rule::text}, row.line};
  record part;
  lines.next(part);
  if (dialect.delimiter == '\t' && row.cells.size() != width_ && part.cells.size() == width_) {
    rest.remove_prefix(row.text.data() - rest.data());
    scanner = lines;
    row = part;
    return;
  }
  for (bool has_point = count_coordinates(part) == task_->cells.size(); lines.next(part);) {
    if (count_coordinates(part) == task_->cells.size() && std::exchange(has_point, true)) {
      throw file_error{task_->file,
                       "line {} opens a quote round line {}, which looks like a row: {}, and {} "
                       "reads one cell",
                       row.line,
                       part.line,
                       advice(),
                       option{"quotes", "cells"}};
    }
  }
}

/// A row that starts like a comment is none if a spreadsheet's error starts it. If the mark is in
/// its label and it has coordinates, it may be either, unless that is "#2" among labels of words.
bool row_reader::is_comment(const record& row) const {
  if (!row.marked) {
    return false;
  }
  const table_layout& layout = task_->layout;
  if (is_error_value(row.cells[0]) ||
      (layout.dialect.delimiter != blanks &&
       row.cells[0].find_first_not_of('#') == std::string_view::npos)) {
    if (row.cells.size() >= reach_ && row.filled() <= layout.columns.size() && !has_words(row)) {
      return false;
    }
  }
  if (layout.hash_rows == hash_rule::comments || count_coordinates(row) == 0 ||
      std::ranges::count(task_->cells, 0) != 0) {
    return true;
  }
  if (layout.hash_rows == hash_rule::data || has_words(row) || may_have_slipped(row)) {
    return layout.hash_rows != hash_rule::data;
  }
  const auto has_digit_at = [](const record& own, std::size_t at) {
    return own.cells[0].find_first_of("0123456789") == at;
  };
  if (!has_digit_at(row, 1) || std::ranges::any_of(layout.sample, [&](const record& other) {
        return has_digit_at(other, 0);
      })) {
    throw file_error{task_->file,
                     "line {} starts like a comment, but has coordinates: say which such rows are "
                     "with {} or {}",
                     row.line, option{"hash_rows", "data"}, option{"hash_rows", "comments"}};
  }
  return false;
}

bool row_reader::passes_count(const record& row) {
  if (width_ == 0) {  // Scans differ in whether they have colours.
    width_ =
        rows_ != 0 && row.cells.size() >= reach_ ? row.cells.size() : task_->layout.columns.size();
  }
  const auto count = parse_count(row.cells[0]);
  if (!task_->layout.counted || row.cells.size() != 1 || !count) {
    return false;
  }
  need_earlier_rows();
  check_count();
  block_ = {row.line, *count, rows_};
  title_is_next_ = task_->layout.titled;
  width_ = 0;
  return true;
}

/// Passes the header where it comes again, as in files that were joined, and rows of units below
/// it.
bool row_reader::passes_header(const record& row) {
  const table_layout& layout = task_->layout;
  if (std::ranges::all_of(task_->cells, [&](std::size_t column) {
        return column < layout.columns.size() && !row.cell(column).empty() &&
               row.cell(column) == layout.columns[column].name && !is_value(row.cell(column));
      })) {
    return true;
  }
  constexpr std::size_t most_unit_rows = 3;
  if (ahead_ || rows_ != 0 || !layout.has_header || unit_lines_.size() == most_unit_rows ||
      task_->has_wkt || count_coordinates(row) != 0 || (!has_words(row) && !has_only_dashes(row))) {
    return false;
  }
  const auto is_unit = [](std::string_view cell) { return may_be_unit(cell, false); };
  if (!may_be_unit(row.cells[0], true) || !std::ranges::all_of(row.cells, is_unit) ||
      are_unlike_words(row.cell(task_->cells[0]),
                       row.cell(task_->cells[1 % task_->cells.size()]))) {
    return false;
  }
  unit_lines_.push_back(row.line);
  return true;
}

/// A row labelled like totals is left out if it sums up those before it, follows one that does, or
/// lacks a coordinate. A label that has stood on an ordinary point means nothing more.
bool row_reader::passes_totals(const record& row, point_chunk& chunk) {
  label_set labels = 0;
  for (const std::string_view cell : row.cells) {
    labels |= labels_in(cell) & ~ordinary_labels_;
  }
  if (labels == 0 || task_->options.footer || task_->has_wkt) {
    return false;
  }
  need_earlier_rows();
  const std::vector<double>& values = chunk.points.values_as<double>();
  totals_.add(std::span{values}.subspan(std::exchange(totalled_, values.size())));
  if (labelled_.end != rows_) {
    labelled_ = {.first = rows_};
  }
  const bool leads =
      (labels_in(*std::ranges::find(row.cells, false, &std::string_view::empty)) & labels) != 0;
  bool complete = true;
  for (std::size_t axis = 0; axis < point_.size(); ++axis) {
    const auto found = number_in(row, task_->cells[axis], &spellings_[axis]);
    complete &= found && std::isfinite(found->value);
    point_[axis] = found.value_or(number{}).value;
  }
  bool passes = true;
  if (complete && (totals_.are_summed_up_by(spellings_) || (leads && labelled_.sums_up))) {
    labelled_.sums_up = true;
    first_totals_line_ = totals_rows_++ == 0 ? row.line : first_totals_line_;
  } else if (!complete && leads && rows_ != 0 && task_->chosen.skippable) {
    chunk.gaps.push_back(chunk.points.size());
    ++rows_;
  } else if (labelled_.doubtful_line != 0 ||
             (leads && !(are_checkable(labels) && totals_.are_near(point_)))) {
    labelled_.doubtful_line = labelled_.doubtful_line == 0 ? row.line : labelled_.doubtful_line;
    passes = false;
  } else {
    ordinary_labels_ |= rows_ != 0 ? labels : 0;  // Totals may come first too.
    return false;
  }
  ++labelled_.size;
  labelled_.end = rows_ + (passes ? 0 : 1);
  return passes;
}

void row_reader::read(const record& row, point_chunk& chunk) {
  ++rows_;
  if (empty_line_ != 0) {
    fail(empty_line_, task_->cells[0], "the row is empty, and each query needs a position");
  }
  if (row.cells.size() > most_columns) {
    fail(row.line, most_columns, fmt::format("the limit is {} columns", most_columns));
  }
  if (!task_->has_wkt && !read_numbers(row, chunk)) {
    chunk.gaps.push_back(chunk.points.size());
    return;
  }
  if (may_have_slipped(row)) {
    fail(row.line, std::min(width_, row.cells.size()),
         fmt::format("the row has {} cells, but the table has {} columns", row.cells.size(),
                     width_));
  }
  if (task_->has_wkt) {
    chunk.start(part_kind::feature);
  }
  if (const std::string_view text = row.cell(task_->cells[0]);
      task_->has_wkt && !is_missing_value(text)) {
    const std::string place = fmt::format("{}: in the geometry of line {}", task_->file, row.line);
    const column_choice own = read_geometry_cell(place, text, task_->options, chunk);
    const int dimension = own.dimension();
    chunk.note_system(task_->chosen.system, place);
    chunk.note_system(own.system, place);
    if (dimension != 0 && dimension != chunk.points.dimension) {
      throw file_error{task_->file,
                       "line {}: a {}D geometry follows {}D ones{}",
                       row.line,
                       dimension,
                       chunk.points.dimension,
                       flatten_advice(": ")};
    }
  }
  if (!task_->chosen.fields.empty()) {
    std::string fields;
    for (const std::size_t column : task_->chosen.fields) {
      append_field(fields, unquoted(row.cell(column)));
    }
    chunk.fields.resize(chunk.points.size(), fields);
  }
}

/// None if the row is to be skipped. `spelling` gets the digits that a double may not hold.
std::optional<number> row_reader::read_coordinate(const record& row, std::size_t column,
                                                  std::string& spelling) const {
  const bool exact = task_->options.exact != nullptr;
  const auto found = number_in(row, column);
  spelling.clear();
  if (found && (exact || std::fabs(found->value) >= first_long_integer)) {
    std::ignore = number_in(row, column, &spelling);
  }
  if (found && (std::isfinite(found->value) ||
                (exact && spelling.find_first_of("nN") == std::string::npos))) {
    return found;
  }
  if (task_->options.skip_invalid) {
    return std::nullopt;
  }
  const message after_title = message::of(", and {} starts the data after this line",
                                          option{"header", std::to_string(row.line)});
  const message advice = skip_advice() + (rows_ == 1 ? after_title : "");
  fail(row.line, column,
       message{invalid_coordinate(row.cell(column), found)} +
           (task_->chosen.skippable ? advice : ""));
}

/// Returns false if the row is to be skipped.
bool row_reader::read_numbers(const record& row, point_chunk& chunk) {
  exact_decimals* const exact = task_->options.exact;
  std::array<number, most_row_values> numbers;
  for (std::size_t axis = 0; axis < point_.size(); ++axis) {
    const auto found = read_coordinate(row, task_->cells[axis], spellings_[axis]);
    if (!found) {
      return false;
    }
    numbers.at(axis) = *found;
  }
  for (std::size_t axis = 0; axis < point_.size(); ++axis) {
    const std::size_t column = task_->cells[axis];
    if (const auto fault = marks_.note(numbers.at(axis), row, column)) {
      fail(fault->line, fault->column, fault->words);
    }
    if (const std::string_view next = row.cell(column + 1);
        std::isdigit(static_cast<unsigned char>(row.cells[column].back())) == 0 &&
        next.size() > 1 && !parse_degrees(next) &&
        parse_degrees(std::string{row.cells[column]}.append(next))) {
      fail(row.line, column,
           "the angle goes on in the next cell: write it with no blanks, or in quotes");
    }
    if (const auto refusal = exact != nullptr ? exact->add(spellings_[axis]) : std::nullopt) {
      fail(row.line, column, excerpt(row.cells[column]) + *refusal);
    }
    chunk.add(numbers.at(axis).value, exact != nullptr ? "" : spellings_[axis]);
  }
  return true;
}

void row_reader::check_count() const {
  if (block_.line != 0 && rows_ - block_.first != block_.count) {
    throw file_error{task_->file,
                     "line {} has just one number, and so promises {} points, but {} follow",
                     block_.line, block_.count, rows_ - block_.first};
  }
}

void row_reader::check_end() const {
  const std::string& file = task_->file;
  const read_options& options = task_->options;
  check_count();
  if (const auto fault = marks_.doubt()) {
    fail(fault->line, fault->column, fault->words);
  }
  const auto refuse_totals = [&](const std::string& place, const char* flag, std::size_t without,
                                 std::size_t with) {
    throw file_error{
        file, "{} may sum up the other rows, or be a point: {} leaves it out, and {} takes it",
        place, option{flag, std::to_string(without)}, option{flag, std::to_string(with)}};
  };
  if (labelled_.doubtful_line != 0 && labelled_.end == rows_ && labelled_.first > 1) {
    refuse_totals(fmt::format("line {}", labelled_.doubtful_line), "footer", labelled_.size, 0);
  }
  const int place = task_->chosen.skippable ? totals_.unlabelled_sum() : 0;
  if (place < 0 && !options.footer) {
    refuse_totals(place == -1 ? "the last row" : fmt::format("row {} from the end", -place),
                  "footer", -place, 0);
  }
  if (place > 0 && !options.header) {
    const std::vector<record>& sample = task_->layout.sample;
    const std::size_t first = unit_lines_.size() < sample.size() ? sample[unit_lines_.size()].line
                                                                 : task_->layout.data_line;
    refuse_totals(fmt::format("line {}", first), "header", first, first - 1);
  }
  if (!unit_lines_.empty() && rows_ == 0) {
    fail(unit_lines_[0], task_->cells[0], "there is text here, and no row has a number");
  }
  for (const std::size_t unit_line : unit_lines_) {
    options.warn(fmt::format(
        "{}: line {} has words for coordinates, such as units, and is left out", file, unit_line));
  }
  if (totals_rows_ != 0) {
    options.warn(fmt::format(
        "{}: line {} holds the columns' totals, and is left out{}", file, first_totals_line_,
        totals_rows_ == 1 ? "" : fmt::format(", with {} more like it", totals_rows_ - 1)));
  }
}

}  // namespace taut::io
