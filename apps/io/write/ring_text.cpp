#include "io/write/ring_text.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include <fmt/core.h>

#include "io/write/escapes.hpp"

namespace taut::io {
namespace {

/// `wrappers` are by the number of vertices, up to 3.
std::string ring_as(std::span<const std::uint64_t> ring, const coordinate_text& coordinate,
                    const char* vertex, const std::array<const char*, 4>& wrappers) {
  std::string vertices;
  for (std::size_t k = 0; k < ring.size() + (ring.size() >= 3 ? 1 : 0); ++k) {
    const std::uint64_t index = ring[k % ring.size()];
    vertices += k == 0 ? "" : ", ";
    vertices += fmt::format(fmt::runtime(vertex), json_spelling(coordinate(index, 0)),
                            json_spelling(coordinate(index, 1)));
  }
  return fmt::format(fmt::runtime(wrappers.at(std::min<std::size_t>(ring.size(), 3))), vertices);
}

}  // namespace

std::string ring_as_wkt(std::span<const std::uint64_t> ring, const coordinate_text& coordinate) {
  return ring_as(ring, coordinate, "{} {}",
                 {"POLYGON EMPTY", "POINT ({})", "LINESTRING ({})", "POLYGON (({}))"});
}

std::string ring_as_geojson(std::span<const std::uint64_t> ring,
                            const coordinate_text& coordinate) {
  return ring_as(
      ring, coordinate, "[{}, {}]",
      {R"({{"type": "Polygon", "coordinates": []}})", R"({{"type": "Point", "coordinates": {}}})",
       R"({{"type": "LineString", "coordinates": [{}]}})",
       R"({{"type": "Polygon", "coordinates": [[{}]]}})"});
}

}  // namespace taut::io
