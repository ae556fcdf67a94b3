// Text in which line ends mean no more than blanks, as WKT and Qhull's input are.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"

namespace taut::io {

/// Splits a source into words, and makes chunks of the points among them. Lines may have any
/// length. A word that starts with # starts a comment.
class word_stream {
 public:
  /// Each of the `marks` is a word by itself. The other arguments must outlive the stream.
  word_stream(byte_source& source, std::string_view marks, const read_options& options,
              point_sink& sink);

  /// The word in hand, until the next `advance`. It is empty at the end.
  [[nodiscard]] std::string_view word() const { return word_; }
  void advance();

  /// Advances to the first word of a later line.
  void advance_line();

  /// Throws a file_error that names the word's line.
  [[noreturn]] void fail(const message& problem) const;

  /// Starts the sink for points with this many coordinates, unless that has been done.
  void start(int dimension);

  /// Of the points from here on. Throws file_error if those before had another.
  void note_system(const std::string& system);

  void start(part_kind kind) { chunk_.start(kind); }

  /// Takes the word as the next coordinate of a point, and advances.
  void take_coordinate();

  /// Adds the point, of which only the first `dimension` coordinates are x, y and z.
  void end_point(std::size_t dimension);

  /// Hands over the points that the sink does not have yet.
  void flush();

 private:
  enum class letter : std::uint8_t { plain, blank, mark };

  void refill();
  void skip_blanks(bool in_comment);

  byte_source* source_;
  const read_options* options_;
  point_sink* sink_;
  std::array<letter, 256> letters_{};
  std::string_view window_;  ///< At the source's position.
  std::size_t at_ = 0;
  std::string_view word_;
  std::size_t line_ = 1;
  column_choice layout_;
  point_chunk chunk_;
  std::array<double, 3> point_{};
  std::array<std::string, 3> digits_;  ///< Of those of its coordinates that are long integers.
  std::size_t taken_ = 0;
};

}  // namespace taut::io
