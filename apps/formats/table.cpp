#include "formats/table.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "formats/file_error.hpp"
#include "formats/records.hpp"
#include "formats/row_reader.hpp"

namespace taut::formats {

table::table(text_file file, table_options options)
    : file_{std::move(file)},
      options_{std::move(options)},
      layout_{detect_layout(file_, options_.delimiter, options_.columns)} {
  // A header may start with a bracket too, as in "[m],[m]", but then a letter follows.
  const std::string_view text = file_.text;
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const std::size_t next = text.find_first_not_of(" \t\r\n[{", first);
  if (first < next && (next == std::string_view::npos ||
                       text.substr(next, 1).find_first_of("\"-.0123456789]}") == 0)) {
    throw file_error{name(), "this looks like JSON, and only tables are read"};
  }
}

column_list table::named_columns(std::span<const std::string> names) const {
  std::vector<std::string> own;
  own.reserve(layout_.columns.size());
  for (const column_info& column : layout_.columns) {
    own.push_back(column.name);
  }
  column_list found;
  for (const std::string& wanted : names) {
    const auto column = find_named_column(own, wanted);
    if (!column) {
      return {};
    }
    found.push_back(*column);
  }
  return found;
}

column_list table::point_columns() const {
  if (!options_.columns.empty()) {
    return all_columns();
  }
  const column_list keys = requested_columns(layout_.columns, options_.group_by, name());
  std::vector<column_info> others;
  column_list places;
  for (std::size_t column = 0; column < layout_.columns.size(); ++column) {
    if (std::ranges::count(keys, column) == 0) {
      others.push_back(layout_.columns[column]);
      places.push_back(column);
    }
  }
  column_list chosen = coordinate_columns(others, name());
  for (std::size_t& column : chosen) {
    column = column < places.size() ? places[column] : column + keys.size();
  }
  return chosen;
}

column_list table::all_columns(std::size_t expected) const {
  if (!options_.columns.empty()) {
    return requested_columns(layout_.columns, options_.columns, name());
  }
  column_list all(layout_.columns.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  if (!all.empty() && layout_.delimiter != blanks && !layout_.columns.back().numeric &&
      layout_.columns.back().name.empty() && all.size() == expected + 1) {
    all.pop_back();
  }
  return all;
}

std::string table::label(std::size_t column) const {
  const std::string given = column < layout_.columns.size() ? layout_.columns[column].name : "";
  return given.empty() ? std::to_string(column + 1) : given;
}

void table::read(const column_list& chosen, std::vector<double>& values, std::ostream& warnings,
                 exact_decimals* exact, row_groups* groups) const {
  const column_list keys = requested_columns(layout_.columns, options_.group_by, name());
  groups = keys.empty() ? nullptr : groups;
  const std::size_t first_value = values.size();
  row_reader reader{name(), layout_, chosen, options_.decimal, warnings, exact};
  record_scanner scanner{file_.text, layout_.delimiter, layout_.data_offset, layout_.data_line};
  record last;
  for (record row; scanner.next(row);) {
    if (reader.read(row, values)) {
      if (groups != nullptr) {
        groups->add(row, keys);
      }
      std::swap(row, last);
    }
  }
  if (reader.finish(last, std::span{values}.subspan(first_value))) {
    values.resize(values.size() - chosen.size());
    if (groups != nullptr) {
      groups->drop_last();
    }
    if (exact != nullptr) {
      exact->drop_last(chosen.size());
    }
  }
}

}  // namespace taut::formats
