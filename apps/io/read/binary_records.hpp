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
#include "io/read/interior_sieve.hpp"

namespace taut::io {

static_assert(std::endian::native == std::endian::little);

/// The little-endian number at `offset`.
template <class T>
T number_at(std::string_view bytes, std::size_t offset) {
  std::array<char, sizeof(T)> raw{};
  bytes.copy(raw.data(), raw.size(), offset);
  return std::bit_cast<T>(raw);
}

struct binary_type {
  char kind = 'f';  ///< 'f', 'i' or 'u' for a float, a signed or an unsigned integer; 'S' for text.
  std::size_t size = 8;
  bool big_endian = false;

  /// The bytes of the number at the front, as an unsigned integer.
  [[nodiscard]] std::uint64_t bits(std::string_view bytes) const;

  friend bool operator==(const binary_type&, const binary_type&) = default;
};

struct binary_field {
  std::string name;
  std::size_t offset = 0;
  binary_type type;
  int first_bit = 0;  ///< With `bit_count`, the part of an unsigned integer that is the field.
  int bit_count = 0;
  double scale = 1;  ///< Of an integer of up to 32 bits.
  double origin = 0;
};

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

  /// Fills in those of whole `records`, of which the first is the chunk's `first`.
  void decode(std::string_view records, std::size_t first, point_chunk& chunk) const;

  /// Whether the points are 2D, and a pair of 32-bit integers at the same place in each record.
  [[nodiscard]] bool can_sift() const;

  /// Appends to `kept` the `records` whose points the sieve does not hold. They get their `places`
  /// in `chunk`, and it gets those that are withheld. The first is the chunk's `first`.
  void sift(std::string_view records, std::size_t first, const interior_sieve& sieve,
            std::string& kept, point_chunk& chunk) const;

  /// Leaves out what is withheld, and skips or refuses what is not finite. The chunk starts at the
  /// file's record `first`.
  void finish(std::uint64_t first, point_chunk& chunk) const;

 private:
  template <class T>
  void gather(const char* from, std::size_t count, T* to) const;

  void note_long_integers(std::string_view records, std::size_t first, point_chunk& chunk) const;
  [[nodiscard]] bool is_withheld(const char* record) const {
    return (record[format_->withheld_offset] & format_->withheld_bits) != 0;
  }

  const std::string* file_;
  const record_format* format_;
  const column_choice* layout_;
  bool skip_invalid_;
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
