// Tables whose points are in a column of WKT, as GIS programs and databases export them.
#pragma once

#include <cstddef>

#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"
#include "io/table/table_layout.hpp"

namespace taut::io {

/// Reads the data rows, which start at the source's position. Each position in `column` is a point,
/// with the other cells of its row as fields. Throws file_error.
void read_geometry_rows(byte_source& source, const table_layout& layout, std::size_t column,
                        const read_options& options, point_sink& sink);

}  // namespace taut::io
