// What a column's name says of its values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace taut::io {

using column_list = std::vector<std::size_t>;  ///< From 0.

/// How surely two names mean a position.
enum class certainty : std::uint8_t {
  none,
  faint,   ///< acc_x, dx, E: a vector of any kind.
  likely,  ///< tree_x.
  sure     ///< x, xcoord, easting, GPSLongitude.
};

struct named_axes {
  column_list axes;  ///< x, y and perhaps z.
  certainty rank = certainty::none;
  column_list rival;  ///< Other columns with as good a claim, if there are any.
};

/// The columns whose names best mean a position.
named_axes find_named_axes(std::span<const std::string> names);

/// Whether `names` has more than faint names for both axes, such as x and y, or lon and lat.
bool names_coordinates(std::span<const std::string> names);

/// 'x', 'y' or 'z' for a name that has a word for that axis, or else 0.
char axis_named(const std::string& name);

/// The same for longitudes and latitudes alone.
char geographic_axis_named(const std::string& name);

/// Of a column that numbers the rows, as spreadsheets, databases and data frames add them.
bool is_row_label(const std::string& name);

/// Whether the name is that of the rows' numbers or times.
bool is_no_coordinate(const std::string& name);

/// The one column that is named as a z or a height.
std::optional<std::size_t> height_column(std::span<const std::string> names);

}  // namespace taut::io
