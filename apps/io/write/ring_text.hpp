// A hull as a geometry of WKT or GeoJSON: empty, a point, a line string, or a closed polygon.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace taut::io {

/// The text of a point's x (axis 0) or y.
using coordinate_text = std::function<std::string(std::uint64_t index, int axis)>;

std::string ring_as_wkt(std::span<const std::uint64_t> ring, const coordinate_text& coordinate);
std::string ring_as_geojson(std::span<const std::uint64_t> ring, const coordinate_text& coordinate);

}  // namespace taut::io
