// Stanford's PLY: a header that lists elements and their properties, then text or binary data.
#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/text_list.hpp"
#include "io/points/line_stream.hpp"
#include "io/read/binary_records.hpp"
#include "io/read/mesh_faces.hpp"
#include "io/read/readers.hpp"
#include "io/read/vertex_lines.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

constexpr std::uint64_t longest_ply_header = std::uint64_t{1} << 20;

struct ply_property {
  binary_type type;
  std::optional<binary_type> count;  ///< A list's.
};

struct ply_element {
  std::string name;
  std::vector<ply_property> properties;
  record_format format;  ///< With a field for each property; a list's is its count.

  [[nodiscard]] bool has_lists() const {
    return std::ranges::any_of(properties, [](const auto& p) { return p.count.has_value(); });
  }
};

struct ply_header {
  std::string encoding;
  std::vector<ply_element> elements;
  std::size_t lines = 0;
};

std::optional<binary_type> ply_type(std::string_view name, bool big_endian) {
  struct alias {
    std::string_view old_name;
    std::string_view new_name;
    binary_type type;
  };
  constexpr std::array<alias, 10> aliases{{{"char", "int8", {'i', 1}},
                                           {"uchar", "uint8", {'u', 1}},
                                           {"short", "int16", {'i', 2}},
                                           {"ushort", "uint16", {'u', 2}},
                                           {"int", "int32", {'i', 4}},
                                           {"uint", "uint32", {'u', 4}},
                                           {"int64", "int64", {'i', 8}},
                                           {"uint64", "uint64", {'u', 8}},
                                           {"float", "float32", {'f', 4}},
                                           {"double", "float64", {'f', 8}}}};
  for (const auto& [old_name, new_name, type] : aliases) {
    if (name == old_name || name == new_name) {
      return binary_type{type.kind, type.size, big_endian};
    }
  }
  return std::nullopt;
}

bool add_ply_property(std::string_view rest, bool big_endian, ply_element& element) {
  std::string_view word = cut_word(rest);
  std::optional<binary_type> count;
  if (word == "list") {
    count = ply_type(cut_word(rest), big_endian);
    if (!count || count->kind == 'f') {
      return false;
    }
    word = cut_word(rest);
  }
  const auto type = ply_type(word, big_endian);
  const std::string name = as_utf8(cell_text(cut_word(rest)));
  if (!type || name.empty()) {
    return false;
  }
  element.properties.push_back({*type, count});
  element.format.fields.push_back({name, element.format.bytes, count.value_or(*type)});
  element.format.bytes += count.value_or(*type).size;
  return true;
}

/// Returns whether the line is well formed. Some writers put notes under keywords of their own.
bool add_ply_statement(std::string_view keyword, std::string_view rest, ply_header& header) {
  if (keyword == "format") {
    header.encoding = cut_word(rest);
    return header.elements.empty() &&
           (header.encoding == "ascii" || header.encoding == "binary_little_endian" ||
            header.encoding == "binary_big_endian");
  }
  if (keyword == "element") {
    ply_element& element = header.elements.emplace_back();
    element.name = cut_word(rest);
    const auto count = parse_count(cut_word(rest));
    element.format.count = count.value_or(0);
    element.format.noun = "elements";
    return count && !header.encoding.empty();
  }
  if (keyword == "property") {
    return !header.elements.empty() &&
           add_ply_property(rest, header.encoding == "binary_big_endian", header.elements.back());
  }
  return !parse_number(keyword);
}

ply_header read_ply_header(byte_source& source) {
  if (!is_ply(source.peek(16))) {
    throw file_error{source.name(), "this is not PLY: its first line is not \"ply\""};
  }
  // Where lines end in CR alone, an LF after the last is the data's first byte.
  std::string_view first = source.peek(64);
  first.remove_prefix(std::min(first.find_first_of("\r\n"), first.size()));
  const bool ends_in_return = first.starts_with('\r') && !first.starts_with("\r\n");
  ply_header header;
  while (true) {
    if (std::string_view next = source.peek(64); ends_in_return) {
      const std::size_t size = next.find('\r') + 1;
      if (next = next.substr(0, size); cut_word(next) == "end_header") {
        source.skip(size);
        ++header.lines;
        return header;
      }
    }
    const auto line = read_header_line(source, header.lines);
    if (!line) {
      throw file_error{source.name(), "the file is truncated: it ends before end_header"};
    }
    std::string_view rest = *line;
    const std::string_view keyword = cut_word(rest);
    if (keyword == "end_header") {
      return header;
    }
    if (source.position() > longest_ply_header) {
      throw file_error{source.name(), "line {}: the header is over the limit of 1 MiB",
                       header.lines};
    }
    if (!add_ply_statement(keyword, rest, header)) {
      throw file_error{source.name(), "line {}: {} is not valid here in a PLY header", header.lines,
                       excerpt(*line)};
    }
  }
}

/// Passes one element that has lists, and appends it to `record` without their items.
bool pass_ply_element(byte_source& source, const ply_element& element, std::string& record) {
  for (const ply_property& property : element.properties) {
    const binary_type type = property.count.value_or(property.type);
    const std::string_view bytes = source.peek(type.size);
    if (bytes.size() != type.size) {
      return false;
    }
    record += bytes;
    const std::uint64_t items = property.count ? type.bits(bytes) : 0;
    const std::uint64_t size = type.size + (items * property.type.size);
    if (items >> 32 != 0 || source.skip(size) != size) {
      return false;
    }
  }
  return true;
}

/// Gives each element in turn to `use`, as pass_ply_element makes it.
void walk_ply_elements(byte_source& source, const ply_element& element,
                       const std::function<void(const std::string&)>& use) {
  require_room(source, element.format);
  std::string record;
  for (std::uint64_t k = 0; k < element.format.count; ++k) {
    record.clear();
    if (!pass_ply_element(source, element, record)) {
      throw file_error{source.name(), "the file is truncated: it ends in {} {} of {}",
                       excerpt(element.name), k, element.format.count};
    }
    use(record);
  }
}

void skip_ply_elements(byte_source& source, const ply_element& element) {
  const record_format& format = element.format;
  if (element.has_lists()) {
    walk_ply_elements(source, element, [](const std::string& /*record*/) {});
  } else if (format.bytes != 0) {
    const std::uint64_t most = std::min(format.count, ~std::uint64_t{0} / format.bytes);
    if (const auto found = source.skip(most * format.bytes) / format.bytes; found != format.count) {
      throw_truncated(source, format, found);
    }
  }
}

void read_binary_ply_vertices(byte_source& source, const ply_element& vertex,
                              const column_choice& layout, const read_options& options,
                              point_sink& sink) {
  if (!vertex.has_lists()) {
    read_records(source, vertex.format, layout, options, sink);
    return;
  }
  const record_decoder decoder{source.name(), vertex.format, layout, options};
  sink.start(layout);
  std::string records;
  std::uint64_t walked = 0;
  walk_ply_elements(source, vertex, [&](const std::string& record) {
    records += record;
    if (++walked == vertex.format.count || records.size() >= options.block_bytes) {
      const std::size_t count = records.size() / record.size();
      point_chunk read;
      decoder.begin(count, read);
      decoder.decode(records, 0, read);
      decoder.finish(walked - count, read);
      sink.deliver(read);
      records.clear();
    }
  });
}

vertex_syntax ply_syntax(const ply_header& header, const ply_element& vertex) {
  vertex_syntax syntax{
      .words = {}, .exact_width = true, .vertices = vertex.format.count, .exact_length = true};
  for (const ply_property& property : vertex.properties) {
    const word_kind floating = property.type.size == 4 ? word_kind::float32 : word_kind::float64;
    const word_kind scalar = property.type.kind == 'f' ? floating : word_kind::number;
    syntax.words.push_back(property.count ? word_kind::list : scalar);
  }
  for (const ply_element& element : header.elements) {
    std::uint64_t& lines = &element < &vertex ? syntax.lines_before : syntax.lines_after;
    if (&element != &vertex && !element.properties.empty()) {
      lines += std::min(element.format.count, ~lines);  // Without wrapping round.
    }
  }
  return syntax;
}

/// Passes an element, and gives the items of its first list.
std::vector<std::int64_t> first_ply_list(byte_source& source, ply_header& header,
                                         const ply_element& element) {
  const bool ascii = header.encoding == "ascii";
  const std::string line = ascii ? next_mesh_line(source, header.lines) : "";
  std::string_view rest = line;
  const auto next = [&](binary_type type) {
    if (source.peek(type.size).size() != type.size) {
      throw file_error{source.name(), "the file is truncated: it ends before its last face"};
    }
    const std::uint64_t bits = type.bits(source.peek(type.size));
    source.skip(type.size);
    return bits;
  };
  std::optional<std::vector<std::int64_t>> first;
  for (const ply_property& property : element.properties) {
    if (ascii && property.count) {
      return cut_counted_list(rest, source.name(), header.lines);
    }
    std::vector<std::int64_t> items;
    for (std::uint64_t left = property.count ? next(*property.count) : 1; !ascii && left != 0;
         --left) {
      items.push_back(static_cast<std::int64_t>(next(property.type)));
    }
    cut_word(rest);
    first = !first && property.count ? std::optional{items} : first;
  }
  return first.value_or(std::vector<std::int64_t>{});
}

}  // namespace

face_list read_ply_faces(byte_source& source) {
  ply_header header = read_ply_header(source);
  face_list faces;
  for (const ply_element& element : header.elements) {
    for (std::uint64_t k = 0; k < element.format.count && !element.properties.empty(); ++k) {
      const std::vector<std::int64_t> corners = first_ply_list(source, header, element);
      if (same_letters(element.name, "face")) {
        faces.add(corners, source.name());
      }
    }
  }
  return faces;
}

bool is_ply(std::string_view head) {
  std::string_view line = cut_line(head);
  return same_letters(cut_word(line), "ply") && cut_word(line).empty();
}

void read_ply(byte_source& source, const read_options& options, point_sink& sink) {
  const ply_header header = read_ply_header(source);
  const auto vertex = std::ranges::find_if(header.elements, [](const ply_element& element) {
    return same_letters(element.name, "vertex");
  });
  if (vertex == header.elements.end()) {
    throw file_error{source.name(), "the PLY header has no element \"vertex\""};
  }
  const std::vector<column_info> columns = vertex->format.columns();
  if (options.columns.empty() && !names_coordinates(names_of(columns))) {
    throw file_error{source.name(), "the vertices have no x and y: name theirs with {}",
                     option{"columns"}};
  }
  // The format gives x, y and z their meaning, whatever the other properties are called.
  column_list natural;
  for (const char* const axis : {"x", "y", "z"}) {
    if (const auto column = find_named_column(names_of(columns), axis)) {
      natural.push_back(*column);
    }
  }
  const column_choice layout = choose_layout(
      columns, natural.size() == 3 ? natural : point_columns(columns, options, source.name()),
      options, source.name());
  if (std::ranges::max(layout.axes) >= columns.size()) {
    throw file_error{source.name(), "the vertices have too few properties for a point"};
  }
  if (header.encoding == "ascii") {
    read_vertex_lines(source, header.lines + 1, ply_syntax(header, *vertex), layout, options, sink);
    return;
  }
  for (const ply_element& element : header.elements) {
    if (&element == &*vertex) {
      read_binary_ply_vertices(source, element, layout, options, sink);
    } else {
      skip_ply_elements(source, element);
    }
  }
  const std::string_view rest = source.peek(1 << 16);
  if (rest.size() >= vertex->format.bytes &&
      rest.find_first_not_of(std::string_view{"\0\r\n \x1a", 5}) != std::string_view::npos) {
    throw file_error{source.name(), "the header's counts are wrong: more data follows at byte {}",
                     source.position()};
  }
}

}  // namespace taut::io
