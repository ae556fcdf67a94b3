// A feature's shape as the formats of maps have it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/write/features.hpp"

namespace taut::io {

/// A point, a line or a polygon through some vertices; or else parts, if it takes those to draw it.
class map_geometry {
 public:
  /// A hull's ring, or in 3D its outline.
  explicit map_geometry(const feature& shape);

  /// A mesh's simplex, with z if `dimension` is 3.
  map_geometry(const feature& shape, std::size_t simplex, int dimension);

  /// As WKB numbers it: 1 to 3 for one part, and 3 more for several.
  [[nodiscard]] std::uint32_t type() const;

  [[nodiscard]] std::string wkt() const;
  [[nodiscard]] std::string geojson() const;

  /// With `as_polygon`, a point or a line is a ring that has no area.
  [[nodiscard]] std::string wkb(bool as_polygon) const;

 private:
  [[nodiscard]] std::vector<std::uint64_t> closed() const;
  [[nodiscard]] std::string positions(std::string_view open, std::string_view between,
                                      std::string_view close, char bracket) const;

  const vertex_table* points_;
  std::vector<std::uint64_t> vertices_;
  int dimension_ = 2;
  std::vector<std::vector<point2<double>>> parts_;
};

}  // namespace taut::io
