#include "support/cgal_regions.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <CGAL/Alpha_shape_2.h>
#include <CGAL/Alpha_shape_face_base_2.h>
#include <CGAL/Alpha_shape_vertex_base_2.h>
#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Delaunay_triangulation_3.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Fixed_alpha_shape_3.h>
#include <CGAL/Fixed_alpha_shape_cell_base_3.h>
#include <CGAL/Fixed_alpha_shape_vertex_base_3.h>
#include <CGAL/Regular_triangulation_2.h>
#include <CGAL/Regular_triangulation_3.h>

namespace taut::testing {
namespace {

using CGAL::Epick;

using plane_alpha = CGAL::Alpha_shape_2<
    CGAL::Delaunay_triangulation_2<
        Epick, CGAL::Triangulation_data_structure_2<
                   CGAL::Alpha_shape_vertex_base_2<Epick, CGAL::Default, CGAL::Tag_true>,
                   CGAL::Alpha_shape_face_base_2<Epick, CGAL::Default, CGAL::Tag_true>>>,
    CGAL::Tag_true>;
using space_alpha = CGAL::Fixed_alpha_shape_3<CGAL::Delaunay_triangulation_3<
    Epick, CGAL::Triangulation_data_structure_3<CGAL::Fixed_alpha_shape_vertex_base_3<Epick>,
                                                CGAL::Fixed_alpha_shape_cell_base_3<Epick>>>>;

/// Each distinct point, with the first of its heaviest rows.
template <class Point>
std::map<Point, std::int32_t> rows_by_point(std::span<const double> coordinates,
                                            std::span<const double> weights) {
  std::map<Point, std::int32_t> rows;
  const auto* const points = reinterpret_cast<const Point*>(coordinates.data());
  for (std::int32_t i = 0; std::cmp_less(i, coordinates.size_bytes() / sizeof(Point)); ++i) {
    std::int32_t& row = rows.try_emplace(points[i], i).first->second;
    row = !weights.empty() && weights[i] > weights[row] ? i : row;
  }
  return rows;
}

template <class Point, class Simplices, class Keep>
simplex_set named_simplices(const std::map<Point, std::int32_t>& rows, const Simplices& simplices,
                            Keep keep) {
  constexpr int space = sizeof(Point) / sizeof(double);
  index_rows found{{}, space + 1};
  for (const auto simplex : simplices) {
    for (int k = 0; k <= space && keep(simplex); ++k) {
      found.values.push_back(rows.at(Point{simplex->vertex(k)->point()}));
    }
  }
  return set_of(found, space);
}

template <class Mesh>
simplex_set regular_in(std::span<const double> coordinates, std::span<const double> weights) {
  const auto rows = rows_by_point<typename Mesh::Bare_point>(coordinates, weights);
  Mesh mesh;
  for (const auto& [point, row] : rows) {
    mesh.insert({point, weights[row]});
  }
  const auto all = [](auto /*simplex*/) { return true; };
  if constexpr (requires { mesh.finite_cell_handles(); }) {
    return named_simplices(rows, mesh.finite_cell_handles(), all);
  } else {
    return named_simplices(rows, mesh.finite_face_handles(), all);
  }
}

template <class Shape>
simplex_set alpha_in(std::span<const double> coordinates, double squared_radius) {
  using point = Shape::Point;
  const auto rows = rows_by_point<point>(coordinates, {});
  const auto* const first = reinterpret_cast<const point*>(coordinates.data());
  const Shape shape(first, first + (coordinates.size_bytes() / sizeof(point)), squared_radius);
  const auto inside = [&](auto simplex) { return shape.classify(simplex) == Shape::INTERIOR; };
  if constexpr (std::same_as<Shape, space_alpha>) {
    return named_simplices(rows, shape.finite_cell_handles(), inside);
  } else {
    return named_simplices(rows, shape.finite_face_handles(), inside);
  }
}

}  // namespace

simplex_set cgal_regular(std::span<const double> coordinates, std::span<const double> weights,
                         int space) {
  return space == 2 ? regular_in<CGAL::Regular_triangulation_2<Epick>>(coordinates, weights)
                    : regular_in<CGAL::Regular_triangulation_3<Epick>>(coordinates, weights);
}

simplex_set cgal_alpha_shape(std::span<const double> coordinates, double squared_radius,
                             int space) {
  return space == 2 ? alpha_in<plane_alpha>(coordinates, squared_radius)
                    : alpha_in<space_alpha>(coordinates, squared_radius);
}

}  // namespace taut::testing
