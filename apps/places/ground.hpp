// Measures on the ellipsoid, in metres, of hulls as they are drawn.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>

#include <taut/geometry/measure.hpp>
#include <taut/geometry/regions.hpp>

#include "io/modules/projections.hpp"
#include "places/charts.hpp"

namespace taut::places {

/// Only the area and the perimeter.
hull_measures ground_size(const io::coordinate_system& system, const chart& own,
                          std::span<const degrees> ring);

/// All of them. The centroid and the corners are in degrees, and the pair are places in the ring.
/// Throws file_error without PROJ.
hull_measures ground_measures(const io::coordinate_system& system, const chart& own,
                              std::span<const degrees> ring);

struct region_measures {
  double area = 0;
  degrees centroid{NAN, NAN};
  std::map<std::int32_t, double>
      borders{};  ///< The length beside each other region, and beside -1.
};

/// Of region k of a map of longitudes and latitudes.
region_measures ground_region(const io::coordinate_system& system, const region_map& map,
                              std::size_t k);

struct solid_size {
  double area = 0;
  double volume = 0;
};

/// Of a hull of longitudes, latitudes and heights. The ground's scale is that at height 0. Or of
/// one on a map, in the unit of its x and y.
solid_size ground_solid(const io::coordinate_system& system, const chart& own,
                        std::span<const double> coordinates,
                        std::span<const std::array<std::uint64_t, 3>> triangles, bool is_flat);

}  // namespace taut::places
