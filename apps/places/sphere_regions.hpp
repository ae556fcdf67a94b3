// Voronoi cells and concave outlines of longitudes and latitudes. Nearness is on the sphere, and
// measures are in metres on the ellipsoid, of the polygons as they are drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <taut/geometry/voronoi.hpp>

#include "io/modules/projections.hpp"
#include "places/sphere.hpp"

namespace taut::places {

struct ground_cells {
  cell_map cells;
  std::vector<std::int32_t> vertex_of;
  clip_box box;
};

/// Within the clip if there is one, or else the box, whose west may lie east of its east. By
/// default that is a little larger than the sites' own. Throws invalid_input for a box that is
/// none.
ground_cells sphere_cells(any_executor on, const io::coordinate_system& system,
                          std::span<const degrees> sites, std::optional<clip_box> box,
                          const polygon_set* clip);

struct ground_outline {
  outline rings;     ///< Its sizes mean nothing, and its radius is in metres.
  region_map drawn;  ///< With one region.
  double area = 0;
};

/// The concave hull if there is a ratio, or else the alpha shape.
ground_outline sphere_outline(any_executor on, const io::coordinate_system& system,
                              std::span<const degrees> points, std::optional<double> radius,
                              std::optional<double> ratio);

}  // namespace taut::places
