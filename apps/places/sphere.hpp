// Longitudes and latitudes as places on a sphere.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include <taut/geometry/point.hpp>

namespace taut::places {

using degrees = point2<double>;  ///< A longitude and a latitude.
using direction = point3<double>;

constexpr double radians_per_degree = std::numbers::pi / 180;

/// Files have longitudes such as 180.00000000000006.
constexpr double degree_slack = 1e-6;

/// A cosine and a sine, which are exact at right angles. So a pole is one place at all longitudes.
inline point2<double> unit_at(double angle) {
  int quarters = 0;
  const double rest = std::remquo(angle, 90.0, &quarters) * radians_per_degree;
  const double c = std::cos(rest);
  const double s = std::sin(rest);
  const point2<double> turned = quarters % 2 == 0 ? point2{c, s} : point2{-s, c};
  return (quarters & 2) == 0 ? turned : point2{-turned.x, -turned.y};
}

/// From -180, and below 180. It is exact.
inline double wrapped(double longitude) {
  const double rest = std::remainder(longitude, 360.0);
  return rest == 180 ? -180 : rest;
}

inline direction direction_of(degrees at) {
  const auto [x, y] = unit_at(at.x);
  const auto [radius, z] = unit_at(at.y);
  return {radius * x, radius * y, z};
}

inline degrees degrees_of(direction d) {
  return {std::atan2(d.y, d.x) / radians_per_degree,
          std::atan2(d.z, std::hypot(d.x, d.y)) / radians_per_degree};
}

inline std::vector<direction> directions_to(std::span<const degrees> places) {
  std::vector<direction> all(places.size());
  std::ranges::transform(places, all.begin(), direction_of);
  return all;
}

inline direction sum(direction a, direction b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline direction step(direction from, direction to) {
  return {to.x - from.x, to.y - from.y, to.z - from.z};
}

inline direction times(double factor, direction d) {
  return {factor * d.x, factor * d.y, factor * d.z};
}

inline double inner(direction a, direction b) {
  return (a.x * b.x) + (a.y * b.y) + (a.z * b.z);
}

inline direction outer(direction a, direction b) {
  return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}

inline double length(direction d) {
  return std::sqrt(inner(d, d));
}

/// A place's direction in the frame of a centre. It is found from the differences of their angles,
/// so it stays accurate however near they are.
struct bearing {
  double east;
  double north;
  double haversine;  ///< Of the angle between them: 0 at the centre, and 1 opposite.

  bearing(degrees centre, degrees at) {
    const auto [half_cos, half_sin] = unit_at(wrapped(wrapped(at.x) - wrapped(centre.x)) / 2);
    const auto [rise_cos, rise_sin] = unit_at((at.y - centre.y) / 2);
    const auto [centre_cos, centre_sin] = unit_at(centre.y);
    const double radius = unit_at(at.y).x;
    const double aside = radius * half_sin * half_sin;
    east = 2 * radius * half_sin * half_cos;
    north = 2 * ((rise_sin * rise_cos) + (centre_sin * aside));
    haversine = (rise_sin * rise_sin) + (centre_cos * aside);
  }

  /// From the centre to the place, along its east, its north and its up.
  [[nodiscard]] direction chord() const { return {east, north, -2 * haversine}; }

  /// Seen from the sphere's middle, where great circles are lines. Requires a haversine below 1/2.
  [[nodiscard]] point2<double> gnomonic() const {
    return {east / (1 - (2 * haversine)), north / (1 - (2 * haversine))};
  }

  /// The stereographic image with the centre at infinity. Circles stay circles, and turn as they
  /// did. Requires a haversine above 0.
  [[nodiscard]] point2<double> inverted() const { return {east / haversine, -north / haversine}; }
};

/// A vector along a place's east, north and up, in the sphere's own axes.
inline direction from_frame_of(degrees centre, direction local) {
  const auto [x, y] = unit_at(centre.x);
  const auto [radius, z] = unit_at(centre.y);
  const double outwards = (local.z * radius) - (local.y * z);
  return {(outwards * x) - (local.x * y), (outwards * y) + (local.x * x),
          (local.z * z) + (local.y * radius)};
}

}  // namespace taut::places
