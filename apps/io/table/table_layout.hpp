// What a table's first rows say about it: its delimiter, its header, and where its data starts.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"
#include "io/table/records.hpp"

namespace taut::io {

struct table_layout {
  table_dialect dialect;
  hash_rule hash_rows = hash_rule::unknown;
  std::vector<column_info> columns;  ///< None if the text has no rows at all.
  std::size_t data_line = 1;
  bool has_header = false;

  /// The rows come in blocks, each after a line with their count and, if `titled`, one with a
  /// title.
  bool counted = false;
  bool titled = false;

  /// From a column of degrees to the one with its N, S, E or W; 0 if there are no such columns.
  int hemisphere_step = 0;

  std::vector<record> sample;  ///< The first rows of data. They refer to `head`.
  std::unique_ptr<const std::string> head;
};

/// Looks at the first rows, and leaves the source at the first line of data. Throws file_error
/// where two layouts fit.
table_layout detect_layout(byte_source& source, const read_options& options);

/// Whether the cells from `first` on are 0, 1, 2..., which is how pandas names an array's columns.
bool counts_columns(const record& row, std::size_t first);

}  // namespace taut::io
