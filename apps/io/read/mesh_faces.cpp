#include "io/read/mesh_faces.hpp"

#include <numeric>

#include "io/bytes/file_error.hpp"
#include "io/bytes/numbers.hpp"
#include "io/points/line_stream.hpp"
#include "io/read/index_list.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

std::int64_t face_number(std::string_view word, const std::string& file, std::size_t line) {
  const auto found = parse_number(word, decimal_mark::point);
  if (!found) {
    throw file_error{file, "line {}: {} is no index", line, excerpt(word)};
  }
  return as_index(found->value, file, "line", line);
}

/// A corner is a vertex's number from 1, or back from the latest, perhaps with more after a slash.
face_list read_obj_faces(byte_source& source) {
  face_list faces;
  std::int64_t vertices = 0;
  std::string statement;
  for (std::size_t number = 0; const auto line = read_header_line(source, number);) {
    statement += line->substr(0, line->find('#'));
    if (statement.ends_with('\\')) {
      statement.back() = ' ';
      continue;
    }
    std::string_view rest = statement;
    const std::string_view keyword = cut_word(rest);
    vertices += keyword == "v" ? 1 : 0;
    if (keyword == "f") {
      std::vector<std::int64_t> polygon;
      for (std::string_view word; !(word = cut_word(rest)).empty();) {
        const std::int64_t corner =
            face_number(word.substr(0, word.find('/')), source.name(), number);
        polygon.push_back(corner < 0 ? vertices + corner : corner - 1);
      }
      faces.add(polygon, source.name());
    }
    statement.clear();
  }
  return faces;
}

}  // namespace

void face_list::add(std::span<const std::int64_t> polygon, const std::string& file) {
  if (polygon.size() < 3) {
    throw file_error{file, "face {} has only {} corners", polygons_, polygon.size()};
  }
  ++polygons_;
  for (std::size_t k = 2; k < polygon.size(); ++k) {
    corners.insert(corners.end(), {polygon[0], polygon[k - 1], polygon[k]});
  }
}

std::vector<std::int64_t> cut_counted_list(std::string_view& line, const std::string& file,
                                           std::size_t number) {
  std::vector<std::int64_t> items;
  for (std::int64_t left = face_number(cut_word(line), file, number); left > 0; --left) {
    items.push_back(face_number(cut_word(line), file, number));
  }
  return items;
}

std::string next_mesh_line(byte_source& source, std::size_t& number) {
  while (auto line = read_header_line(source, number)) {
    line->resize(std::min(line->find('#'), line->size()));
    if (line->find_first_not_of(" \t") != std::string::npos) {
      return *line;
    }
  }
  throw file_error{source.name(), "the file is truncated: it ends before its last face"};
}

face_list read_faces(byte_source& source, std::string_view format, std::uint64_t vertices) {
  face_list faces;
  if (format == "stl") {
    faces.corners.resize(vertices);
    std::iota(faces.corners.begin(), faces.corners.end(), std::int64_t{0});
  } else if (format == "obj") {
    faces = read_obj_faces(source);
  } else if (format == "off") {
    faces = read_off_faces(source);
  } else if (format == "ply") {
    faces = read_ply_faces(source);
  }
  for (std::size_t k = 0; k < faces.corners.size(); ++k) {
    if (static_cast<std::uint64_t>(faces.corners[k]) >= vertices) {
      throw file_error{source.name(), "triangle {} names a vertex beyond the {} that there are",
                       k / 3, vertices};
    }
  }
  return faces;
}

}  // namespace taut::io
