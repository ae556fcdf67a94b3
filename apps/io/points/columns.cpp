#include "io/points/columns.hpp"

#include <algorithm>
#include <unordered_map>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/numbers.hpp"
#include "io/bytes/suggestion.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::io {
namespace {

bool has_header(std::span<const column_info> columns) {
  return std::ranges::any_of(columns, [](const column_info& c) { return !c.name.empty(); });
}

std::string describe(std::span<const column_info> columns) {
  if (!has_header(columns)) {
    return fmt::format("there is no header, and the columns are 1 to {}", columns.size());
  }
  constexpr std::size_t most_shown = 30;
  std::vector<std::string> shown;
  for (const column_info& column : columns.first(std::min(columns.size(), most_shown))) {
    shown.push_back(excerpt(column.name));
  }
  return fmt::format("the columns are {}{}", joined(shown, ", "),
                     columns.size() > most_shown ? ", ..." : "");
}

[[noreturn]] void throw_ambiguous(std::span<const column_info> columns, std::string_view file) {
  throw file_error{file, "cannot tell which columns are x and y: name them with {} ({})",
                   option{"columns"}, describe(columns)};
}

[[noreturn]] void throw_two_readings(std::span<const column_info> columns, std::string_view file,
                                     const std::string& doubt, const column_list& one,
                                     const column_list& other) {
  throw file_error{file, "{}: say which are the coordinates, with {} or {}", doubt,
                   columns_option(columns, one), columns_option(columns, other)};
}

/// The letters on a column's angles name it, if nothing else does.
std::string telling_name(const column_info& column) {
  if (column.geographic_axis == 0 || axis_named(column.name) != 0) {
    return column.name;
  }
  return column.geographic_axis == 'x' ? "longitude" : "latitude";
}

void require_one_reading(std::span<const column_info> columns, std::string_view file,
                         const named_axes& named) {
  const column_list& axes = named.axes;
  if (!named.rival.empty()) {
    throw_two_readings(columns, file, "two sets of columns are named like a position", axes,
                       named.rival);
  }
  if (columns[axes[0]].geographic_axis == 'y' || columns[axes[1]].geographic_axis == 'x') {
    throw_two_readings(columns, file, "the columns' names do not fit their N, S, E and W", axes,
                       {axes[1], axes[0]});
  }
}

/// The first of some columns of numbers in a table with no header.
column_list bare_columns(std::span<const column_info> columns, std::string_view file,
                         const column_list& numeric) {
  const auto three_from = [&](std::ptrdiff_t first) {
    return column_list(numeric.begin() + first,
                       numeric.begin() + std::min(first + 3, std::ssize(numeric)));
  };
  if (numeric.size() > 2 && columns[numeric[0]].may_label) {
    throw_two_readings(columns, file,
                       fmt::format("column {} may be x, or may number the rows", numeric[0] + 1),
                       three_from(0), three_from(1));
  }
  return three_from(0);
}

}  // namespace

std::string loose_name(std::string_view name) {
  std::string loose = lower_case(name);
  std::erase_if(loose, [](char c) { return c == ' ' || c == '_'; });
  return loose;
}

std::optional<std::size_t> find_named_column(std::span<const std::string> names,
                                             std::string_view wanted) {
  auto found = std::ranges::find(names, wanted);
  if (found == names.end()) {
    found = std::ranges::find(names, loose_name(wanted), loose_name);
  }
  if (loose_name(wanted).empty() || found == names.end()) {
    return std::nullopt;
  }
  return found - names.begin();
}

column_list requested_columns(std::span<const column_info> columns,
                              std::span<const std::string> wanted, std::string_view file) {
  const auto names = names_of(columns);
  std::unordered_map<std::string_view, column_list> called;
  for (std::size_t column = 0; column < names.size() && !wanted.empty(); ++column) {
    called[names[column]].push_back(column);
  }
  std::unordered_map<std::string_view, std::size_t> times;
  column_list chosen;
  for (const std::string& word : wanted) {
    const bool by_number = word.starts_with(number_mark);
    const std::string name = word.substr(by_number ? 1 : 0);
    auto named = name.empty() || by_number ? called.end() : called.find(name);
    if (named == called.end() && !by_number) {
      const auto column = find_named_column(names, name);
      named = column ? called.find(names[*column]) : named;
    }
    if (named != called.end()) {
      chosen.push_back(named->second[times[named->first]++ % named->second.size()]);
    } else if (const auto number = parse_count(name).value_or(0); number - 1 < columns.size()) {
      chosen.push_back(number - 1);
    } else {
      throw missing_field{file, "no column {}{}: {}", excerpt(name), suggestion(name, names),
                          describe(columns)};
    }
  }
  for (const std::size_t column : chosen) {
    if (times[names[column]] % called[names[column]].size() != 0) {
      throw file_error{file, "several columns are named {}: give {} their numbers",
                       excerpt(names[column]), option{"columns"}};
    }
  }
  return chosen;
}

option columns_option(std::span<const column_info> columns, const column_list& chosen) {
  const auto names = names_of(columns);
  std::vector<std::string> words;
  for (const std::size_t column : chosen) {
    const std::string& name = names[column];
    const bool serves = !name.empty() && name.size() <= 40 &&
                        std::ranges::count(names, name) == 1 &&
                        name.find_first_of(" ,;|&<>()[]$`'\"\\") == std::string::npos;
    words.push_back(serves ? name : std::to_string(column + 1));
  }
  return {"columns", joined(words, ",")};
}

column_list coordinate_columns(std::span<const column_info> columns, std::string_view file,
                               const column_list& keys) {
  const bool has_names = has_header(columns);
  std::vector<std::string> names = names_of(columns);
  column_list eligible;
  column_list numeric;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (std::ranges::count(keys, column) != 0) {
      names[column].clear();
      continue;
    }
    names[column] = telling_name(columns[column]);
    if (!has_names || !is_row_label(names[column])) {
      eligible.push_back(column);
      if (columns[column].numeric) {
        numeric.push_back(column);
      }
    }
  }

  // Faint names count only if no two other columns can be the point.
  const named_axes named = find_named_axes(names);
  if (named.rank > certainty::faint ||
      (named.rank == certainty::faint && numeric.size() < named.axes.size() + 2)) {
    require_one_reading(columns, file, named);
    return named.axes;
  }
  if (!has_names && numeric.size() < 2) {  // Reading these shows the first cell that is wrong.
    eligible.insert(eligible.end(), {columns.size(), columns.size() + 1});
    return {eligible[0], eligible[1]};
  }
  if (has_names && eligible.size() != 2 && numeric.size() != 2) {
    throw_ambiguous(columns, file);
  }
  column_list chosen = eligible.size() == 2 ? eligible : bare_columns(columns, file, numeric);
  if ((axis_named(names[chosen[0]]) == 'y' && axis_named(names[chosen[1]]) != 'z') ||
      geographic_axis_named(names[chosen[1]]) == 'x') {
    throw_two_readings(columns, file,
                       "only one column is named as an axis, and its place is the other's",
                       {chosen[1], chosen[0]}, {chosen[0], chosen[1]});
  }
  return chosen;
}

}  // namespace taut::io
