// Wavefront's OBJ, of which only the geometric vertices count.
#include <utility>

#include "io/bytes/text_list.hpp"
#include "io/points/line_stream.hpp"
#include "io/read/readers.hpp"
#include "io/read/vertex_lines.hpp"

namespace taut::io {

/// Each line must be a statement of the format, and one a vertex.
bool is_obj(std::string_view head) {
  constexpr std::string_view statements =
      " v vn vt vp f l p o g s mg mtllib usemtl maplib usemap cstype deg bmat step curv curv2 surf "
      "parm trim hole scrv sp end con bevel c_interp d_interp lod shadow_obj trace_obj ctech "
      "stech ";
  bool has_vertex = false;
  bool continued = false;
  for (head = whole_lines(head); !head.empty();) {
    std::string_view line = cut_line(head);
    line = line.substr(0, line.find('#'));
    const bool continues = std::exchange(continued, line.ends_with('\\'));
    const std::string keyword{cut_word(line)};
    if (continues || keyword.empty()) {
      continue;
    }
    if (keyword.starts_with('v') && keyword.size() == 2 && has_vertex) {
      break;  // No table has both, and some writers have attributes of their own.
    }
    const bool has_point = line.find('.') != std::string_view::npos;
    int numbers = 0;
    while (numbers < 3 && parse_word(cut_word(line))) {
      ++numbers;
    }
    // Only vertices have fractions, so that is a table's row with a short label.
    const bool labelled_row = keyword.size() == 1 && keyword != "v" && has_point && numbers >= 2;
    if (labelled_row || !is_listed(keyword, statements)) {
      return false;
    }
    has_vertex = has_vertex || (keyword == "v" && numbers == 3);
  }
  return has_vertex;
}

void read_obj(byte_source& source, const read_options& options, point_sink& sink) {
  const vertex_syntax syntax{.lines = vertex_syntax::dialect::obj,
                             .words = std::vector(3, word_kind::number)};
  read_vertex_lines(source, 1, syntax,
                    choose_layout(axis_columns(3), {0, 1, 2}, options, source.name()), options,
                    sink);
}

}  // namespace taut::io
