// What a table's first rows say about it: its delimiter, its header, and where its data starts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/bytes/byte_source.hpp"
#include "io/points/columns.hpp"
#include "io/table/records.hpp"

namespace taut::io {

/// Rows looked at, comments aside: far more than any title block has.
constexpr std::size_t probed_rows = 200;

struct table_layout {
  char delimiter = blanks;
  std::vector<column_info> columns;  ///< None if the text has no rows at all.
  std::size_t data_offset = 0;
  std::size_t data_line = 1;

  /// A count of the rows that stands before them, and its line.
  std::optional<std::uint64_t> promised_rows;
  std::size_t promise_line = 0;

  message doubt;  ///< A warning about reading these rows as points, if they deserve one.
};

/// Whole lines from the source's position, with enough rows to show the layout. Throws file_error.
std::string_view first_rows(byte_source& source);

/// `wanted` is the user's choice of columns, if any: a row that names them is the header.
/// Throws file_error if the header's names cannot be matched to the columns.
table_layout detect_layout(const std::string& file, std::string_view text,
                           std::optional<char> delimiter, std::span<const std::string> wanted);

}  // namespace taut::io
