// The modules in apps/modules, which link PROJ, GDAL and Arrow. Each loads on first need, from the
// program's run path, since loading them all takes longer than most commands do.
#pragma once

#include <string_view>

#include "io/bytes/file_error.hpp"
#include "io/modules/layers.hpp"
#include "io/modules/projections.hpp"

namespace taut::io {

// These throw a file_error that says what `need` lacks, and what to install.

const projections& proj(const message& need);
const gis_library& gdal(const message& need);
const layer_library& arrow(const message& need);

bool has_proj();
bool has_gdal();
bool has_arrow();

/// work(), with a module's failure as a file_error.
template <class Work>
auto in_module(std::string_view file, Work work) {
  try {
    return work();
  } catch (const file_error&) {
    throw;
  } catch (const std::runtime_error& fault) {
    throw file_error{file, "{}", fault.what()};
  }
}

}  // namespace taut::io
