// The text of OBJ, OFF, PLY and STL: a vertex a line, among lines of other things.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"

namespace taut::io {

/// A `number` that is whole keeps every digit.
enum class word_kind : std::uint8_t { number, float32, float64, list };

struct vertex_syntax {
  enum class dialect : std::uint8_t {
    counted,  ///< A header has said how many vertices come first, and how many lines follow them.
    obj,
    stl
  };

  dialect lines = dialect::counted;
  std::vector<word_kind> words;  ///< For each column. A list is a count, then as many words.
  bool exact_width = false;      ///< No words may follow those.
  std::uint64_t lines_before = 0;
  std::uint64_t vertices = 0;
  std::uint64_t lines_after = 0;
  bool exact_length = false;  ///< No lines may follow those.
};

/// Reads the rest of the source, whose first line has the number `line`. Throws file_error.
void read_vertex_lines(byte_source& source, std::size_t line, const vertex_syntax& syntax,
                       const column_choice& layout, const read_options& options, point_sink& sink);

}  // namespace taut::io
