// The readers of tables, and of WKT and WKB, which a table's cells may hold. See readers.hpp.
#pragma once

#include <string_view>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"

namespace taut::io {

void read_table(byte_source& source, const read_options& options, point_sink& sink);
void read_xyz(byte_source& source, const read_options& options, point_sink& sink);
void read_wkt(byte_source& source, const read_options& options, point_sink& sink);
bool is_wkt(std::string_view head);
bool is_hex_wkb(std::string_view cell);

/// Adds the points of a cell to `chunk`, if they have its dimension. Returns their layout, which
/// has no axes if there are none.
column_choice read_geometry_cell(const std::string& place, std::string_view cell,
                                 const read_options& options, point_chunk& chunk);

/// The same for a cell that is known to be WKB.
column_choice read_wkb_cell(const std::string& place, std::string_view cell,
                            const read_options& options, point_chunk& chunk);

}  // namespace taut::io
