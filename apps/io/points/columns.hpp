// Which of a table's columns hold the coordinates.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/message.hpp"
#include "io/points/axis_names.hpp"

namespace taut::io {

/// A column's name, and what its first cells show.
struct column_info {
  std::string name;          ///< Empty where the header gives none.
  bool numeric = false;      ///< Most of them are numbers.
  bool geometry = false;     ///< Some are WKT.
  bool may_label = false;    ///< They are whole numbers that may well name the rows.
  char geographic_axis = 0;  ///< 'x' if they have an E or a W, and 'y' for an N or an S.
};

/// "Point Source ID", "PointSourceId" and "point_source_id" are one name.
std::string loose_name(std::string_view name);

/// The column that a user means by `wanted`: that name, or else one that is loosely the same.
std::optional<std::size_t> find_named_column(std::span<const std::string> names,
                                             std::string_view wanted);

/// What follows this in a request is a column's number, even if it is also a column's name.
constexpr char number_mark = '\0';

/// The columns that the user asked for, each by name or by number from 1. A name that several
/// columns have must be asked for as many times. Throws file_error.
column_list requested_columns(std::span<const column_info> columns,
                              std::span<const std::string> wanted, std::string_view file);

/// The option that asks for these columns.
option columns_option(std::span<const column_info> columns, const column_list& chosen);

/// x, y and, if there is one, z: by their names, or else the table's first columns of numbers.
/// The `keys` are none of them. Throws a file_error that names --columns where that is a guess.
column_list coordinate_columns(std::span<const column_info> columns, std::string_view file,
                               const column_list& keys = {});

}  // namespace taut::io
