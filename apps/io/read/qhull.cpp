// Qhull's input: the dimension, the number of points, then their coordinates in any number of
// lines. Text that is no number starts a comment, up to the end of its line.
#include <utility>

#include "io/bytes/file_error.hpp"
#include "io/points/line_stream.hpp"
#include "io/read/readers.hpp"
#include "io/table/records.hpp"
#include "io/table/word_stream.hpp"

namespace taut::io {
namespace {

/// A damaged number, such as 1,5, starts no comment.
void skip_qhull_comments(word_stream& words) {
  while (!words.word().empty() && words.word().find_first_of("0123456789.") > 1 &&
         !parse_word(words.word())) {
    words.advance_line();
  }
}

std::uint64_t read_qhull_count(word_stream& words) {
  skip_qhull_comments(words);
  const auto count = parse_count(words.word());
  if (!count) {
    words.fail("Qhull's input starts with the dimension and the number of points");
  }
  words.advance();
  return *count;
}

}  // namespace

/// A header on one line is also a 2D point, so it is recognised only before 3D ones.
bool is_qhull(std::string_view head) {
  std::vector<std::uint64_t> counts;
  while (!head.empty() && counts.size() < 3) {
    std::string_view line = cut_line(head);
    const std::string_view first = cut_word(line);
    if (first.empty() || first.starts_with('#')) {
      continue;
    }
    const std::string_view second = cut_word(line);
    if (counts.size() == 2) {  // A column of single numbers is no such input.
      return parse_word(first) && parse_word(second);
    }
    const auto count = parse_count(first);
    if (const auto other = parse_count(second);
        count && other && counts.empty() && (*count == 3 || *other == 3)) {
      std::string_view next = cut_line(head);
      return !parse_number(cut_word(line)) && parse_word(cut_word(next)) &&
             parse_word(cut_word(next)) && parse_word(cut_word(next)) && cut_word(next).empty();
    }
    if (!count || parse_number(second) || second.find_first_of(",;|") == 0 ||
        is_missing_value(second)) {
      return false;
    }
    counts.push_back(*count);
  }
  return counts.size() == 2 && counts[0] >= 2 && counts[1] == 0;
}

void read_qhull(byte_source& source, const read_options& options, point_sink& sink) {
  word_stream words{source, "", options, sink};
  std::uint64_t dimension = read_qhull_count(words);
  std::uint64_t count = read_qhull_count(words);
  if (dimension > 3 && (count == 2 || count == 3)) {
    std::swap(dimension, count);  // Qhull takes them in either order.
  }
  if (dimension < 2 || dimension > 3) {
    throw file_error{source.name(), "Qhull's header says {}D, and only 2D and 3D points are read",
                     dimension};
  }
  if (count > source.size().value_or(~std::uint64_t{0})) {
    throw file_error{source.name(), "the file is truncated: its header promises {} points", count};
  }
  words.start(static_cast<int>(dimension));
  for (std::uint64_t point = 0; point < count; ++point) {
    for (std::uint64_t axis = 0; axis < dimension; ++axis) {
      skip_qhull_comments(words);
      if (words.word().empty()) {
        words.fail(fmt::format("the file is truncated: Qhull's header promises {} points, not {}",
                               count, point));
      }
      words.take_coordinate();
    }
    words.end_point(dimension);
  }
  skip_qhull_comments(words);
  if (!words.word().empty()) {
    words.fail(fmt::format("{} follows the {} points that Qhull's header promises",
                           excerpt(words.word()), count));
  }
  words.flush();
}

}  // namespace taut::io
