#include "places/sphere_values.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "places/sphere_mesh.hpp"

namespace taut::places {

sphere_values::sphere_values(any_executor on, const io::coordinate_system& system,
                             std::vector<degrees> points, std::span<const double> values,
                             repeat_rule repeats, interpolation_options options)
    : points_{std::move(points)},
      directions_{directions_to(points_)},
      values_{merge_repeats(on, directions_, values, repeats)},
      options_{options},
      longest_angle_{std::min(options.max_edge / mean_radius(system), std::numbers::pi)},
      middle_{mean_place(points_)} {
  if (!(options.max_edge >= 0)) {
    throw invalid_input{"interpolate: the longest edge must be 0 or more"};
  }
  if (options.needs_mesh()) {
    mesh_ = sphere_mesh(on, points_);
  }
  if (options.method == interpolation::natural) {
    mapped_mesh_ = delaunay(on, mapped(points_));
  }
}

std::vector<point2<double>> sphere_values::mapped(std::span<const degrees> places) const {
  std::vector<point2<double>> all(places.size());
  std::ranges::transform(places, all.begin(), [this](degrees at) {
    const bearing way{middle_, at};
    const double near = 1 - way.haversine;
    return near > 0 ? point2{way.east / near, way.north / near} : point2{1e9, 0.0};
  });
  return all;
}

// The points' great circle is unrolled into a line, from the end of their widest gap, with the rest
// of the sphere beside it. A gap of less than half the circle is closed.
std::vector<double> sphere_values::on_arc_at(any_executor on, std::span<const degrees> queries,
                                             std::span<const double> values) const {
  constexpr double whole_turn = 2 * std::numbers::pi;
  const std::size_t start = mesh_.simplices[0].front();
  const degrees first = points_[start];
  const auto aside = [](const bearing& way) { return std::hypot(way.east, way.north); };
  const bearing wide{first,
                     std::ranges::max(points_, {}, [&](degrees at) { return aside({first, at}); })};
  const bearing next{first, points_[mesh_.simplices[0].back()]};
  const double sense = (wide.east * next.east) + (wide.north * next.north) < 0 ? -1 : 1;
  const double heading = std::atan2(sense * wide.north, sense * wide.east);
  const auto unrolled = [&](std::span<const degrees> places, bool are_queries) {
    std::vector<point2<double>> all(places.size());
    std::ranges::transform(places, all.begin(), [&](degrees at) {
      const bearing way{first, at};
      const double along = (way.east * std::cos(heading)) + (way.north * std::sin(heading));
      const double across = (way.north * std::cos(heading)) - (way.east * std::sin(heading));
      const double angle = std::atan2(along, 1 - (2 * way.haversine));
      return point2{angle < -4 * place_error ? angle + whole_turn : angle,
                    are_queries && std::fabs(across) > 4 * place_error ? across : 0};
    });
    return all;
  };
  std::vector<point2<double>> line = unrolled(points_, false);
  std::vector<double> along_line(values.begin(), values.end());
  if (std::ranges::max(line, {}, &point2<double>::x).x > std::numbers::pi + (4 * place_error)) {
    const std::size_t width = values.size() / points_.size();
    line.push_back({whole_turn, 0});
    std::ranges::copy(values.subspan(start * width, width), std::back_inserter(along_line));
  }
  return interpolate(on, line, delaunay(on, line), along_line, unrolled(queries, true),
                     {interpolation::linear, longest_angle_});
}

std::vector<double> sphere_values::linear_at(any_executor on, std::span<const degrees> queries,
                                             std::span<const double> values) const {
  if (mesh_.dimension == 0 || mesh_.dimension == 1) {
    return on_arc_at(on, queries, values);
  }
  const double most_haversine = std::pow(std::sin(longest_angle_ / 2), 2);
  const std::vector<std::int32_t> simplices = find_on_sphere(points_, mesh_, queries);
  locations where{.corners = {std::vector<std::int32_t>(3 * queries.size(), -1), 3},
                  .weights = std::vector<double>(3 * queries.size()),
                  .points = points_.size()};
  for (std::size_t i = 0; i < queries.size(); ++i) {
    if (simplices[i] < 0) {
      continue;
    }
    const std::span corners = mesh_.simplices[simplices[i]];
    const auto corner = [&](std::size_t k) { return points_[corners[k % 3]]; };
    const std::array ways{bearing{queries[i], corner(0)}, bearing{queries[i], corner(1)},
                          bearing{queries[i], corner(2)}};
    const std::span weights = std::span{where.weights}.subspan(3 * i, 3);
    for (std::size_t k = 0; k < 3; ++k) {
      weights[k] = outer(ways.at((k + 1) % 3).chord(), ways.at((k + 2) % 3).chord()).z;
    }
    if (const spherical_triangle own{directions_[corners[0]], directions_[corners[1]],
                                     directions_[corners[2]]};
        own.is_flat()) {  // Its areas are all rounding, so one of its short edges stands for it.
      const direction at = direction_of(queries[i]);
      const int end = inner(step(own[0], at), step(own[0], own[1])) > 0 ? 1 : 2;
      weights[own.apex] = length(step(own[end], at));
      weights[(own.apex + end) % 3] = length(step(own[0], at));
      weights[(own.apex + 3 - end) % 3] = 0;
    }
    bool is_gap = false;
    for (std::size_t k = 0; k < 3 && std::isfinite(options_.max_edge); ++k) {
      is_gap |= weights[k] > 0 && weights[(k + 1) % 3] > 0 &&
                bearing{corner(k), corner(k + 1)}.haversine > most_haversine;
    }
    std::copy_n(corners.begin(), is_gap ? 0 : 3, &where.corners.values[3 * i]);
  }
  return interpolate(on, where, values);
}

std::vector<double> sphere_values::at(any_executor on, std::span<const degrees> queries) const {
  if (options_.method == interpolation::linear) {
    return linear_at(on, queries, values_);
  }
  const bool is_nearest = options_.method == interpolation::nearest;
  std::vector<double> found = is_nearest
                                  ? interpolate(on, directions_, mesh_, values_,
                                                directions_to(queries), {interpolation::nearest})
                                  : interpolate(on, mapped(points_), mapped_mesh_, values_,
                                                mapped(queries), {interpolation::natural});
  if (is_nearest && std::isinf(options_.max_edge)) {
    return found;
  }
  // The hull on the sphere counts, and not the map's.
  const std::vector<double> linear =
      linear_at(on, queries, is_nearest ? std::vector<double>(values_.size()) : values_);
  for (std::size_t k = 0; k < found.size(); ++k) {
    if (std::isnan(linear[k]) || (!is_nearest && std::isnan(found[k]))) {
      found[k] = linear[k];
    }
  }
  return found;
}

}  // namespace taut::places
