// STL, as text or binary. Many binary files start with "solid" too, so the size tells them apart.
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/points/line_stream.hpp"
#include "io/read/binary_records.hpp"
#include "io/read/readers.hpp"
#include "io/read/vertex_lines.hpp"

namespace taut::io {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_triangle_bytes = 50;

/// Of a stream, this much is looked at to learn its size.
constexpr std::size_t stl_sniffed_bytes = std::size_t{1} << 20;

/// The triangles of a binary file without their attributes, if each has as many bytes of those as
/// its last two say, and that uses up the file. Most writers put a colour there instead, or 0.
std::optional<std::string> without_attributes(const byte_source& source, std::uint64_t count) {
  const std::uint64_t size = source.size().value_or(0);
  std::uint64_t at = source.position() + stl_header_bytes;
  if (size <= at + (count * stl_triangle_bytes)) {
    return std::nullopt;
  }
  std::string triangles;
  for (std::string room; count > 0 && at + stl_triangle_bytes <= size; --count) {
    triangles += source.load({}, at, stl_triangle_bytes, room);
    at += stl_triangle_bytes + number_at<std::uint16_t>(triangles, triangles.size() - 2);
  }
  return count == 0 && at == size ? std::optional{std::move(triangles)} : std::nullopt;
}

/// A stream is held if one of its first triangles may have attributes.
void hold_if_attributed(byte_source& source) {
  const std::string_view head = source.peek(source.size() ? 0 : stl_sniffed_bytes);
  for (std::size_t end = stl_header_bytes + stl_triangle_bytes; end <= head.size();
       end += stl_triangle_bytes) {
    if (number_at<std::uint16_t>(head, end - 2) != 0) {
      source.hold_in_memory();
      return;
    }
  }
}

}  // namespace

bool is_text_stl(std::string_view head) {
  const bool solid = same_letters(cut_word(head).substr(0, 5), "solid");
  cut_line(head);
  const std::string_view next = cut_word(head);
  return solid && (same_letters(next, "facet") || same_letters(next, "endsolid"));
}

bool is_binary_stl(byte_source& source) {
  const std::string_view head = source.peek(source.size() ? 1024 : stl_sniffed_bytes);
  if (head.size() < stl_header_bytes) {
    return false;
  }
  const std::uint64_t size =
      stl_header_bytes + (stl_triangle_bytes * number_at<std::uint32_t>(head, 80));
  // Text has no zeros, but for UTF-16, which has them singly.
  const bool binary =
      head.substr(0, 1024).find(std::string_view{"\0\0", 2}) != std::string_view::npos;
  if (source.size() || head.size() < stl_sniffed_bytes) {
    const std::uint64_t count = (size - stl_header_bytes) / stl_triangle_bytes;
    const byte_source held{source.name(), std::string{source.size() ? "" : head}};
    return binary && (size == source.size().value_or(head.size()) ||
                      (count != 0 && without_attributes(source.size() ? source : held, count)));
  }
  // Text in the place of the count would make it 2^27 or more.
  return binary && size >= head.size() && head[83] >= 0 && head[83] < 8 && !is_off(head) &&
         std::ranges::all_of(head.substr(0, 4), [](char c) { return c == 0 || c >= ' '; });
}

void read_stl(byte_source& source, const read_options& options, point_sink& sink) {
  const column_choice layout = choose_layout(axis_columns(3), {0, 1, 2}, options, source.name());
  const std::string head{source.peek(1024)};
  std::string_view text = head;
  if (same_letters(cut_word(text).substr(0, 5), "solid") &&
      (head.find('\0') == std::string::npos || (is_text_stl(head) && !is_binary_stl(source)))) {
    const vertex_syntax syntax{.lines = vertex_syntax::dialect::stl,
                               .words = std::vector(3, word_kind::number),
                               .exact_width = true};
    read_vertex_lines(source, 1, syntax, layout, options, sink);
    return;
  }
  if (head.size() < stl_header_bytes) {
    throw file_error{source.name(), "the file is truncated: it ends within the STL header"};
  }
  constexpr binary_type single{'f', 4};
  const record_format format{.fields = {{"x", 12, single}, {"y", 16, single}, {"z", 20, single}},
                             .bytes = stl_triangle_bytes,
                             .count = number_at<std::uint32_t>(head, 80),
                             .noun = "STL triangles",
                             .points = 3,
                             .point_step = 12};
  hold_if_attributed(source);
  if (auto triangles = without_attributes(source, format.count)) {
    byte_source plain{source.name(), *std::move(triangles)};
    read_records(plain, format, layout, options, sink);
    return;
  }
  source.skip(stl_header_bytes);
  read_records(source, format, layout, options, sink);
  if (source.peek(stl_sniffed_bytes).find_first_not_of('\0', stl_triangle_bytes - 1) !=
      std::string_view::npos) {
    throw file_error{source.name(), "the STL header promises {} triangles, but more data follows",
                     format.count};
  }
}

}  // namespace taut::io
