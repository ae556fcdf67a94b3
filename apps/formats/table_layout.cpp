#include "formats/table_layout.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "formats/numbers.hpp"

namespace taut::formats {
namespace {

/// Rows looked at, comments aside: far more than any title block has.
constexpr std::size_t probed_rows = 200;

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

bool looks_like_data(const record& row) {
  return !row.commented && count_values(row) >= 2;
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
          return !cell.empty() && (!is_value(cell) || cell.find(' ') != std::string_view::npos);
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
    names.push_back(cell_text(cell));
  }
  return names;
}

/// Whether the row names the columns that the user wants, or else coordinates.
bool names_columns(const record& row, std::span<const std::string> wanted) {
  const auto names = names_in(row);
  const auto is_named = [&](const std::string& name) {
    const auto number = parse_number(name);  // A column's number, unless there is no such column.
    return (!number || number->value > static_cast<double>(names.size())) &&
           find_named_column(names, name);
  };
  return std::ranges::any_of(wanted, is_named) || names_coordinates(names);
}

/// Whether a row before the data may be passed over. One with a number in it may well be data with
/// a fault, which must be reported, unless it starts with text and has another width.
bool may_be_title(const record& row, std::size_t width) {
  return !row.unclosed_quote && (row.commented || count_values(row) == 0 ||
                                 (!is_value(row.cells[0]) && row.filled() != width));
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
    if (!names_columns(row, wanted)) {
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

/// Titles and comments, up to the first row of text that is as wide as the data.
preamble find_plain_header(std::span<const record> rows, std::size_t width) {
  std::size_t i = 0;
  for (; i < rows.size() && may_be_title(rows[i], width); ++i) {
    const record& row = rows[i];
    if (!row.commented && row.filled() >= 2 && (width == 0 || row.cells.size() == width)) {
      return {.header = &row, .rows = i + 1};
    }
    if (!row.commented && width == 0) {
      break;  // With no data in sight, this is no title but a fault.
    }
  }
  return {.header = nullptr, .rows = i};
}

}  // namespace

table_layout detect_layout(std::string_view text, std::optional<char> delimiter,
                           std::span<const std::string> wanted) {
  table_layout layout;
  layout.delimiter = delimiter ? *delimiter : detect_delimiter(text);
  const std::vector<record> rows = probe(text, layout.delimiter);
  std::size_t width = usual_width(rows);
  const auto [header, skipped] =
      find_named_header(rows, width, wanted).value_or(find_plain_header(rows, width));
  const auto data = std::span{rows}.subspan(skipped);

  layout.data_offset = data.empty() ? text.size() : data.front().offset;
  layout.data_line = data.empty() ? 0 : data.front().line;
  if (header != nullptr) {
    width = header->cells.size();
  } else if (width == 0 && !data.empty()) {
    width = std::max<std::size_t>(data.front().cells.size(), 2);
  }
  layout.columns.resize(width);
  for (std::size_t column = 0; column < width; ++column) {
    int balance = 0;
    for (const record& row : data) {
      if (!row.commented && column < row.cells.size() && !row.cells[column].empty()) {
        balance += is_value(row.cells[column]) ? 1 : -1;
      }
    }
    layout.columns[column] = {.name = header != nullptr ? cell_text(header->cells[column]) : "",
                              .numeric = balance > 0};
  }
  return layout;
}

}  // namespace taut::formats
