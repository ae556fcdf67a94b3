// Which of a table's columns hold the coordinates.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace taut::io {

using column_list = std::vector<std::size_t>;  ///< From 0.

struct column_info {
  std::string name;       ///< Empty where the header gives none.
  bool numeric = false;   ///< Most of its first cells are numbers.
  bool geometry = false;  ///< Some of them are WKT.
};

/// The column that a user means by `wanted`: a name, as written, or else in any letter case and
/// with any blanks and underscores.
std::optional<std::size_t> find_named_column(std::span<const std::string> names,
                                             std::string_view wanted);

/// Whether `names` has names for both axes, such as x and y, or lon and lat.
bool names_coordinates(std::span<const std::string> names);

bool names_longitude(const std::string& name);

/// What follows this in a request is a column's number, even if it is also a column's name.
constexpr char number_mark = '\0';

/// The columns that the user asked for, each by name or by number from 1. Throws file_error.
column_list requested_columns(std::span<const column_info> columns,
                              std::span<const std::string> wanted, std::string_view file);

/// x, y and, if there is one, z: by their names, or else the table's first columns of numbers.
/// Throws a file_error that names --columns where that would be a guess.
column_list coordinate_columns(std::span<const column_info> columns, std::string_view file);

/// Of a column that numbers the rows, as spreadsheets, databases and data frames add them.
bool is_row_label(const std::string& name);

/// The one column that is named as a z or a height.
std::optional<std::size_t> height_column(std::span<const column_info> columns);

}  // namespace taut::io
