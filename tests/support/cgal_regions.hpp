// CGAL's constrained and regular triangulations and its alpha shapes, and Voronoi cells in
// fractions. Coordinates are interleaved, and repeats go by their lowest index.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <taut/geometry/voronoi.hpp>

#include "support/cgal_delaunay.hpp"

namespace taut::testing {

using index_pair = std::array<std::int32_t, 2>;

struct constrained_set {
  simplex_set triangles;
  std::vector<index_pair> walls;  ///< Sorted, each from its lower end.

  friend bool operator==(const constrained_set&, const constrained_set&) = default;
};

/// Nothing if segments cross.
std::optional<constrained_set> cgal_constrained(std::span<const double> coordinates,
                                                std::span<const index_pair> segments);

/// The triangles within one ring that does not touch itself, by its own indices.
simplex_set cgal_polygon(std::span<const double> ring);

/// The time that all threads take for those of rings of so many vertices.
double cgal_polygons_ms(std::span<const double> coordinates, std::size_t each);

/// Of points that span their space. Of repeats, the first of the heaviest counts.
simplex_set cgal_regular(std::span<const double> coordinates, std::span<const double> weights,
                         int space);

/// The simplices inside. Requires points that span their space.
simplex_set cgal_alpha_shape(std::span<const double> coordinates, double squared_radius, int space);

/// Whether the parts have just the triangles that the radius takes, and the rings just their rims.
bool is_alpha_shape(const outline& shape, const triangulation& mesh,
                    std::span<const double> coordinates, double radius);

struct exact_face {
  std::int32_t neighbour;
  double size;
  std::vector<std::vector<double>> corners;  ///< The nearest doubles, sorted.
};

struct exact_cell {
  double size = 0;
  std::vector<double> centroid;
  std::vector<exact_face> faces;  ///< By their neighbours.
};

/// The box, cut by the plane of every other point in turn. It takes cubic time, so it can stop
/// after the first few points.
std::vector<exact_cell> exact_cells(std::span<const double> coordinates,
                                    std::span<const double> weights, const clip_box& box, int space,
                                    std::size_t most = SIZE_MAX);

}  // namespace taut::testing
