// A table's first rows, as the delimiter that suits them splits them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/byte_source.hpp"
#include "io/table/records.hpp"

namespace taut::io {

/// Rows looked at, comments aside: far more than any title block has.
constexpr std::size_t probed_rows = 200;

/// Whole lines from the source's position, with enough rows to show the layout. Throws file_error.
std::string_view first_lines(byte_source& source);

struct first_rows {
  table_dialect dialect;
  hash_rule hash_rows;
  std::vector<record> rows;  ///< One that starts like a comment but is data is not `marked`.
  std::size_t width = 0;     ///< The most usual among the rows that look like data; 0 if none does.
  std::size_t named_header = 0;  ///< The rows up to one that names the coordinates, if one does.

  /// With the options' delimiter, or the one that fits. Throws file_error if two do.
  static first_rows of(const std::string& file, std::string_view text, std::size_t line,
                       const read_options& options);
};

/// A number, an angle, or a word for a missing one.
bool is_value(std::string_view cell);

/// A geometry that the wrong delimiter has cut, or left other cells with, is none.
bool is_geometry(std::string_view cell);

/// Whether it has two values or a geometry.
bool looks_like_data(const record& row);

std::vector<std::string> names_in(const record& row);

/// Whether there is a name for a column that the user wants.
bool names_wanted(const std::vector<std::string>& names, const read_options& options);

}  // namespace taut::io
