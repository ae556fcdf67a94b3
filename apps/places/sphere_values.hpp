// Values between longitudes and latitudes, with nearness on the sphere.
#pragma once

#include <span>
#include <vector>

#include <taut/geometry/interpolate.hpp>

#include "io/modules/projections.hpp"
#include "places/sphere.hpp"

namespace taut::places {

/// Linear weights are those of the flat triangle, seen from the sphere's middle. Natural ones are
/// those in a stereographic map round the points, which has the same neighbours. Both are rounded.
class sphere_values {
 public:
  /// The longest edge is in metres.
  sphere_values(any_executor on, const io::coordinate_system& system, std::vector<degrees> points,
                std::span<const double> values, repeat_rule repeats, interpolation_options options);

  [[nodiscard]] std::vector<double> at(any_executor on, std::span<const degrees> queries) const;

 private:
  [[nodiscard]] std::vector<double> linear_at(any_executor on, std::span<const degrees> queries,
                                              std::span<const double> values) const;
  [[nodiscard]] std::vector<double> on_arc_at(any_executor on, std::span<const degrees> queries,
                                              std::span<const double> values) const;
  [[nodiscard]] std::vector<point2<double>> mapped(std::span<const degrees> places) const;

  std::vector<degrees> points_;
  std::vector<direction> directions_;
  std::vector<double> values_;
  interpolation_options options_;
  double longest_angle_;
  degrees middle_{};
  triangulation mesh_;
  triangulation mapped_mesh_;
};

}  // namespace taut::places
