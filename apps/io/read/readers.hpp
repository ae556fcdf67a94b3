// A reader for each format. Each starts at the front of the source and throws file_error.
#pragma once

#include <string_view>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"
#include "io/table/table_formats.hpp"

namespace taut::io {

/// LAZ too.
void read_las(byte_source& source, const read_options& options, point_sink& sink);
void read_npy(byte_source& source, const read_options& options, point_sink& sink);
void read_ply(byte_source& source, const read_options& options, point_sink& sink);
void read_stl(byte_source& source, const read_options& options, point_sink& sink);
void read_off(byte_source& source, const read_options& options, point_sink& sink);
void read_obj(byte_source& source, const read_options& options, point_sink& sink);
void read_geojson(byte_source& source, const read_options& options, point_sink& sink);
void read_qhull(byte_source& source, const read_options& options, point_sink& sink);

void read_geopackage(byte_source& source, const read_options& options, point_sink& sink);
void read_shapefile(byte_source& source, const read_options& options, point_sink& sink);
void read_flatgeobuf(byte_source& source, const read_options& options, point_sink& sink);
void read_parquet(byte_source& source, const read_options& options, point_sink& sink);

// Whether a file that starts with `head` has the format, and no other.
bool is_las(std::string_view head);
bool is_npy(std::string_view head);
bool is_ply(std::string_view head);
bool is_text_stl(std::string_view head);
bool is_off(std::string_view head);
bool is_obj(std::string_view head);
bool is_json(std::string_view head);
bool is_qhull(std::string_view head);
bool is_geopackage(std::string_view head);
bool is_shapefile(std::string_view head);
bool is_flatgeobuf(std::string_view head);
bool is_parquet(std::string_view head);

/// Binary STL has no mark but its size.
bool is_binary_stl(byte_source& source);

}  // namespace taut::io
