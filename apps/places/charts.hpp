// The plane in which the hull of some longitudes and latitudes is taken. docs/places.md has the
// rules. A group's points have its number as their label; with no labels, all are of group 0.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <taut/core/gpu.hpp>
#include <taut/geometry/point_buffer.hpp>

#include "places/sphere.hpp"

namespace taut::places {

using label_list = std::span<const std::uint64_t>;

struct chart {
  enum class kind : std::uint8_t {
    narrow,      ///< The longitudes, moved by whole turns, span under 180 degrees.
    hemisphere,  ///< They span more, but the gnomonic view from `centre` shows all points.
    globe        ///< The longitudes stay as they are.
  };

  kind type = kind::narrow;
  degrees centre{};
  double reach = 180;  ///< A longitude this near the centre's is not moved.

  /// That of these points. Without `may_project`, it is no hemisphere.
  static chart of(std::span<const degrees> points, bool may_project = true);

  /// The whole turns that are added to a longitude.
  [[nodiscard]] int turns(double longitude) const {
    const double aside = centre.x - longitude;
    return std::fabs(aside) <= reach + degree_slack
               ? 0
               : static_cast<int>(std::round(std::fmax(-9, std::fmin(aside / 360, 9))));
  }

  /// With those turns added.
  [[nodiscard]] double unwound(double longitude) const {
    return longitude + (360.0 * turns(longitude));
  }
};

/// Whether the first two of each point's coordinates lie within the ranges of degrees.
bool are_degrees(std::span<const double> coordinates, int dimension, double least_longitude);

/// The places, ascending, of the points that may be vertices in their group's chart, whatever
/// other points it has, and also if they are taken as plain numbers.
std::vector<std::uint64_t> possible_vertices(any_executor on, any_host_points points,
                                             label_list labels);

/// Each group's. A hemisphere is of no use to 3D points: their hull would depend on its centre.
std::vector<chart> charts_of(any_executor on, any_host_points points, label_list labels,
                             std::size_t groups, bool may_project = true);

/// The points in their groups' charts; none if that changes nothing. Whole turns are added exactly.
std::optional<point_buffer> charted(any_executor on, std::span<const chart> charts,
                                    any_host_points points, label_list labels);

struct edge_point {
  std::uint64_t query;
  std::uint64_t vertex;  ///< The edge's first, among the points.
};

/// The queries within those edges of a hemisphere's hull that follow a meridian or the equator.
/// Its projection rounds them to either side.
std::vector<edge_point> edge_points(any_executor on, std::span<const chart> charts,
                                    any_host_points points, label_list labels,
                                    any_host_points queries, label_list query_labels);

/// x and y of all points, with no latitude beyond a pole.
std::vector<degrees> all_degrees(std::span<const double> coordinates, int dimension);

/// x and y of the points at these places.
std::vector<degrees> degrees_at(std::span<const double> coordinates, int dimension,
                                std::span<const std::uint64_t> places);

}  // namespace taut::places
