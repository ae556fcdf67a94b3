// Tables whose points are in a column of WKT, as GIS programs and databases export them.
#pragma once

#include <cstddef>

#include "formats/byte_source.hpp"
#include "formats/point_stream.hpp"
#include "formats/table_layout.hpp"

namespace taut::formats {

/// Reads the data rows, which start at the source's position. Each position in `column` is a point,
/// with the other cells of its row as fields. Throws file_error.
void read_geometry_rows(byte_source& source, const table_layout& layout, std::size_t column,
                        const read_options& options, point_sink& sink);

}  // namespace taut::formats
