#include "io/table/table_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "io/bytes/degrees.hpp"
#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/points/line_stream.hpp"
#include "io/table/first_rows.hpp"

namespace taut::io {
namespace {

using name_list = std::vector<std::string>;
using row_span = std::span<const record>;

bool is_count(const record& row) {
  return row.cells.size() == 1 && parse_count(row.cells[0]);
}

/// The whole numbers in a column; none unless it has only those.
std::vector<double> whole_numbers(row_span data, std::size_t column) {
  std::vector<double> numbers;
  for (const record& row : data) {
    const auto number = parse_count(row.cell(column));
    if (!number) {
      return {};
    }
    numbers.push_back(static_cast<double>(*number));
  }
  return numbers;
}

/// Whether most cells of the column, empty ones aside, are such.
template <class Test>
bool mostly(row_span data, std::size_t column, Test holds) {
  int balance = 0;
  for (const record& row : data) {
    if (!row.cell(column).empty()) {
      balance += holds(row.cell(column)) ? 1 : -1;
    }
  }
  return balance > 0;
}

bool has_fractions(row_span data, std::size_t column) {
  return mostly(data, column, [](std::string_view cell) {
    return cell.find_first_of(".,") != std::string_view::npos && is_value(cell);
  });
}

/// Whether the numbers of a column that is followed by `others` may be the rows' own: whole ones
/// that count up or down, or that stand before a point with fractions. A raster's x counts beside a
/// y that stays, and a line's beside numbers that move as evenly.
bool may_label_rows(row_span sample, std::size_t column, std::span<const std::size_t> others) {
  std::vector<record> data;
  std::ranges::copy_if(sample, std::back_inserter(data), [column](const record& row) {
    return parse_number(row.cell(column)).has_value();
  });
  if (others.size() < 2 || whole_numbers(data, column).size() < 3) {
    return false;
  }
  const auto steps_of = [&](std::size_t own) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < data.size(); ++i) {
      steps.push_back(parse_number(data[i].cell(own)).value_or(number{}).value -
                      parse_number(data[i - 1].cell(own)).value_or(number{}).value);
    }
    std::ranges::sort(steps);
    return steps;
  };
  const std::array steps{steps_of(column), steps_of(others[0]), steps_of(others[1])};
  const auto is_even = [&](int k) { return steps.at(k).front() == steps.at(k).back(); };
  const bool is_regular = is_even(1) && (steps[1][0] == 0 || is_even(2));
  const bool moves_one_way = steps[0].front() * steps[0].back() > 0 && !is_regular;
  if (has_fractions(data, others[0]) && has_fractions(data, others[1])) {
    return moves_one_way || others.size() > 2;
  }
  // A few points may be in order by chance.
  return moves_one_way && (std::fabs(steps[0][steps[0].size() / 2]) == 1 ||
                           (steps[0][0] > 0 && data.size() >= (is_even(0) ? 4U : 5U)));
}

/// 'x' for a column of E and W, alone or on angles, and 'y' for one of N and S.
char hemisphere_axis(row_span data, std::size_t column, bool alone) {
  for (const std::string_view letters : {"EW", "NS"}) {
    if (mostly(data, column, [&](std::string_view cell) {
          const char letter = alone ? cell[0] : parse_degrees(cell).value_or(angle{}).hemisphere;
          return letters.find(letter) != std::string_view::npos && (!alone || cell.size() == 1);
        })) {
      return letters == "EW" ? 'x' : 'y';
    }
  }
  return 0;
}

/// R's row labels are alone in quotes, or else count from 1.
bool has_row_labels(row_span data, bool may_count = true) {
  const std::vector<double> labels =
      whole_numbers(data.first(std::min<std::size_t>(data.size(), 3)), 0);
  return (may_count && labels.size() == 3 && labels[0] <= 1 && labels[1] == labels[0] + 1 &&
          labels[2] == labels[0] + 2) ||
         (data[0].text.starts_with('"') &&
          std::ranges::count(data[0].text, '"') < 2 * std::ssize(data[0].cells));
}

/// Whether a row of text is as wide as the data. A delimiter may end each row of that, and R has no
/// name for its row labels.
bool fits_as_header(const record& row, row_span later, std::size_t width) {
  if (row.cells.size() + 1 != width || later.empty() || !looks_like_data(later[0])) {
    return width == 0 || row.cells.size() == width || row.filled() == width;
  }
  return later[0].filled() < width || has_row_labels(later);
}

/// The rows that titles and a header take up. A row with a number may well be data with a fault,
/// which must be reported, unless it has just that one, after text, and another width.
std::size_t count_plain_preamble(const first_rows& found, bool& has_header) {
  const std::size_t width = found.width;
  std::size_t titles = 0;
  for (std::size_t i = 0; i < found.rows.size(); ++i) {
    const record& row = found.rows[i];
    if (row.marked) {
      continue;
    }
    const row_span later = row_span{found.rows}.subspan(i + 1);
    const bool is_text = std::ranges::none_of(row.cells, is_value);
    const bool fits = row.cells.size() == width || row.filled() == width;
    const bool is_title = !row.unclosed_quote && !looks_like_data(row) &&
                          (is_text || (!is_value(row.cells[0]) && !fits));
    has_header =
        is_title ? is_text && (row.filled() > 1 || width == 1) && fits_as_header(row, later, width)
                 : fits && row.cells[0].empty() && counts_columns(row, 1);
    if (has_header) {
      return i + 1;
    }
    // With no number in sight, text is no title but a fault.
    if (!is_title || (width == 0 && (later.empty() || !parse_number(later[0].cells[0])))) {
      break;
    }
    titles = i + 1;
  }
  return titles;
}

/// Between blanks, "X (m)" is one name, and "48.5 N" has one. R leaves out the name of its row
/// labels. An array's columns are x, y and z.
name_list names_in_header(const record& header, row_span data, char delimiter) {
  name_list names;
  if (const bool indexed = header.cells[0].empty(); counts_columns(header, indexed ? 1 : 0)) {
    names = indexed ? name_list{"", "x", "y", "z"} : name_list{"x", "y", "z"};
    names.resize(header.cells.size());
    return names;
  }
  for (const std::string& name : names_in(header)) {
    if (delimiter == blanks && !names.empty() && name.find_first_of("([") == 0) {
      names.back() += ' ' + name;
    } else if (delimiter != blanks || !names.empty() || name != "%") {  // MATLAB's comment mark.
      names.push_back(name);
    }
  }
  const std::size_t width = data.empty() ? 0 : data[0].filled();
  if (width == names.size() + 1 &&
      has_row_labels(data, delimiter == blanks || !names_coordinates(names))) {
    names.emplace(names.begin());
  }
  for (std::size_t column = 0;
       delimiter == blanks && column <= names.size() && names.size() < width; ++column) {
    names.insert(names.begin() + static_cast<int>(column),
                 hemisphere_axis(data, column, true) != 0 ? 1 : 0, "");
  }
  return names;
}

/// The words after any label that ends in a colon. Units in brackets are left out.
name_list words_in(std::string_view line) {
  constexpr std::string_view separators = " \t,;|#%/\"\r\n";
  line.remove_prefix(line.rfind(':') + 1);
  name_list words;
  for (std::size_t at = 0;
       words.size() <= most_columns &&
       (at = line.find_first_not_of(separators, at)) != std::string_view::npos;) {
    const bool is_unit = line[at] == '(' || line[at] == '[';
    const std::size_t end =
        std::min(line.find_first_of(is_unit ? ")]" : separators, at), line.size());
    if (const std::string_view word = line.substr(at, end - at); !is_unit && word != "and") {
      words.push_back(as_utf8(cell_text(word)));
    }
    at = end + (is_unit ? 1 : 0);
  }
  return words;
}

/// The names that comments or titles give, as "# id x y" does over rows with commas. One that has
/// y or a row's label before x must fit the columns.
name_list names_in_remarks(const std::string& file, row_span remarks, std::size_t width,
                           char delimiter, const read_options& options) {
  const auto is_header = [&](const name_list& own) {
    return own.size() == width && (names_wanted(own, options) || names_coordinates(own));
  };
  name_list names;
  std::size_t misfit = 0;
  for (const record& row : remarks) {
    constexpr std::size_t longest_name = 100;
    if (row.text.size() > longest_name * (width + 10)) {
      continue;
    }
    name_list cells = names_in(row);
    cells[0].erase(0, cells[0].find_first_not_of("#/ "));
    const name_list words = words_in(row.text);
    const named_axes named = find_named_axes(words);
    if (delimiter != blanks && is_header(cells) && !looks_like_data(row)) {
      names = cells;
    } else if (words.empty() || std::ranges::any_of(words, is_value)) {
      continue;
    } else if (is_header(words) || (words.size() == width && is_no_coordinate(words[0]))) {
      names = words;
    } else if (named.rank == certainty::sure && named.axes[0] != 0 &&
               (named.axes[1] < named.axes[0] ||
                (width > 2 &&
                 (is_no_coordinate(words[0]) || is_no_coordinate(words[named.axes[0] - 1]))))) {
      misfit = row.line;
    }
  }
  if (names.empty() && misfit != 0 && options.columns.empty()) {
    throw file_error{file,
                     "line {} puts another column before x and y, or y before x, but does not fit "
                     "the {} columns: give {} by number",
                     misfit, width, option{"columns"}};
  }
  return names;
}

/// Finds degrees whose hemispheres have columns of their own, as in 48.5,N,2.7,E.
void pair_hemispheres(table_layout& layout) {
  for (const int step : {1, -1}) {
    std::string axes(layout.columns.size(), '\0');
    for (std::size_t column = step < 0 ? 1 : 0; column < axes.size(); ++column) {
      const char axis = hemisphere_axis(layout.sample, column + step, true);
      axes[column] = axis != 0 && has_fractions(layout.sample, column) ? axis : '\0';
    }
    if (std::ranges::count(axes, 'x') == 1 && std::ranges::count(axes, 'y') == 1) {
      layout.columns[axes.find('x')].geographic_axis = 'x';
      layout.columns[axes.find('y')].geographic_axis = 'y';
      layout.hemisphere_step = step;
      return;
    }
  }
}

void describe_columns(name_list names, table_layout& layout) {
  const row_span data{layout.sample};
  column_list numeric;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto has_geometry = [column](const record& row) { return is_geometry(row.cell(column)); };
    layout.columns.push_back({.name = std::move(names[column]),
                              .numeric = mostly(data, column, is_value),
                              .geometry = std::ranges::any_of(data, has_geometry),
                              .geographic_axis = hemisphere_axis(data, column, false)});
    if (layout.columns.back().numeric) {
      numeric.push_back(column);
    }
  }
  for (std::size_t k = 0; k < std::min<std::size_t>(numeric.size(), 2); ++k) {  // One may be a key.
    layout.columns[numeric[k]].may_label =
        may_label_rows(data, numeric[k], std::span{numeric}.subspan(k + 1));
  }
  pair_hemispheres(layout);
}

/// Whether the text starts as a chemist's XYZ file does: a count, a title, and rows from line 3 on.
bool has_count_and_title(const first_rows& found, const read_options& options) {
  const row_span rows{found.rows};
  const auto third = std::ranges::find(rows, std::size_t{3}, &record::line);
  return found.dialect.delimiter == blanks && third != rows.end() && rows[0].line == 1 &&
         is_count(rows[0]) && looks_like_data(*third) &&
         (found.named_header == 0 || options.format == "xyz") &&
         (rows[1].line == 3 || rows[1].marked || !looks_like_data(rows[1]) ||
          rows[1].cells.size() != found.width);
}

/// Passes the lines that the user says come before the data, and returns the last few.
std::string read_stated_preamble(byte_source& source, std::uint64_t lines) {
  std::string text;
  for (std::size_t line = 0; line < lines;) {
    const auto own = read_header_line(source, line);
    if (!own) {
      throw file_error{source.name(), "it has {} lines, which is fewer than {} says", line,
                       option{"header"}};
    }
    text += lines - line < probed_rows && text.size() < longest_line ? *own + '\n' : "";
  }
  return text;
}

/// What stands before a table's data.
struct preamble {
  std::optional<record> header;
  std::vector<record> remarks;  ///< Titles and comments.

  /// Of those lines, the header is the first that names the coordinates, or the last that fits.
  void add_stated(std::string_view text, const first_rows& found, const read_options& options) {
    const auto names_them = [&](const record& row) {
      return names_coordinates(names_in(row)) || names_wanted(names_in(row), options);
    };
    record_scanner scanner{text, found.dialect,
                           options.header.value_or(0) + 1 - std::ranges::count(text, '\n')};
    for (record row; scanner.next(row); remarks.push_back(row)) {
      if (!row.marked && !(header && names_them(*header)) &&
          (row.cells.size() == found.width || names_them(row))) {
        header = row;
      }
    }
  }

  /// Takes the first `passed` rows, and the comments that follow. The others are the sample.
  void add_rows(const first_rows& found, std::size_t passed, table_layout& layout) {
    for (std::size_t i = 0; i < found.rows.size(); ++i) {
      const record& row = found.rows[i];
      const bool is_remark = i < passed || row.marked || (layout.titled && row.line < 3);
      layout.counted |= layout.sample.empty() && is_count(row) && found.width > 1 &&
                        (!is_remark || layout.titled);
      if (!is_remark && (!layout.counted || row.cells.size() == found.width)) {
        layout.sample.push_back(row);
      } else if (layout.sample.empty()) {
        remarks.push_back(row);
      }
    }
  }
};

/// A name for each column, which is empty where the table gives none.
name_list column_names(const std::string& file, const preamble& before, std::size_t width,
                       const table_layout& layout, const read_options& options) {
  const row_span data{layout.sample};
  name_list names = before.header ? names_in_header(*before.header, data, layout.dialect.delimiter)
                                  : names_in_remarks(file, before.remarks, width,
                                                     layout.dialect.delimiter, options);
  std::size_t widest = 0;
  for (const record& row : data) {
    widest = std::max(widest, row.cells.size());
  }
  if (before.header && layout.dialect.delimiter == blanks && width != 0 && names.size() > widest) {
    if (options.columns.empty() || names_wanted(names, options)) {
      throw file_error{file,
                       "line {} has {} names, but no row has more than {} cells: put names with "
                       "blanks in quotes, or give {} by number",
                       before.header->line,
                       names.size(),
                       widest,
                       option{"columns"}};
    }
    names.clear();
  }
  if (!names.empty()) {
    return names;
  }
  constexpr double heaviest_element = 118;
  if (const auto first = whole_numbers(data, 0); layout.titled && width >= 4 && !first.empty() &&
                                                 std::ranges::min(first) >= 1 &&
                                                 std::ranges::max(first) <= heaviest_element) {
    names = {"element", "x", "y", "z"};
  }
  names.resize(width != 0 || widest == 0 ? width : std::max<std::size_t>(widest, 2));
  return names;
}

}  // namespace

bool counts_columns(const record& row, std::size_t first) {
  for (std::size_t k = first; k < row.cells.size(); ++k) {
    if (row.cells[k] != std::to_string(k - first)) {
      return false;
    }
  }
  return row.cells.size() >= first + 2;
}

table_layout detect_layout(byte_source& source, const read_options& options) {
  const std::string stated = read_stated_preamble(source, options.header.value_or(0));
  table_layout layout;
  layout.data_line = options.header.value_or(0) + 1;
  layout.head = std::make_unique<const std::string>(first_lines(source));
  const first_rows found = first_rows::of(source.name(), *layout.head, layout.data_line, options);
  layout.dialect = found.dialect;
  layout.hash_rows = found.hash_rows;
  layout.titled = has_count_and_title(found, options);

  std::size_t passed = found.named_header;
  bool ends_in_header = passed != 0;
  if (passed == 0 && !options.header && !layout.titled) {
    passed = count_plain_preamble(found, ends_in_header);
  }
  preamble before{ends_in_header ? std::optional{found.rows[passed - 1]} : std::nullopt, {}};
  before.add_stated(stated, found, options);
  before.add_rows(found, passed, layout);
  layout.has_header = before.header.has_value();
  describe_columns(column_names(source.name(), before, found.width, layout, options), layout);

  if (passed != 0 && !layout.titled) {
    const record& last = found.rows[passed - 1];
    layout.data_line = last.line;
    for (std::string_view lines = last.text; !lines.empty(); cut_line(lines)) {
      ++layout.data_line;
    }
    source.skip(last.text.data() + last.text.size() - layout.head->data());
  }
  return layout;
}

}  // namespace taut::io
