#include "io/points/geometries.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "io/modules/modules.hpp"

namespace taut::io {

std::uint32_t add_wkb(std::string_view wkb, position_list& positions, const place_namer& place) {
  const gis_library& library = gdal(has_gdal() ? message{} : place() + ": WKB");
  try {
    return library.add_positions(wkb, positions);
  } catch (const std::runtime_error& fault) {
    throw file_error{place(), "{}", fault.what()};
  }
}

bool add_position(std::span<const double, 3> position, const read_options& options,
                  point_chunk& chunk, const place_namer& place) {
  const std::span own = position.first(chunk.points.dimension);
  const auto fault = std::ranges::find_if_not(own, [](double x) { return std::isfinite(x); });
  if (fault == own.end()) {
    std::ranges::copy(own, std::back_inserter(chunk.points.values_as<double>()));
    return true;
  }
  if (!options.skip_invalid) {
    const auto axis = fault - own.begin();
    const message remedy = options.z_is_value
                               ? message::of("; {} names a field to interpolate", option{"values"})
                               : flatten_advice("; ");
    throw file_error{place(), "a position's {} is missing or not finite{}{}", "xyz"[axis],
                     axis == 2 ? remedy : "", skip_advice()};
  }
  chunk.gaps.push_back(chunk.points.size());
  return false;
}

void add_parts(const position_list& positions, std::size_t first, std::size_t end,
               point_chunk& chunk) {
  for (auto part = std::ranges::lower_bound(positions.parts, first, {}, &part_start::first);
       part != positions.parts.end() && part->first < end; ++part) {
    chunk.parts.push_back({chunk.rows() + part->first - first, part->kind});
  }
}

std::string system_of_srid(std::string_view srid) {
  return srid == "0" || srid == "-1" ? "" : "EPSG:" + std::string{srid};
}

}  // namespace taut::io
