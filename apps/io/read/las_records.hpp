// What LAS says in its variable-length records: its coordinate system, and its extra bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/byte_source.hpp"
#include "io/read/binary_fields.hpp"

namespace taut::io {

class las_records {
 public:
  /// The source is at the file's start. Records after the points are found only if it has a size.
  las_records(byte_source& source, std::string_view header);

  /// As PROJ reads it; empty if the file names none.
  [[nodiscard]] std::string system() const;

  /// Those that lie within a point's record, from its byte `first` up to `end`.
  [[nodiscard]] std::vector<binary_field> extra_fields(std::size_t first, std::size_t end) const;

 private:
  [[nodiscard]] std::string* wanted(std::string_view record_header);

  std::string wkt_;
  std::string keys_;  ///< GeoTIFF's three tags: the keys,
  std::string key_doubles_;
  std::string key_text_;
  std::string extra_bytes_;
};

}  // namespace taut::io
