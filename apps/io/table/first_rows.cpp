#include "io/table/first_rows.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "io/bytes/degrees.hpp"
#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/points/line_stream.hpp"
#include "io/table/table_formats.hpp"

namespace taut::io {
namespace {

/// A row with numbers of its own, such as "9,9,East Gate,North Road", is a header only if it has
/// some text where the next has a number.
bool is_named_header(const record& row, const record& next, const read_options& options) {
  bool heads_numbers = !looks_like_data(row);
  for (std::size_t i = 0; i < row.cells.size() && !heads_numbers; ++i) {
    heads_numbers = !row.cells[i].empty() && !is_value(row.cells[i]) && is_value(next.cell(i));
  }
  return !row.marked &&
         ((!options.columns.empty() && names_wanted(names_in(row), options)) ||
          (heads_numbers && row.cells.size() > 1 && names_coordinates(names_in(row))));
}

/// Where every row but a header starts with a # that is part of its label, none is a comment.
bool are_all_marked(std::span<const record> rows) {
  rows = rows.subspan(!rows.empty() && !rows[0].marked ? 1 : 0);
  return !rows.empty() && std::ranges::all_of(rows, [](const record& row) {
    return row.marked && row.cells[0].find_first_not_of("#/ ") == 1 && looks_like_data(row);
  });
}

first_rows split_by(char delimiter, std::string_view text, std::size_t line,
                    const read_options& options) {
  first_rows found{{delimiter, options.quotes}, options.hash_rows, {}};
  std::vector<record>& rows = found.rows;
  record_scanner scanner{text, found.dialect, line};
  std::size_t unmarked = 0;
  for (record row; unmarked < probed_rows && scanner.next(row); rows.push_back(row)) {
    if (row.marked && rows.size() >= 2 * probed_rows && rows.back().marked) {
      rows.pop_back();  // Of a run of comments, only the last can be a header.
    }
    unmarked += row.marked ? 0 : 1;
  }
  if (found.hash_rows == hash_rule::unknown && are_all_marked(rows)) {
    found.hash_rows = hash_rule::data;
  }
  std::map<std::size_t, int> widths;
  for (record& row : rows) {
    const bool is_data = looks_like_data(row);
    row.marked &= found.hash_rows != hash_rule::data || !is_data;
    if (!row.marked && is_data && ++widths[row.cells.size()] > widths[found.width]) {
      found.width = row.cells.size();
    }
  }
  for (std::size_t i = 0; i < rows.size() && !options.header; ++i) {
    const bool named = is_named_header(rows[i], rows[std::min(i + 1, rows.size() - 1)], options);
    found.named_header = named ? i + 1 : found.named_header;
    if (!rows[i].marked && rows[i].cells.size() == found.width &&
        (named || looks_like_data(rows[i]))) {
      break;
    }
  }
  return found;
}

/// Whether some row of data has a cell for which `holds` is true.
template <class Test>
bool has_cell(const first_rows& split, Test holds) {
  return std::ranges::any_of(split.rows, [&](const record& row) {
    return !row.marked && looks_like_data(row) && std::ranges::any_of(row.cells, holds);
  });
}

/// Several numbers that another delimiter would part.
bool is_run_of_numbers(std::string_view cell) {
  std::string text{cell};
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == ';' || c == '|'; }, ' ');
  std::size_t numbers = 0;
  std::string_view rest = text;
  while (parse_number(cut_word(rest))) {
    ++numbers;
    if (rest.empty()) {
      return numbers > 1 && !is_value(cell);
    }
  }
  return false;
}

/// A header that names the coordinates counts most, then the rows of data, then those split at all.
auto fit_of(const first_rows& split) {
  const auto count = [&](auto holds) {
    return std::ranges::count_if(split.rows,
                                 [&](const record& row) { return !row.marked && holds(row); });
  };
  const auto data = count(looks_like_data);
  const std::size_t next = split.named_header;
  const bool has_next = split.width == 0 && next < split.rows.size();
  const bool headed = next != 0 && split.rows[next - 1].cells.size() ==
                                       (has_next ? split.rows[next].cells.size() : split.width);
  return std::tuple{headed, data,
                    data != 0 ? 0 : count([](const record& row) { return row.cells.size() > 1; })};
}

}  // namespace

bool is_value(std::string_view cell) {
  return parse_number(cell) || is_missing_value(cell) || parse_degrees(cell);
}

bool is_geometry(std::string_view cell) {
  const bool ends = cell.ends_with(')') || cell.ends_with('Y') || cell.ends_with('y');  // EMPTY.
  int depth = 0;
  return is_hex_wkb(cell) || (ends && is_wkt(cell) &&
                              std::ranges::none_of(cell,
                                                   [&](char c) {
                                                     depth += int{c == '('} - int{c == ')'};
                                                     return depth == 0 && c == ',';
                                                   }) &&
                              depth == 0);
}

bool looks_like_data(const record& row) {
  if (row.cells.size() == 1) {  // As most are under a wrong delimiter, so this saves much parsing.
    return is_geometry(row.cells[0]);
  }
  int values = 0;
  return std::ranges::any_of(row.cells, [&](std::string_view cell) {
    return is_value(cell) ? ++values == 2 : is_geometry(cell);
  });
}

std::vector<std::string> names_in(const record& row) {
  std::vector<std::string> names;
  names.reserve(row.cells.size());
  for (const std::string_view cell : row.cells) {
    names.push_back(as_utf8(cell_text(cell)));
  }
  return names;
}

bool names_wanted(const std::vector<std::string>& names, const read_options& options) {
  const auto is_named = [&](const std::string& name) {
    const auto number = parse_number(name);  // A column's number, unless there is no such column.
    return (!number || number->value > static_cast<double>(names.size())) &&
           find_named_column(names, name);
  };
  return std::ranges::any_of(options.columns, is_named);
}

std::string_view first_lines(byte_source& source) {
  for (std::size_t size = std::size_t{1} << 16;; size *= 2) {
    std::string_view head = source.peek(size);
    if (head.size() < size) {
      head.remove_suffix(head.ends_with('\x1a') ? 1 : 0);  // DOS's end-of-file mark.
      return head;
    }
    head = whole_lines(head.substr(0, size - 1));
    std::size_t rows = 0;
    record_scanner scanner{head, {','}};
    for (record row; rows <= probed_rows && scanner.next(row);) {
      rows += row.marked ? 0 : 1;
    }
    if (rows > probed_rows || (rows > 0 && size > longest_line)) {
      return head;
    }
    if (size > longest_line) {
      throw file_error{source.name(), "line {}: no row ends within the limit of {} MiB",
                       scanner.line(), longest_line >> 20};
    }
  }
}

// Of delimiters that fit equally well, the first here wins: the later ones also occur within cells.
// Only blanks can then be a second reading, if they part numbers that the first leaves together, or
// leave commas in numbers that the first cuts.
first_rows first_rows::of(const std::string& file, std::string_view text, std::size_t line,
                          const read_options& options) {
  first_rows by_blanks = split_by(options.delimiter.value_or(blanks), text, line, options);
  if (options.delimiter) {
    return by_blanks;
  }
  first_rows best = by_blanks;
  for (const char delimiter : {',', '|', ';', '\t'}) {
    if (first_rows split = split_by(delimiter, text, line, options);
        fit_of(split) >= fit_of(best) && fit_of(split) != decltype(fit_of(split)){}) {
      best = std::move(split);
    }
  }
  const char delimiter = best.dialect.delimiter;
  if (delimiter == blanks || fit_of(best) != fit_of(by_blanks) || std::get<0>(fit_of(best))) {
    return best;
  }
  const bool has_runs = has_cell(best, is_run_of_numbers);
  const bool cuts_numbers = delimiter == ',' && has_cell(by_blanks, [](std::string_view cell) {
                              return cell.find(',') != std::string_view::npos && is_value(cell);
                            });
  if (has_runs && cuts_numbers && !has_cell(by_blanks, is_run_of_numbers)) {
    return by_blanks;
  }
  if (cuts_numbers || (has_runs && (delimiter == ',' || delimiter == '\t'))) {
    const std::string name = delimiter == ',' ? "comma" : "tab";
    throw file_error{file,
                     "line {} may have {}s or blanks between its cells: say which with {} or {}",
                     std::ranges::find_if(best.rows, looks_like_data)->line,
                     name,
                     option{"delimiter", name},
                     option{"delimiter", "blank"}};
  }
  return best;
}

}  // namespace taut::io
