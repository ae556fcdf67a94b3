// The constrained triangulations of cgal_regions.hpp, which are also a baseline.
#include <algorithm>
#include <chrono>
#include <utility>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <tbb/parallel_for.h>

#include "support/cgal_regions.hpp"

namespace taut::testing {
namespace {

using walled_mesh = CGAL::Constrained_Delaunay_triangulation_2<
    CGAL::Epick,
    CGAL::Triangulation_data_structure_2<
        CGAL::Triangulation_vertex_base_with_info_2<std::int32_t, CGAL::Epick>,
        CGAL::Constrained_triangulation_face_base_2<
            CGAL::Epick, CGAL::Triangulation_face_base_with_info_2<bool, CGAL::Epick>>>,
    CGAL::No_constraint_intersection_requiring_constructions_tag>;

/// Each walk starts at the last vertex, which is the quickest way for a ring.
std::vector<walled_mesh::Vertex_handle> add_points(walled_mesh& mesh,
                                                   std::span<const double> coordinates) {
  std::vector<walled_mesh::Vertex_handle> vertices;
  for (std::size_t i = 0; i < coordinates.size() / 2; ++i) {
    const std::size_t before = mesh.number_of_vertices();
    vertices.push_back(mesh.insert({coordinates[2 * i], coordinates[(2 * i) + 1]},
                                   i == 0 ? walled_mesh::Face_handle{} : vertices.back()->face()));
    if (mesh.number_of_vertices() != before) {
      vertices.back()->info() = static_cast<std::int32_t>(i);
    }
  }
  return vertices;
}

void append_corners(index_rows& rows, const walled_mesh::Face& face) {
  for (int k = 0; k < 3; ++k) {
    rows.values.push_back(face.vertex(k)->info());
  }
}

index_rows inner_triangles(std::span<const double> ring) {
  walled_mesh mesh;
  const auto vertices = add_points(mesh, ring);
  for (std::size_t k = 0; k < vertices.size(); ++k) {
    mesh.insert_constraint(vertices[k], vertices[(k + 1) % vertices.size()]);
  }
  for (const auto face : mesh.all_face_handles()) {
    face->info() = true;
  }
  mesh.infinite_face()->info() = false;
  for (std::vector open{mesh.infinite_face()}; !open.empty();) {
    const auto face = open.back();
    open.pop_back();
    for (int k = 0; k < 3; ++k) {
      if (!face->is_constrained(k) && std::exchange(face->neighbor(k)->info(), false)) {
        open.push_back(face->neighbor(k));
      }
    }
  }
  index_rows inner{{}, 3};
  for (const auto face : mesh.finite_face_handles()) {
    if (face->info()) {
      append_corners(inner, *face);
    }
  }
  return inner;
}

}  // namespace

std::optional<constrained_set> cgal_constrained(std::span<const double> coordinates,
                                                std::span<const index_pair> segments) {
  walled_mesh mesh;
  const auto vertices = add_points(mesh, coordinates);
  try {
    for (const auto [from, to] : segments) {
      if (vertices[from] != vertices[to]) {
        mesh.insert_constraint(vertices[from], vertices[to]);
      }
    }
  } catch (const walled_mesh::Intersection_of_constraints_exception&) {
    return std::nullopt;
  }
  index_rows rows{{}, 3};
  constrained_set found;
  for (const auto face : mesh.finite_face_handles()) {
    append_corners(rows, *face);
    for (int k = 0; k < 3; ++k) {
      const auto [from, to] =
          std::minmax(face->vertex((k + 1) % 3)->info(), face->vertex((k + 2) % 3)->info());
      found.walls.insert(found.walls.end(), face->is_constrained(k) ? 1 : 0, {from, to});
    }
  }
  std::ranges::sort(found.walls);
  found.triangles = set_of(rows, 2);
  return found;
}

simplex_set cgal_polygon(std::span<const double> ring) {
  return set_of(inner_triangles(ring), 2);
}

double cgal_polygons_ms(std::span<const double> coordinates, std::size_t each) {
  std::vector<index_rows> all(coordinates.size() / 2 / each);
  const auto start = std::chrono::steady_clock::now();
  tbb::parallel_for(std::size_t{0}, all.size(), [&](std::size_t p) {
    all[p] = inner_triangles(coordinates.subspan(2 * each * p, 2 * each));
  });
  return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
      .count();
}

}  // namespace taut::testing
