#include "io/table/table_layout.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/numbers.hpp"
#include "io/points/line_stream.hpp"
#include "io/table/loose_header.hpp"
#include "io/table/table_formats.hpp"

namespace taut::io {
namespace {

std::vector<record> probe(std::string_view text, char delimiter) {
  record_scanner scanner{text, delimiter};
  std::vector<record> rows;
  record row;
  for (std::size_t counted = 0; counted < probed_rows && scanner.next(row);) {
    // Of a run of comments, only the last can be a header.
    if (row.commented && !rows.empty() && rows.back().commented && rows.size() >= probed_rows) {
      rows.pop_back();
    }
    counted += row.commented ? 0 : 1;
    rows.push_back(row);
  }
  return rows;
}

bool is_value(std::string_view cell) {
  return parse_number(cell) || is_missing_value(cell);
}

std::size_t count_values(const record& row) {
  return std::ranges::count_if(row.cells, is_value);
}

/// A geometry that the wrong delimiter has cut, or left other cells with, is none.
bool is_geometry(std::string_view cell) {
  const bool ends = cell.ends_with(')') || cell.ends_with('Y') || cell.ends_with('y');  // EMPTY.
  return ends && is_wkt(cell) && std::ranges::count(cell, '(') == std::ranges::count(cell, ')');
}

bool looks_like_data(const record& row) {
  return !row.commented && (count_values(row) >= 2 || std::ranges::any_of(row.cells, is_geometry));
}

/// The delimiter that finds two numbers in the most rows; then the one that leaves the least text
/// in those, which tells "1,5;2,5" from "1,5,2,5"; then the one that splits the most rows at all.
char detect_delimiter(std::string_view text) {
  using score = std::tuple<int, std::ptrdiff_t, int>;
  score best{};
  char chosen = blanks;
  for (const char delimiter : {'\t', ';', '|', ',', blanks}) {
    score fit{};
    auto& [data_rows, tidiness, split_rows] = fit;
    for (const record& row : probe(text, delimiter)) {
      if (looks_like_data(row)) {
        ++data_rows;
        tidiness -= std::ranges::count_if(row.cells, [](std::string_view cell) {
          return !cell.empty() && !is_geometry(cell) &&
                 (!is_value(cell) || cell.find(' ') != std::string_view::npos);
        });
      }
      split_rows += !row.commented && row.cells.size() >= 2 ? 1 : 0;
    }
    if (fit > best) {
      best = fit;
      chosen = delimiter;
    }
  }
  return chosen;
}

/// The most usual number of cells in the rows that look like data; 0 if none does.
std::size_t usual_width(std::span<const record> rows) {
  std::map<std::size_t, int> widths;
  std::size_t usual = 0;
  for (const record& row : rows) {
    if (looks_like_data(row) && ++widths[row.cells.size()] > widths[usual]) {
      usual = row.cells.size();
    }
  }
  return usual;
}

std::vector<std::string> names_in(const record& row) {
  std::vector<std::string> names;
  names.reserve(row.cells.size());
  for (const std::string_view cell : row.cells) {
    names.push_back(as_utf8(cell_text(cell)));
  }
  return names;
}

/// Whether the row names a column that the user wants.
bool names_wanted(const record& row, std::span<const std::string> wanted) {
  const auto names = names_in(row);
  return std::ranges::any_of(wanted, [&](const std::string& name) {
    const auto number = parse_number(name);  // A column's number, unless there is no such column.
    return (!number || number->value > static_cast<double>(names.size())) &&
           find_named_column(names, name);
  });
}

/// Whether the first of `rows` names the wanted columns, or else coordinates. A row with numbers of
/// its own, such as "9,9,East Gate,North Road", must also have some text where the next has one.
bool starts_with_names(std::span<const record> rows, std::span<const std::string> wanted) {
  const record& row = rows.front();
  bool heads_numbers = !looks_like_data(row);
  for (std::size_t i = 0; rows.size() > 1 && i < std::min(row.cells.size(), rows[1].cells.size());
       ++i) {
    heads_numbers |= !row.cells[i].empty() && !is_value(row.cells[i]) && is_value(rows[1].cells[i]);
  }
  return names_wanted(row, wanted) || (heads_numbers && names_coordinates(names_in(row)));
}

/// Whether a row before the data may be passed over. One with a number in it may well be data with
/// a fault, which must be reported, unless it has just that one, after text, and another width.
bool may_be_title(const record& row, std::size_t width) {
  const std::size_t values = count_values(row);
  const bool other_width = row.filled() != width && row.cells.size() != width;
  return !row.unclosed_quote && !looks_like_data(row) &&
         (values == 0 || (values == 1 && !is_value(row.cells[0]) && other_width));
}

/// Whether the first cells of the data are 0, 1, 2... or 1, 2, 3..., as row labels are.
bool counts_rows(std::span<const record> data, std::size_t at_least) {
  std::optional<std::uint64_t> last;
  std::size_t counted = 0;
  for (const record& row : data) {
    if (!row.commented) {
      const auto number = parse_count(row.cells[0]);
      if (!number || (last ? *number != *last + 1 : *number > 1)) {
        return false;
      }
      last = number;
      ++counted;
    }
  }
  return counted >= at_least;
}

/// Whether the cells from `first` on are 0, 1, 2..., which is how pandas names an array's columns.
bool counts_columns(const record& row, std::size_t first) {
  for (std::size_t k = first; k < row.cells.size(); ++k) {
    if (row.cells[k] != std::to_string(k - first)) {
      return false;
    }
  }
  return !row.commented && row.cells.size() >= first + 2;
}

struct preamble {
  const record* header = nullptr;
  std::size_t rows = 0;
};

/// A header that is known for sure by its names. All that follows it is data.
std::optional<preamble> find_named_header(std::span<const record> rows, std::size_t width,
                                          std::span<const std::string> wanted) {
  std::optional<preamble> misfit;
  std::optional<preamble> in_comment;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const record& row = rows[i];
    const bool fits = row.cells.size() == width;
    if (!starts_with_names(rows.subspan(i), wanted)) {
      if (fits && looks_like_data(row)) {
        break;
      }
    } else if (!row.commented && fits) {
      return preamble{.header = &row, .rows = i + 1};
    } else if (!row.commented || fits) {
      (row.commented ? in_comment : misfit) = {.header = &row, .rows = i + 1};
    }
  }
  return misfit ? misfit : in_comment;
}

/// Titles, up to the first row of text that is as wide as the data.
preamble find_plain_header(std::span<const record> rows, std::size_t width) {
  preamble titles;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const record& row = rows[i];
    if (row.commented) {
      continue;
    }
    if (row.cells[0].empty() && counts_columns(row, 1) && row.cells.size() == width) {
      return {.header = &row, .rows = i + 1};
    }
    if (!may_be_title(row, width)) {
      break;
    }
    const bool fits = width == 0 || row.cells.size() == width ||
                      (row.cells.size() + 1 == width && counts_rows(rows.subspan(i + 1), 3));
    if ((row.filled() >= 2 || width == 1) && count_values(row) == 0 && fits) {
      return {.header = &row, .rows = i + 1};
    }
    if (width == 0 && (i + 1 == rows.size() || !parse_number(rows[i + 1].cells[0]))) {
      break;  // With no number in sight, this is no title but a fault.
    }
    titles.rows = i + 1;
  }
  return titles;
}

/// A name for each column. Between blanks, "X (m)" is one name; and R leaves out the name of its
/// first column, whose row labels count up or are alone in quotes. An array's columns are x, y and
/// z.
std::vector<std::string> column_names(const record& header, std::span<const record> data,
                                      char delimiter, std::string_view text) {
  std::vector<std::string> names;
  if (counts_columns(header, 1)) {
    names = {"", "x", "y", "z"};
    names.resize(header.cells.size());
    return names;
  }
  for (const std::string& name : names_in(header)) {
    if (names.empty() && name == "%" && delimiter == blanks) {
      continue;  // MATLAB's comment mark.
    }
    if (delimiter == blanks && !names.empty() && (name.starts_with('(') || name.starts_with('['))) {
      names.back() += ' ' + name;
    } else {
      names.push_back(name);
    }
  }
  const auto is_quoted = [text](std::string_view cell) {
    return !cell.empty() && cell.data() != text.data() &&
           text[cell.data() - text.data() - 1] == '"';
  };
  if (!data.empty() && data[0].filled() == names.size() + 1 &&
      ((is_quoted(data[0].cells[0]) && !std::ranges::all_of(data[0].cells, is_quoted)) ||
       (!header.commented && counts_rows(data, 3) &&
        (delimiter == blanks || !names_coordinates(names))))) {
    names.emplace(names.begin());
  }
  return names;
}

bool is_mostly_numbers(std::span<const record> data, std::size_t column) {
  int balance = 0;
  for (const record& row : data) {
    if (!row.commented && column < row.cells.size() && !row.cells[column].empty()) {
      balance += is_value(row.cells[column]) ? 1 : -1;
    }
  }
  return balance > 0;
}

bool holds_geometry(std::span<const record> data, std::size_t column) {
  return std::ranges::any_of(data, [column](const record& row) {
    return !row.commented && column < row.cells.size() && is_geometry(row.cells[column]);
  });
}

/// Instruments and data servers write a row such as "UTC,degrees_north,[m]" below the header.
bool holds_units(const record& row) {
  const auto is_unit = [](std::string_view cell) {
    constexpr std::string_view units =
        " m mm cm km ft in px deg degree degrees degrees_east degrees_north rad meter meters metre "
        "metres feet \u00b0 \xb0 ";
    if (cell.size() > 2 && cell.find_first_of("([") == 0) {
      cell = cell.substr(1, cell.size() - 2);
    }
    return !cell.empty() && units.find(' ' + lower_case(cell) + ' ') != std::string_view::npos;
  };
  return std::ranges::count_if(row.cells, is_unit) >= 2 &&
         std::ranges::none_of(row.cells, [](auto cell) { return parse_number(cell).has_value(); });
}

std::size_t widest_row(std::span<const record> data) {
  std::size_t widest = 0;
  for (const record& row : data) {
    widest = std::max(widest, row.commented ? 0 : row.cells.size());
  }
  return widest;
}

message doubt_of_bare_table(std::span<const record> data, std::size_t width, char delimiter) {
  if (width >= 3 && counts_rows(data, 4)) {
    return message::of("column 1 is read as x, but it counts the rows: {} names the coordinates",
                       option{"columns"});
  }
  if (delimiter == ',' && data.size() > 2 && counts_columns(data[0], 0)) {
    return fmt::format(
        "line {} is read as a point; if it is a data frame's header, save that with no header or "
        "with names",
        data[0].line);
  }
  return {};
}

/// Passes a row that has just the number of those that follow, as scanners' programs write one.
/// Returns the first row from `skipped` on that is no comment.
std::size_t pass_promise(std::span<const record> rows, std::size_t width, std::size_t& skipped,
                         table_layout& layout) {
  const std::size_t first =
      std::ranges::find(rows.subspan(skipped), false, &record::commented) - rows.begin();
  if (width >= 2 && first < rows.size() && rows[first].cells.size() == 1) {
    layout.promised_rows = parse_count(rows[first].cells[0]);
    layout.promise_line = rows[first].line;
    skipped = layout.promised_rows ? first + 1 : skipped;
  }
  return first;
}

}  // namespace

std::string_view first_rows(byte_source& source) {
  for (std::size_t size = std::size_t{1} << 16;; size *= 2) {
    std::string_view head = source.peek(size);
    if (head.size() < size) {
      head.remove_suffix(head.ends_with('\x1a') ? 1 : 0);  // DOS's end-of-file mark.
      return head;
    }
    head = whole_lines(head.substr(0, size - 1));
    std::size_t rows = 0;
    record_scanner scanner{head, ','};
    for (record row; rows <= probed_rows && scanner.next(row);) {
      rows += row.commented ? 0 : 1;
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

table_layout detect_layout(const std::string& file, std::string_view text,
                           std::optional<char> delimiter, std::span<const std::string> wanted) {
  table_layout layout;
  layout.delimiter = delimiter ? *delimiter : detect_delimiter(text);
  const std::vector<record> rows = probe(text, layout.delimiter);
  const std::size_t width = usual_width(rows);
  auto [header, skipped] =
      find_named_header(rows, width, wanted).value_or(find_plain_header(rows, width));
  skipped += header != nullptr && skipped < rows.size() && holds_units(rows[skipped]) ? 1 : 0;
  const std::size_t first = pass_promise(rows, width, skipped, layout);
  const auto data = std::span{rows}.subspan(skipped);
  if (skipped != 0) {
    const record& before = rows[skipped - 1];
    record_scanner scanner{text, layout.delimiter, before.offset, before.line};
    record passed;
    scanner.next(passed);
    layout.data_offset = scanner.offset();
    layout.data_line = scanner.line();
  }

  std::vector<std::string> names =
      header != nullptr
          ? column_names(*header, data, layout.delimiter, text)
          : names_in_comments(file, text.substr(0, first < rows.size() ? rows[first].offset : 0),
                              width, !wanted.empty());
  if (names.empty() && wanted.empty()) {
    layout.doubt = doubt_of_bare_table(data, width, layout.delimiter);
  }
  const std::size_t widest = widest_row(data);
  if (names.empty()) {
    names.resize(width != 0 || widest == 0 ? width : std::max<std::size_t>(widest, 2));
  }
  if (header != nullptr && layout.delimiter == blanks && width != 0 && names.size() > widest) {
    if (wanted.empty() || names_wanted(*header, wanted)) {
      throw file_error{file,
                       "line {} has {} names, but no row has more than {} cells: put names with "
                       "blanks in quotes, or give {} by number",
                       header->line,
                       names.size(),
                       widest,
                       option{"columns"}};
    }
    names.assign(width, "");
  }
  for (std::string& name : names) {
    layout.columns.push_back({.name = std::move(name),
                              .numeric = is_mostly_numbers(data, layout.columns.size()),
                              .geometry = holds_geometry(data, layout.columns.size())});
  }
  return layout;
}

}  // namespace taut::io
