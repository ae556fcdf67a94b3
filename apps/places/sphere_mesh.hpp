// Delaunay triangulations of longitudes and latitudes, on the sphere. Only x and y of a point
// count.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/kit/verify_delaunay.hpp>

#include "io/modules/projections.hpp"
#include "places/charts.hpp"

namespace taut::places {

/// How far rounding may move a place, in radians: some 13 nm on the Earth.
constexpr double place_error = 2e-15;

/// Positive if the corners turn counter-clockwise as seen from outside, and zero if they may lie on
/// one great circle, with rounding taken `margin` times over.
inline int turn_of(direction a, direction b, direction c, double margin = 1) {
  const direction u = step(a, b);
  const direction v = step(a, c);
  const double volume = inner(a, outer(u, v));
  const double error = margin * place_error * (length(u) + length(v));
  return (volume > error ? 1 : 0) - (volume < -error ? 1 : 0);
}

struct spherical_triangle {
  std::array<direction, 3> corners;
  int apex = 0;  ///< The corner opposite the longest edge.

  spherical_triangle(direction a, direction b, direction c) : corners{a, b, c} {
    const std::array edges{length(step(b, c)), length(step(c, a)), length(step(a, b))};
    apex = static_cast<int>(std::ranges::max_element(edges) - edges.begin());
  }

  /// From the apex on.
  [[nodiscard]] direction operator[](int k) const { return corners.at((apex + k) % 3); }

  [[nodiscard]] bool is_flat() const { return turn_of((*this)[0], (*this)[1], (*this)[2]) <= 0; }

  /// About its height over its longest edge, as a share of that.
  [[nodiscard]] double breadth() const {
    const direction base = step((*this)[1], (*this)[2]);
    return inner((*this)[1], outer(base, step((*this)[1], (*this)[0]))) / inner(base, base);
  }
};

/// Each group's triangles cover its hull on the sphere, or the whole sphere. Points on one great
/// circle give segments. Triangles along the hull are left out if they may be flat, or have less
/// than `least_breadth`, unless a point needs them. The result has no labels.
triangulation_groups sphere_meshes(any_executor on, std::span<const double> coordinates,
                                   int dimension, label_list labels, std::size_t groups,
                                   const delaunay_options& options = {}, double least_breadth = 0);

/// The same for one group.
inline triangulation sphere_mesh(any_executor on, std::span<const degrees> points,
                                 double least_breadth = 0) {
  return sphere_meshes(on, {reinterpret_cast<const double*>(points.data()), 2 * points.size()}, 2,
                       {}, 1, {}, least_breadth)
      .all;
}

/// That of the sum of their directions.
inline degrees mean_place(std::span<const degrees> points) {
  direction total{};
  for (const degrees at : points) {
    total = sum(total, direction_of(at));
  }
  return degrees_of(total);
}

/// Of the sphere that stands for the system's ellipsoid, in metres.
inline double mean_radius(const io::coordinate_system& system) {
  return system.semi_major * (1 - (system.flattening / 3));
}

/// Where two points' cells meet: along their bisector, with the first point on the left.
struct dual_edge {
  std::int32_t left;
  std::int32_t right;
  direction from;
  direction to;
};

struct sphere_dual {
  std::vector<std::int32_t> vertex_of;
  std::vector<dual_edge> edges;
};

/// The Voronoi diagram on the whole sphere.
sphere_dual dual_on_sphere(any_executor on, std::span<const degrees> points);

/// For each query, a triangle that holds it but for rounding, or else -1.
std::vector<std::int32_t> find_on_sphere(std::span<const degrees> points,
                                         any_simplices<memory_space::host> mesh,
                                         std::span<const degrees> queries);

/// As verify_delaunay, but what moving the points by place_error would mend is no fault. The
/// triangles' corners are places among the points.
triangulation_verdict verify_on_sphere(std::span<const degrees> points,
                                       std::span<const std::uint64_t> corners);

}  // namespace taut::places
