// Voronoi cells and concave outlines.
#include <optional>
#include <utility>
#include <vector>

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <taut/geometry/voronoi.hpp>

#include "places/sphere_regions.hpp"
#include "python/native/bindings.hpp"
#include "python/native/meshes.hpp"
#include "python/native/systems.hpp"

namespace taut::python {
namespace {

using box_corners = std::optional<std::pair<std::array<double, 3>, std::array<double, 3>>>;

std::optional<clip_box> box_from(const box_corners& corners) {
  return corners ? std::optional{clip_box{corners->first, corners->second}} : std::nullopt;
}

std::optional<polygon_set> clip_from(const nb::dict& parts) {
  if (parts.empty()) {
    return std::nullopt;
  }
  return polygon_set{copy_of<point2<double>>(parts, "points"),
                     copy_of<std::uint64_t>(parts, "rings"),
                     copy_of<std::uint64_t>(parts, "polygons")};
}

void add_box(const clip_box& box, named_results& results) {
  results.emplace_back("box", own(std::vector{box}).as(nb::dtype<double>(), 3));
}

/// Of a diagram, or of a cell_map.
template <memory_space Space, class Cells>
void add_measures(const memory<Space>& in, Cells& cells, int dimension, named_results& results) {
  results.emplace_back("sizes", in.template result<double>(std::move(cells.sizes)));
  results.emplace_back("centroids",
                       in.template result<double>(std::move(cells.centroids), dimension));
  results.emplace_back("offsets", in.result(std::move(cells.offsets)));
  results.emplace_back("neighbours", in.template result<std::int32_t>(std::move(cells.neighbours)));
  results.emplace_back("face_sizes", in.template result<double>(std::move(cells.face_sizes)));
}

void add_map(const memory<memory_space::host>& in, region_map map, named_results& results) {
  results.emplace_back("map_points", in.result<double>(std::move(map.points), 2));
  results.emplace_back("map_offsets", in.result(std::move(map.offsets)));
  results.emplace_back("map_polygons", in.result(std::move(map.polygon_offsets)));
  results.emplace_back("map_rings", in.result(std::move(map.ring_offsets)));
  results.emplace_back("map_indices", in.result<std::int32_t>(std::move(map.indices)));
}

nb::dict cells_of(executor& on, nb::handle given, const box_corners& box,
                  const std::optional<array>& heavy) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_points<Space> all = points.in<Space>();
    const auto weights = heavy ? items_of<Space>(*heavy) : span_in<Space, const double>{};
    auto mesh = heavy ? weighted_delaunay(in.on, all, weights) : delaunay(in.on, all);
    auto cells = voronoi(in.on, all, mesh, box_from(box), weights);
    named_results results{
        {"vertex_of", in.template result<std::int32_t>(std::move(mesh.vertex_of))},
        {"vertices", in.template result<double>(std::move(cells.vertices), all.dimension)},
        {"corners", in.template result<std::int32_t>(std::move(cells.corners))},
        {"ring_offsets", in.result(std::move(cells.ring_offsets))},
        {"rings", in.template result<std::int32_t>(std::move(cells.rings))}};
    add_measures(in, cells, all.dimension, results);
    add_box(cells.box, results);
    return results;
  });
}

/// Of a 2D diagram's parts.
nb::dict polygons_of(executor& on, const nb::dict& parts, const nb::dict& polygons) {
  const voronoi_diagram cells{.box = copy_of<clip_box>(parts, "box").at(0),
                              .sizes = copy_of<double>(parts, "sizes"),
                              .centroids = copy_of<double>(parts, "centroids"),
                              .offsets = copy_of<std::uint64_t>(parts, "offsets"),
                              .neighbours = copy_of<std::int32_t>(parts, "neighbours"),
                              .face_sizes = copy_of<double>(parts, "face_sizes"),
                              .vertices = copy_of<double>(parts, "vertices"),
                              .corners = copy_of<std::int32_t>(parts, "corners")};
  const std::optional<polygon_set> clip = clip_from(polygons);
  return on.run_on_host([&](const memory<memory_space::host>& in) {
    cell_map map = cell_polygons(in.on, cells, clip ? &*clip : nullptr);
    named_results results;
    add_measures(in, map, 2, results);
    add_map(in, std::move(map.regions), results);
    return results;
  });
}

nb::dict cells_on_sphere(executor& on, const system_fields& system, const number_table& sites,
                         const box_corners& box, const nb::dict& polygons) {
  const std::optional<polygon_set> clip = clip_from(polygons);
  return on.run_on_host([&](const memory<memory_space::host>& in) {
    places::ground_cells found = places::sphere_cells(in.on, system_of(system), all_degrees(sites),
                                                      box_from(box), clip ? &*clip : nullptr);
    named_results results{{"vertex_of", in.result<std::int32_t>(std::move(found.vertex_of))}};
    add_measures(in, found.cells, 2, results);
    add_map(in, std::move(found.cells.regions), results);
    add_box(found.box, results);
    return results;
  });
}

nb::object centres_of(executor& on, nb::handle given, const array& simplices,
                      const array& neighbours) {
  const given_points points{given};
  return on.run(simplices, [&]<memory_space Space>(const memory<Space>& in) {
    const auto mesh = mesh_of<Space>(simplices, neighbours, points.stored.shape(0));
    return in.template result<double>(circumcentres(in.on, points.in<Space>(), mesh),
                                      points.dimension());
  });
}

template <memory_space Space>
void add_rings(const memory<Space>& in, basic_outline<Space> shape, named_results& results) {
  results.emplace_back("alpha", shape.radius);
  results.emplace_back("offsets", in.result(std::move(shape.offsets)));
  results.emplace_back("ring_offsets", in.result(std::move(shape.ring_offsets)));
  results.emplace_back("indices", in.template result<std::int32_t>(std::move(shape.indices)));
}

nb::dict outline_of(executor& on, nb::handle given, std::optional<double> radius,
                    std::optional<double> ratio) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_points<Space> all = points.in<Space>();
    const auto mesh = delaunay(in.on, all);
    auto shape =
        ratio ? concave_hull(in.on, all, mesh, *ratio) : alpha_shape(in.on, all, mesh, radius);
    named_results results{{"sizes", in.template result<double>(std::move(shape.sizes))}};
    in.add_points(results, "coordinates", all, shape.indices);
    add_rings(in, std::move(shape), results);
    return results;
  });
}

nb::dict outline_on_sphere(executor& on, const system_fields& system, const number_table& points,
                           std::optional<double> radius, std::optional<double> ratio) {
  return on.run_on_host([&](const memory<memory_space::host>& in) {
    places::ground_outline found =
        places::sphere_outline(in.on, system_of(system), all_degrees(points), radius, ratio);
    named_results results{{"sizes", in.result<double>(std::vector{found.area})}};
    add_rings(in, std::move(found.rings), results);
    add_map(in, std::move(found.drawn), results);
    return results;
  });
}

}  // namespace

void bind_regions(nb::class_<executor>& calls) {
  const auto maybe = nb::arg().none();
  calls.def("voronoi", cells_of, nb::arg(), maybe, maybe)
      .def("cell_polygons", polygons_of)
      .def("sphere_cells", cells_on_sphere, nb::arg(), nb::arg(), maybe, nb::arg())
      .def("circumcentres", centres_of)
      .def("outline", outline_of, nb::arg(), maybe, maybe)
      .def("sphere_outline", outline_on_sphere, nb::arg(), nb::arg(), maybe, maybe);
}

}  // namespace taut::python
