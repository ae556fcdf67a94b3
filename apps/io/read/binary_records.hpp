// Points in records of one size: the bodies of LAS, NPY, and binary PLY, STL and OFF.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"
#include "io/read/record_filter.hpp"

namespace taut::io {

struct record_format {
  std::vector<binary_field> fields;
  std::size_t bytes = 0;
  std::uint64_t count = 0;
  const char* noun = "points";  ///< What the records are, for messages.

  /// A record may hold several points, this many bytes apart.
  std::size_t points = 1;
  std::size_t point_step = 0;

  /// A record with one of these bits set, in its byte at this offset, is left out as withheld.
  std::uint8_t withheld_bits = 0;
  std::size_t withheld_offset = 0;

  [[nodiscard]] std::vector<column_info> columns() const;
};

/// Turns records into points, of the narrowest stored type that holds each coordinate exactly.
class record_decoder {
 public:
  /// All must outlive the decoder. Throws file_error if the axes have no type in common.
  record_decoder(const std::string& file, const record_format& format, const column_choice& layout,
                 const read_options& options);

  /// Makes room in `chunk` for the points of `count` records.
  void begin(std::size_t count, point_chunk& chunk) const;

  /// Fills in those of whole `records`, of which the first is the chunk's `first`. They come in
  /// order. Those that are withheld, or that the options' condition rejects, are dropped.
  void decode(std::string_view records, std::size_t first, point_chunk& chunk) const;

  [[nodiscard]] bool has_fields() const { return !fields_.empty(); }

  /// Whether the points are 32-bit integers side by side, at the same place in each record.
  [[nodiscard]] bool can_sift() const;

  /// Appends to `kept` the `records` that `decode` would keep and whose points the sieve does not
  /// hold. They get their `places` in `chunk`, and it counts those that `decode` would drop. The
  /// first is the chunk's `first`.
  template <class Sieve>
  void sift(std::string_view records, std::size_t first, const Sieve& sieve, std::string& kept,
            point_chunk& chunk) const;

  /// Skips or refuses what is not finite. The chunk starts at the file's record `first`.
  void finish(std::uint64_t first, point_chunk& chunk) const;

 private:
  template <class T>
  void gather(const char* from, std::size_t count, T* to) const;

  [[nodiscard]] std::uint64_t wanted_among(const char* records, std::size_t count,
                                           point_chunk& chunk) const;
  void decode_all(std::string_view records, std::size_t first, point_chunk& chunk) const;
  void note_long_integers(std::string_view records, std::size_t first, point_chunk& chunk) const;
  [[nodiscard]] bool is_withheld(const char* record) const {
    return (record[format_->withheld_offset] & format_->withheld_bits) != 0;
  }

  const std::string* file_;
  const record_format* format_;
  const column_choice* layout_;
  bool skip_invalid_;
  std::optional<record_filter> filter_;
  std::span<const std::size_t> fields_;  ///< Those that become text.
  std::vector<binary_field> axes_;
  point_buffer kind_;  ///< No points, but their type and frame.
  bool adjacent_;      ///< The axes have one little-endian type, and follow each other.
};

/// Throws file_error if the source has a size, and the rest of it cannot hold the records.
void require_room(const byte_source& source, const record_format& format);

/// Throws the file_error for a source that ends after `found` of the records.
[[noreturn]] void throw_truncated(const byte_source& source, const record_format& format,
                                  std::uint64_t found);

/// Starts the sink, and gives it the records at the source's position. Throws file_error.
void read_records(byte_source& source, const record_format& format, const column_choice& layout,
                  const read_options& options, point_sink& sink);

/// The same where the source has the records in runs of this many, each with every field's values
/// together, in the order of the fields.
void read_columns(byte_source& source, const record_format& format, std::uint64_t run,
                  const column_choice& layout, const read_options& options, point_sink& sink);

}  // namespace taut::io
