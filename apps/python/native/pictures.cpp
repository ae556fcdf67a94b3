// The program's pictures, for notebooks.
#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "dataset/hull_features.hpp"
#include "io/points/point_stream.hpp"
#include "io/write/writers.hpp"
#include "python/native/bindings.hpp"
#include "python/native/systems.hpp"

namespace taut::python {
namespace {

data::dataset dataset_of(const number_table& points, std::uint64_t count,
                         const std::optional<system_fields>& system) {
  data::dataset read;
  if (system) {
    read.system = system_of(*system);
    read.geographic = read.system->geographic;
  }
  read.dimension = static_cast<int>(points.shape(1));
  read.count = count;
  read.points.runs.push_back({.dimension = read.dimension,
                              .values = std::vector(points.data(), points.data() + points.size())});
  return read;
}

std::string drawn(const io::feature_set& shapes) {
  std::string text;
  io::output_file out{&text};
  write_svg(out, shapes);
  return text;
}

/// Of 2D points. The arrays are those of a triangulation_groups.
std::string mesh_picture(
    const number_table& points,
    const nb::ndarray<const std::int32_t, nb::ndim<2>, nb::c_contig>& simplices,
    std::vector<std::uint64_t> offsets, std::vector<std::int32_t> dimensions,
    const std::optional<system_fields>& system) {
  const nb::gil_scoped_release released;
  const data::dataset read = dataset_of(points, points.shape(0), system);
  std::vector<std::uint64_t> places(read.count);
  std::iota(places.begin(), places.end(), std::uint64_t{0});
  const std::size_t stride = simplices.shape(1);
  io::feature_set all = read.features();
  all.has_meshes = true;
  all.count = dimensions.size();
  all.captions[0] += fmt::format(" Simplices: {}.", simplices.shape(0));
  all.at = [&](std::size_t g) {
    const std::span corners{simplices.data() + (stride * offsets.at(g)),
                            stride * (offsets.at(g + 1) - offsets[g])};
    return io::feature{.points = read.vertex_table(),
                       .vertices = std::span{places}.first(g == 0 ? places.size() : 0),
                       .mesh = {corners, stride, dimensions[g] + 1},
                       .chart = read.geographic ? std::optional{places::chart{}} : std::nullopt};
  };
  return drawn(all);
}

/// `parts` are those of _regions.MAP_PARTS.
std::string region_picture(const nb::dict& parts, std::uint64_t count,
                           const std::optional<system_fields>& system) {
  const region_map map{.points = {},
                       .offsets = copy_of<std::uint64_t>(parts, "map_offsets"),
                       .polygon_offsets = copy_of<std::uint64_t>(parts, "map_polygons"),
                       .ring_offsets = copy_of<std::uint64_t>(parts, "map_rings"),
                       .indices = copy_of<std::int32_t>(parts, "map_indices")};
  const data::dataset read = dataset_of(nb::cast<number_table>(parts["map_points"]), count, system);
  const nb::gil_scoped_release released;
  io::feature_set all = read.features();
  all.count = map.size();
  all.list_name = "regions";
  all.at = [&](std::size_t k) {
    return io::feature{.points = read.vertex_table(), .region = io::region_view::of(map, k)};
  };
  return drawn(all);
}

/// `rows` ascend. `names` has each vertex's group, or nothing for one hull. `count` is of all
/// points.
std::string picture_of(const number_table& vertices, std::vector<std::uint64_t> rows,
                       const std::vector<std::string>& names, std::uint64_t count,
                       const std::optional<system_fields>& system) {
  const nb::gil_scoped_release released;
  data::dataset read = dataset_of(vertices, count, system);
  read.points.indices = std::move(rows);
  if (read.dimension == 2) {
    read.density.add(read.nearest(), 2);
  }
  read.groups.names.resize(names.empty() ? 0 : 1);
  for (const std::string& name : names) {
    std::string fields;
    io::append_field(fields, name);
    read.points.labels.push_back(read.groups.add(fields));
  }
  std::ranges::fill(read.groups.counts, 0);  // Only their vertices are known.

  data::executors on{data::backend_choice::cpu};
  return drawn(hull_features(read, on));
}

}  // namespace

void bind_pictures(nb::module_& module) {
  const auto system = nb::arg().none();
  module.def("picture", picture_of, nb::arg(), nb::arg(), nb::arg(), nb::arg(), system);
  module.def("region_picture", region_picture, nb::arg(), nb::arg(), system);
  module.def("mesh_picture", mesh_picture, nb::arg(), nb::arg(), nb::arg(), nb::arg(), system);
}

}  // namespace taut::python
