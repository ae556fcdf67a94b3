// Delaunay triangulations, and the questions that they answer.
#include <optional>
#include <utility>
#include <vector>

#include <nanobind/stl/optional.h>

#include <taut/geometry/delaunay.hpp>

#include "python/native/bindings.hpp"
#include "python/native/meshes.hpp"

namespace taut::python {
namespace {

/// What triangulate(memory, the points) gives, with a copy of the points.
template <class Triangulate>
nb::dict meshes_by(executor& on, nb::handle given, Triangulate triangulate) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_points<Space> all = points.in<Space>();
    basic_triangulation_groups<Space> found = triangulate(in, all);
    named_results results;
    in.add_points(results, "coordinates", gather(in.on, all));
    results.emplace_back("labels", in.result(std::move(found.labels)));
    add_meshes(in, std::move(found), all.dimension, results);
    return results;
  });
}

template <memory_space Space>
basic_triangulation_groups<Space> one_group(const memory<Space>& in,
                                            basic_triangulation<Space> mesh) {
  basic_triangulation_groups<Space> found;
  found.offsets = in.placed(std::vector<std::uint64_t>{0, mesh.simplices.size()});
  found.dimensions = in.placed(std::vector<std::int32_t>{mesh.dimension});
  found.all = std::move(mesh);
  return found;
}

nb::dict triangulations(executor& on, nb::handle given, const array& groups, bool by_label) {
  return meshes_by(on, given, [&]<memory_space Space>(const memory<Space>& in, const auto& all) {
    const any_integers<Space> numbers = integers_of<Space>(groups);
    return by_label ? delaunay_by_label(in.on, all, numbers) : delaunay_groups(in.on, all, numbers);
  });
}

nb::dict constrained(executor& on, nb::handle given, const array& segments) {
  return meshes_by(on, given, [&]<memory_space Space>(const memory<Space>& in, const auto& all) {
    return one_group(in,
                     delaunay(in.on, all, any_integers<Space, 2>{integers_of<Space>(segments)}));
  });
}

nb::dict weighted(executor& on, nb::handle given, const array& weights) {
  return meshes_by(on, given, [&]<memory_space Space>(const memory<Space>& in, const auto& all) {
    return one_group(in, weighted_delaunay(in.on, all, items_of<Space>(weights)));
  });
}

nb::dict filled(executor& on, nb::handle given, const array& rings, const array& polygons) {
  return meshes_by(on, given, [&]<memory_space Space>(const memory<Space>& in, const auto& all) {
    return fill_polygons(in.on, all, integers_of<Space>(rings), integers_of<Space>(polygons));
  });
}

/// Of segments; or with polygons, of rings.
nb::dict paths_of(executor& on, nb::handle given, const array& integers,
                  const std::optional<array>& polygons) {
  constexpr memory_space host = memory_space::host;
  const given_points points{given};
  return on.run_on_host([&](const memory<host>& in) {
    segment_paths paths =
        polygons ? split_crossings(in.on, points.in<host>(), integers_of<host>(integers),
                                   integers_of<host>(*polygons))
                 : split_crossings(in.on, points.in<host>(),
                                   any_host_segments{integers_of<host>(integers)});
    return named_results{{"crossings", in.result<double>(std::move(paths.crossings), 2)},
                         {"offsets", in.result(std::move(paths.offsets))},
                         {"indices", in.result<std::int32_t>(std::move(paths.indices))}};
  });
}

nb::dict edges_of(executor& on, const array& simplices, const array& neighbours,
                  std::size_t points) {
  return on.run(simplices, [&]<memory_space Space>(const memory<Space>& in) {
    auto found = graph_of(in.on, mesh_of<Space>(simplices, neighbours, points));
    return named_results{{"offsets", in.result(std::move(found.offsets))},
                         {"indices", in.template result<std::int32_t>(std::move(found.indices))},
                         {"edges", index_table(in, std::move(found.edges), 2)}};
  });
}

}  // namespace

void bind_meshes(nb::class_<executor>& calls) {
  calls.def("delaunay", triangulations).def("graph", edges_of);
  calls.def("constrained", constrained).def("weighted", weighted).def("fill_polygons", filled);
  calls.def("split_crossings", paths_of, nb::arg(), nb::arg(), nb::arg().none() = nb::none());
}

}  // namespace taut::python
