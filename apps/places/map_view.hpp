// How a picture shows longitudes and latitudes: in metres, which are true at its middle.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "places/outlines.hpp"

namespace taut::places {

/// A hemisphere is seen with true distances from its centre. Anything else has north upwards.
class map_view {
 public:
  map_view(std::span<const degrees> points, double radius) : radius_{radius} {
    cpu host;
    chart_ = charts_of(host, points, {}, 1)[0];
    if (!points.empty()) {
      const auto [south, north] = std::ranges::minmax(points, {}, &degrees::y);
      narrowing_ = unit_at((south.y + north.y) / 2).x;
    }
  }

  [[nodiscard]] const chart& own_chart() const { return chart_; }

  point2<double> operator()(degrees at) const {
    if (chart_.type == chart::kind::hemisphere) {
      const bearing seen{chart_.centre, at};
      const double metres = 2 * radius_ * std::asin(std::sqrt(std::fmin(seen.haversine, 1)));
      const double azimuth = std::atan2(seen.east, seen.north);
      return {metres * std::sin(azimuth), metres * std::cos(azimuth)};
    }
    at.x = is_cut() && std::fabs(at.x) < 180 + degree_slack ? std::clamp(at.x, -180., 180.) : at.x;
    const double x = std::remainder(at.x - (is_cut() ? 0 : chart_.centre.x), 360.0);
    return {x * narrowing_ * radius_ * radians_per_degree, at.y * radius_ * radians_per_degree};
  }

  /// Whether a line between these would cross the map's edge.
  [[nodiscard]] bool parts(degrees from, degrees to) const {
    return is_cut() && std::fabs(std::remainder(from.x, 360.0) - std::remainder(to.x, 360.0)) > 180;
  }

  /// The polygons that show a hull.
  [[nodiscard]] std::vector<path> polygons(const chart& own, std::span<const degrees> ring) const {
    std::vector<path> found = is_cut() ? parts_of(own, ring) : std::vector<path>{};
    if (found.empty()) {
      found.push_back(boundary_of(own, ring));
    }
    for (path& polygon : found) {
      std::ranges::transform(polygon, polygon.begin(), *this);
    }
    return found;
  }

 private:
  [[nodiscard]] bool is_cut() const { return chart_.type == chart::kind::globe; }

  double radius_;
  chart chart_;
  double narrowing_ = 1;
};

}  // namespace taut::places
