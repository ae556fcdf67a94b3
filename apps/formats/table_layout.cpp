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
        tidiness -= std::ranges::count_if(
            row.cells, [](std::string_view cell) { return !cell.empty() && !is_value(cell); });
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
  for (const std::string_view cell : row.cells) {
    names.push_back(cell_text(cell));
  }
  return names;
}

/// Whether the row names the columns that the user wants, or else coordinates.
bool names_columns(const record& row, std::span<const std::string> wanted) {
  const auto names = names_in(row);
  const auto is_named = [&](const std::string& name) {
    return !parse_number(name) && find_named_column(names, name);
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

preamble find_preamble(std::span<const record> rows, std::size_t width,
                       std::span<const std::string> wanted) {
  // A header is known for sure by its names, and then all that follows it is data.
  const auto is_data = [&](const record& row) {
    return looks_like_data(row) && row.cells.size() == width && !names_columns(row, wanted);
  };
  const auto before_data = rows.first(std::ranges::find_if(rows, is_data) - rows.begin());
  for (const bool commented : {false, true}) {
    for (std::size_t i = before_data.size(); i-- > 0;) {
      const record& row = rows[i];
      const bool fits =
          row.cells.size() == width ||
          (!commented && row.cells.size() > 1 && (width == 0 || row.cells.size() + 1 >= width));
      if (row.commented == commented && fits && names_columns(row, wanted)) {
        return {.header = &row, .rows = i + 1};
      }
    }
  }
  preamble found;
  for (; found.rows < rows.size() && may_be_title(rows[found.rows], width); ++found.rows) {
    const record& row = rows[found.rows];
    if (!row.commented && width == 0) {
      // With no data in sight, nothing after the first row can be excused as a title.
      return row.filled() >= 2 ? preamble{.header = &row, .rows = found.rows + 1} : found;
    }
    if (!row.commented && row.cells.size() == width && row.filled() >= 2) {
      found.header = &row;
    }
  }
  return found;
}

}  // namespace

table_layout detect_layout(std::string_view text, std::optional<char> delimiter,
                           std::span<const std::string> wanted) {
  table_layout layout;
  layout.delimiter = delimiter ? *delimiter : detect_delimiter(text);
  const std::vector<record> rows = probe(text, layout.delimiter);
  std::size_t width = usual_width(rows);
  const auto [header, skipped] = find_preamble(rows, width, wanted);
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
