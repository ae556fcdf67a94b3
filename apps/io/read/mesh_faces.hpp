// The faces of a mesh, for checking it. read_points gives its vertices.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/byte_source.hpp"

namespace taut::io {

/// Three places among the vertices for each triangle. Polygons become fans.
class face_list {
 public:
  /// Throws file_error if there are fewer than three corners.
  void add(std::span<const std::int64_t> polygon, const std::string& file);

  std::vector<std::int64_t> corners;

 private:
  std::uint64_t polygons_ = 0;
};

/// Of a source at its front, in the `format` that open_format has found, with that many vertices.
/// Only obj, off, ply and stl have faces. Throws file_error.
face_list read_faces(byte_source& source, std::string_view format, std::uint64_t vertices);

face_list read_off_faces(byte_source& source);
face_list read_ply_faces(byte_source& source);

/// Cuts a count and as many whole numbers from the front of `line`. Throws file_error.
std::vector<std::int64_t> cut_counted_list(std::string_view& line, const std::string& file,
                                           std::size_t number);

/// The next line that has more than blanks and a comment, without that. Throws at the end.
std::string next_mesh_line(byte_source& source, std::size_t& number);

}  // namespace taut::io
