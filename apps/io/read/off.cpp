// Geomview's OFF: [ST][C][N][4][n]OFF, the counts, the vertices, then the faces.
#include <utility>

#include "io/bytes/file_error.hpp"
#include "io/points/line_stream.hpp"
#include "io/read/binary_records.hpp"
#include "io/read/mesh_faces.hpp"
#include "io/read/readers.hpp"
#include "io/read/vertex_lines.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

struct off_keyword {
  std::size_t extra_values = 0;  ///< After each vertex of a binary file.
  bool homogeneous = false;
  bool states_dimension = false;
};

/// Cuts the keyword from `line`. ModelNet's files have no blank between it and the counts.
std::optional<off_keyword> cut_off_keyword(std::string_view& line) {
  std::string_view rest = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
  const auto cut = [&](std::string_view prefix) {
    const bool found = rest.starts_with(prefix);
    rest.remove_prefix(found ? prefix.size() : 0);
    return found;
  };
  off_keyword keyword;
  for (const auto& [prefix, values] : {std::pair{"ST", 2}, {"C", 4}, {"N", 3}, {"C", 4}}) {
    keyword.extra_values += cut(prefix) ? values : 0;
  }
  keyword.homogeneous = cut("4");
  keyword.states_dimension = cut("n");
  if (!cut("OFF")) {
    return std::nullopt;
  }
  line = rest;
  return keyword;
}

std::string_view without_off_comment(std::string_view line) {
  return line.substr(0, line.find('#'));
}

struct off_header {
  off_keyword keyword;
  bool binary = false;
  std::size_t lines = 0;
  std::vector<std::uint64_t>
      counts;  ///< The dimension, the vertices, the faces, perhaps the edges.
};

void add_off_line(std::string_view rest, const std::string& file, off_header& header) {
  for (std::string_view word; !(word = cut_word(rest)).empty();) {
    const auto count = parse_count(word);
    if (count && header.counts.size() < 4) {
      header.counts.push_back(*count);
    } else if (word == "BINARY") {
      header.binary = true;
    } else {
      throw file_error{file, "line {}: {} is not one of an OFF header's counts", header.lines,
                       excerpt(word)};
    }
  }
}

off_header read_off_header(byte_source& source) {
  off_header header;
  for (bool first = true; header.counts.size() < 3 && !header.binary;) {
    const auto line = read_header_line(source, header.lines);
    if (!line) {
      throw file_error{source.name(), "the file is truncated: it ends within the OFF header"};
    }
    std::string_view rest = without_off_comment(*line);
    if (rest.find_first_not_of(" \t") != std::string_view::npos && std::exchange(first, false)) {
      header.keyword = cut_off_keyword(rest).value_or(off_keyword{});
      header.counts.assign(header.keyword.states_dimension ? 0 : 1, 3);
    }
    add_off_line(rest, source.name(), header);
  }
  while (header.binary && header.counts.size() < 4) {
    if (source.peek(4).size() != 4) {
      throw file_error{source.name(), "the file is truncated: it ends within the OFF header"};
    }
    header.counts.push_back(binary_type{'u', 4, true}.bits(source.peek(4)));
    source.skip(4);
  }
  return header;
}

std::size_t count_words(std::string_view line) {
  std::size_t count = 0;
  for (line = without_off_comment(line); !cut_word(line).empty();) {
    ++count;
  }
  return count;
}

/// Whether the text is the header's vertices and faces, a line each. Only some of it may be there.
bool has_a_vertex_a_line(std::string_view text, const off_header& header, bool whole) {
  const std::uint64_t values = header.counts[0] + header.keyword.extra_values;
  std::uint64_t lines = 0;
  for (text = whole ? text : whole_lines(text); !text.empty();) {
    const std::size_t words = count_words(cut_line(text));
    // A short line breaks a vertex, and one of twice the length may have two.
    if (words != 0 && lines++ < header.counts[1] &&
        (words < header.counts[0] || (!whole && words >= 2 * values))) {
      return false;
    }
  }
  return !whole || (lines >= header.counts[1] && lines - header.counts[1] >= header.counts[2]);
}

/// The format lets vertices and faces share lines and break them, though few files do. If that is
/// how the text fits its header, this is the same with a vertex or a face a line.
std::optional<std::string> one_to_a_line(std::string_view text, const off_header& header) {
  std::string lines;
  std::string_view line;
  const auto copy_word = [&] {
    std::string_view word = cut_word(line);
    for (; word.empty() && !text.empty(); word = cut_word(line)) {
      line = without_off_comment(cut_line(text));
    }
    lines.append(word) += ' ';
    return word;
  };
  for (std::uint64_t vertex = 0; vertex < header.counts[1]; ++vertex, lines += '\n') {
    for (std::uint64_t k = 0; k < header.counts[0] + header.keyword.extra_values; ++k) {
      if (!parse_word(copy_word())) {
        return std::nullopt;
      }
    }
  }
  // A face's colour runs to the end of its line, unless the faces share one.
  const bool share_lines =
      std::cmp_less(std::ranges::count_if(text, [](char c) { return c == '\n' || c == '\r'; }) + 1,
                    header.counts[2]);
  for (std::uint64_t face = 0; face < header.counts[2]; ++face, lines += '\n') {
    const std::uint64_t corners = parse_count(copy_word()).value_or(0);
    for (std::uint64_t k = 0; k < std::max<std::uint64_t>(corners, 1); ++k) {
      if (corners == 0 || parse_count(copy_word()).value_or(header.counts[1]) >= header.counts[1]) {
        return std::nullopt;
      }
    }
    line = share_lines || count_words(line) > 4 ? line : "";
  }
  return copy_word().empty() ? std::optional{std::move(lines)} : std::nullopt;
}

/// Leaves the source with a vertex a line, if it has another layout that fits the header.
void put_one_to_a_line(byte_source& source, const off_header& header) {
  constexpr std::size_t sniffed = std::size_t{1} << 16;
  const std::string_view head = source.peek(sniffed);
  if (!has_a_vertex_a_line(head, header, head.size() < sniffed)) {
    const std::string_view text = source.peek(std::string::npos);
    if (auto lines =
            has_a_vertex_a_line(text, header, true) ? std::nullopt : one_to_a_line(text, header)) {
      source = byte_source{source.name(), *std::move(lines)};
    }
  }
}

}  // namespace

bool is_off(std::string_view head) {
  std::string_view line;
  while (!head.empty() && line.find_first_not_of(" \t") == std::string_view::npos) {
    line = without_off_comment(cut_line(head));
  }
  if (!cut_off_keyword(line)) {
    return false;
  }
  // Counts on the keyword's line could as well be a table's row with the label OFF.
  const bool attached = !line.empty() && line.front() != ' ' && line.front() != '\t';
  const std::string_view word = cut_word(line);
  std::string_view next = cut_line(head);
  return word.empty() || word == "BINARY" ||
         (parse_count(word) && (attached || parse_word(cut_word(next)) || next.empty()));
}

face_list read_off_faces(byte_source& source) {
  off_header header = read_off_header(source);
  if (header.binary) {
    throw file_error{source.name(), "the faces of binary OFF are not read"};
  }
  put_one_to_a_line(source, header);
  for (std::uint64_t k = 0; k < header.counts[1]; ++k) {
    next_mesh_line(source, header.lines);
  }
  face_list faces;
  for (std::uint64_t k = 0; k < header.counts[2]; ++k) {
    const std::string line = next_mesh_line(source, header.lines);
    std::string_view rest = line;
    faces.add(cut_counted_list(rest, source.name(), header.lines), source.name());
  }
  return faces;
}

void read_off(byte_source& source, const read_options& options, point_sink& sink) {
  const off_header header = read_off_header(source);
  const std::uint64_t dimension = header.counts[0];
  if (header.keyword.homogeneous || dimension < 2 || dimension > 3) {
    throw file_error{source.name(), "the vertices are {}, and only 2D and 3D ones are read",
                     header.keyword.homogeneous ? "homogeneous" : fmt::format("{}D", dimension)};
  }
  const std::vector<column_info> columns = axis_columns(static_cast<int>(dimension));
  const column_choice layout =
      choose_layout(columns, coordinate_columns(columns, source.name()), options, source.name());
  if (!header.binary) {
    put_one_to_a_line(source, header);
    const vertex_syntax syntax{.words = std::vector(dimension, word_kind::number),
                               .vertices = header.counts[1],
                               .lines_after = header.counts[2],
                               .exact_length = header.counts.size() < 4 || header.counts[3] == 0};
    read_vertex_lines(source, header.lines + 1, syntax, layout, options, sink);
    return;
  }
  record_format format{.fields = {},
                       .bytes = 4 * (dimension + header.keyword.extra_values),
                       .count = header.counts[1]};
  for (const column_info& column : columns) {
    format.fields.push_back({column.name, 4 * format.fields.size(), {'f', 4, true}});
  }
  read_records(source, format, layout, options, sink);
}

}  // namespace taut::io
