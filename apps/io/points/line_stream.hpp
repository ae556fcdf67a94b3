// Text of one row a line, parsed by all threads with the result and the messages of one.
//
// Each block of lines goes to a fresh parser, which knows nothing of the text before it. The true
// parser then adopts that result, or else parses the block itself: where the fresh one met a fault
// or something new, or began within a row.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"

namespace taut::io {

/// The longest line, or row of several lines, that is sure to be read.
constexpr std::size_t longest_line = std::size_t{16} << 20;

class line_parser {
 public:
  explicit line_parser(std::size_t first_line) : line{first_line} {}
  line_parser(const line_parser&) = delete;
  line_parser& operator=(const line_parser&) = delete;
  virtual ~line_parser() = default;

  /// Makes `chunk` of the rows in `text`, which ends with a line end unless it is the `last`.
  /// Returns the bytes used; the others come again with the next text. Throws file_error.
  virtual std::size_t parse(std::string_view text, bool last, point_chunk& chunk) = 0;

  /// One that starts at line 0 and warns nobody; or none, if it would be of no use. Any thread may
  /// call this while another parses.
  [[nodiscard]] virtual std::unique_ptr<line_parser> fresh() const = 0;

  /// If this one would have made the same of a fresh one's text, it now acts as if it had, but for
  /// `line`, and returns true.
  virtual bool adopt(const line_parser& ahead) = 0;

  std::size_t line;  ///< Where the next text starts.
};

/// Parses the rest of the source.
void read_lines(byte_source& source, line_parser& parser, const read_options& options,
                point_sink& sink);

/// From here on, the source ends before its last `count` rows, which are the lines that have a cell
/// and are no comments.
void drop_last_rows(byte_source& source, std::uint64_t count);

/// Up to the last line end.
std::string_view whole_lines(std::string_view text);

/// The first line of `text`, which loses it and its end: LF, CRLF or CR.
std::string_view cut_line(std::string_view& text);

/// The first run of other characters than blanks, which `text` loses. It is empty at the end.
std::string_view cut_word(std::string_view& text);

/// Reads a header's next line, and counts it. Returns nothing at the end of the source.
std::optional<std::string> read_header_line(byte_source& source, std::size_t& line);

}  // namespace taut::io
