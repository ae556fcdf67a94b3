// A feature's shape as the formats of maps have it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/write/features.hpp"

namespace taut::io {

/// A point, a line or a polygon, or several parts of one such kind.
class map_geometry {
 public:
  /// A region's polygons, a hull's ring, or in 3D its outline.
  explicit map_geometry(const feature& shape);

  /// A mesh's simplex, with z if `dimension` is 3.
  map_geometry(const feature& shape, std::size_t simplex, int dimension);

  /// As WKB numbers it: 1 to 3 for one part, and 3 more for several.
  [[nodiscard]] std::uint32_t type() const { return kind_ + (parts_.size() > 1 ? 3 : 0); }

  [[nodiscard]] bool is_empty() const { return parts_.empty(); }

  [[nodiscard]] std::string wkt() const;
  [[nodiscard]] std::string geojson() const;

  /// With `as_polygon`, a point or a line is a ring that has no area.
  [[nodiscard]] std::string wkb(bool as_polygon) const;

 private:
  using position_run = std::vector<std::uint64_t>;  ///< Of places. A ring is closed.

  /// Through the vertices, unless it takes the `pieces` to draw it.
  void add_convex(position_run vertices, const std::vector<std::vector<point2<double>>>& pieces);

  [[nodiscard]] std::string positions(std::string_view open, std::string_view between,
                                      std::string_view close, char bracket) const;

  const vertex_table* points_;
  std::vector<point2<double>> drawn_;  ///< If there are any, the places are among these.
  int dimension_ = 2;
  std::uint32_t kind_ = 3;
  std::vector<std::vector<position_run>> parts_;
};

}  // namespace taut::io
