#include "io/bytes/file_error.hpp"
#include "io/read/las_fields.hpp"

namespace taut::io {

void read_laz_points(byte_source& source, int /*point_format*/, const record_format& /*format*/,
                     const column_choice& /*layout*/, const read_options& /*options*/,
                     point_sink& /*sink*/) {
  throw file_error{source.name(),
                   "this is LAZ, and taut was built without LASzip. Install that (liblaszip-dev, "
                   "or laszip from conda-forge) and build again, or unpack the file to LAS"};
}

}  // namespace taut::io
