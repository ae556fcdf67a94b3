// Reads coordinates from CSV, TSV and blank-separated text. docs/formats.md gives the rules.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"
#include "io/table/table_layout.hpp"

namespace taut::io {

class table {
 public:
  /// Looks at the first rows of the source, which must be text and outlive the table.
  table(byte_source& source, read_options options);

  [[nodiscard]] const std::string& name() const { return source_->name(); }

  /// Whether there is neither a header nor data.
  [[nodiscard]] bool empty() const { return layout_.columns.empty(); }

  /// The columns in the options, or else those of a point's coordinates. Throws file_error.
  [[nodiscard]] column_list point_columns() const;

  /// The columns in the options, or else all of them. If there are `expected` and then an empty
  /// one, as a delimiter at the end of each line makes, that is left out. Throws file_error.
  [[nodiscard]] column_list all_columns(std::size_t expected = 1) const;

  /// The columns with these names, or none unless the header has them all.
  [[nodiscard]] column_list named_columns(std::span<const std::string> names) const;

  /// Reads the data rows as points. A cell that is not a finite number, or a row whose cells may
  /// have slipped, throws a file_error that gives its line and column.
  void read(point_sink& sink);

  /// The same for up to 16 `chosen` cells of each row, as points of that dimension. They also go to
  /// `exact`. A source with a size can be read more than once.
  point_buffer read(const column_list& chosen, int dimension, exact_decimals* exact = nullptr);

 private:
  [[nodiscard]] std::optional<std::size_t> geometry_column() const;
  [[nodiscard]] column_choice geometry_layout(std::size_t column) const;
  std::uint64_t read_rows(const column_choice& chosen, std::optional<std::size_t> wkt,
                          point_sink& sink);

  byte_source* source_;
  std::uint64_t start_ = 0;
  read_options options_;
  table_layout layout_;
};

}  // namespace taut::io
