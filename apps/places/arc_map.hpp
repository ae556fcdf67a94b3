// Regions on the sphere as polygons on a map of longitudes and latitudes.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/regions.hpp>

#include "places/sphere.hpp"

namespace taut::places {

/// Onto the antimeridian or a pole, if rounding has moved it off. It would leave slivers there.
degrees snapped(degrees at);

/// Collects the arcs that part regions. They are drawn with straight lines, cut at the
/// antimeridian.
class arc_map {
 public:
  /// Of the part of the map between these corners.
  explicit arc_map(degrees low = {-180, -90}, degrees high = {180, 90});

  /// Of a great circle, and shorter than half of it.
  void add(degrees from, degrees to, std::int32_t left, std::int32_t right, double trust = 1);

  /// Says that a pole is outside, and not in `region`. A sliver that is drawn inside out might
  /// otherwise claim all that lies round it.
  void add_outer_pole(double latitude, std::int32_t region);

  /// Once all arcs are in: says which region has the antimeridian, unless one of them meets that.
  void add_antimeridian(std::int32_t region);

  [[nodiscard]] region_map regions(any_executor on, const region_options& options) &&;

 private:
  /// Moves the ends of a line into the frame, and returns whether it meets that.
  [[nodiscard]] bool cut_to_frame(degrees& from, degrees& to) const;

  degrees low_;
  degrees high_;
  std::vector<degrees> points_;
  std::vector<border> borders_;
};

}  // namespace taut::places
