// Column names in a comment that is not laid out as the table's rows are.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace taut::io {

/// The names for `width` columns in the comments before a table with no header, as in "# id x y"
/// over rows with commas, or "# columns: time [s] x y"; or none. Throws file_error for a comment
/// that puts a row label before the coordinates but does not fit, unless the columns are `chosen`.
std::vector<std::string> names_in_comments(const std::string& file, std::string_view preamble,
                                           std::size_t width, bool chosen);

}  // namespace taut::io
