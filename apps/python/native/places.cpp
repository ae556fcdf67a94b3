// Longitudes and latitudes. All arrays lie on the host.
#include <cstdint>
#include <span>
#include <vector>

#include "places/ground.hpp"
#include "places/outlines.hpp"
#include "places/sphere_mesh.hpp"
#include "python/native/bindings.hpp"
#include "python/native/meshes.hpp"
#include "python/native/systems.hpp"

namespace taut::python {
namespace {

using host_memory = memory<memory_space::host>;
using index_array = nb::ndarray<const std::int64_t, nb::c_contig>;

/// Requires that none is negative.
std::span<const std::uint64_t> indices_in(const index_array& given) {
  return {reinterpret_cast<const std::uint64_t*>(given.data()), given.size()};
}

std::span<const places::degrees> degrees_in(const number_table& points) {
  return {reinterpret_cast<const places::degrees*>(points.data()), points.shape(0)};
}

/// Exports work(memory, the points).
template <class Work>
auto on_host(executor& on, nb::handle given, Work work) {
  const given_points points{given};
  return exported(
      without_gil([&] { return work(host_memory{on.host()}, points.in<memory_space::host>()); }));
}

nb::object possible_vertices(executor& on, nb::handle given, const index_array& labels) {
  return on_host(on, given, [&](const host_memory& in, const any_host_points& points) {
    return in.result(places::possible_vertices(in.on, points, indices_in(labels)));
  });
}

nb::object charts_of(executor& on, nb::handle given, const index_array& labels, std::size_t groups,
                     bool may_project) {
  return on_host(on, given, [&](const host_memory& in, const any_host_points& points) {
    std::vector<double> rows;
    for (const places::chart& own :
         places::charts_of(in.on, points, indices_in(labels), groups, may_project)) {
      rows.insert(rows.end(),
                  {static_cast<double>(own.type), own.centre.x, own.centre.y, own.reach});
    }
    return in.result<double>(std::move(rows), 4);
  });
}

nb::object charted(executor& on, const number_table& charts, nb::handle given,
                   const index_array& labels) {
  return on_host(on, given, [&](const host_memory& in, const any_host_points& points) {
    auto moved = places::charted(in.on, charts_in(charts), points, indices_in(labels));
    return own_points(moved ? *std::move(moved) : gather(in.on, points));
  });
}

/// As the executor's `measure` has them, with each pair as places in its ring.
nb::object ground_measures(const system_fields& fields, const number_table& charts,
                           const number_table& vertices, const index_array& offsets, bool all) {
  return exported(without_gil([&] {
    const data::known_system system = system_of(fields);
    const std::span ends = indices_in(offsets);
    std::vector<hull_measures> found;
    for (std::size_t g = 0; const places::chart& own : charts_in(charts)) {
      found.push_back((all ? places::ground_measures : places::ground_size)(
          system, own, degrees_in(vertices).subspan(ends[g], ends[g + 1] - ends[g])));
      ++g;
    }
    return own(std::move(found)).as(nb::dtype<double>(), sizeof(hull_measures) / sizeof(double));
  }));
}

/// Each solid's area and volume. Its triangles are rows of `points`.
nb::object ground_solids(const system_fields& fields, const number_table& charts,
                         const number_table& points, const index_array& triangles,
                         const index_array& offsets, const index_array& dimensions) {
  return exported(without_gil([&] {
    const data::known_system system = system_of(fields);
    const std::span all{reinterpret_cast<const std::array<std::uint64_t, 3>*>(triangles.data()),
                        triangles.size() / 3};
    const std::span ends = indices_in(offsets);
    std::vector<places::solid_size> found;
    for (std::size_t g = 0; const places::chart& own : charts_in(charts)) {
      found.push_back(places::ground_solid(system, own, {points.data(), points.size()},
                                           all.subspan(ends[g], ends[g + 1] - ends[g]),
                                           dimensions.data()[g] < 3));
      ++g;
    }
    return own(std::move(found)).as(nb::dtype<double>(), 2);
  }));
}

/// By the number of each ring that its own vertices do not draw. With no charts, they are
/// simplices.
nb::dict parts_of(const number_table& rows, const number_table& vertices,
                  const index_array& offsets) {
  const std::vector<places::chart> charts = charts_in(rows);
  const std::span ends = indices_in(offsets);
  nb::dict found;
  for (std::size_t g = 0; g + 1 < ends.size(); ++g) {
    const auto ring = degrees_in(vertices).subspan(ends[g], ends[g + 1] - ends[g]);
    std::vector<places::path> parts =
        charts.empty() ? places::simplex_parts(ring) : places::parts_of(charts[g], ring);
    if (!parts.empty()) {
      nb::list arrays;
      for (places::path& part : parts) {
        arrays.append(exported(own(std::move(part)).as(nb::dtype<double>(), 2)));
      }
      found[nb::int_{g}] = arrays;
    }
  }
  return found;
}

std::vector<std::uint64_t> edge_points(const number_table& charts, const number_table& vertices,
                                       const index_array& labels, const number_table& queries,
                                       const index_array& query_labels) {
  cpu alone{1};
  std::vector<std::uint64_t> found;
  std::ranges::transform(
      places::edge_points(alone, charts_in(charts), degrees_in(vertices), indices_in(labels),
                          degrees_in(queries), indices_in(query_labels)),
      std::back_inserter(found), &places::edge_point::query);
  return found;
}

nb::dict sphere_meshes(executor& on, const number_table& points, const index_array& labels,
                       std::size_t groups) {
  return on.run_on_host([&](const host_memory& in) {
    named_results results;
    add_meshes(in,
               places::sphere_meshes(in.on, {points.data(), points.size()},
                                     static_cast<int>(points.shape(1)), indices_in(labels), groups),
               2, results);
    return results;
  });
}

nb::object find_on_sphere(const number_table& points, const number_table& queries,
                          const array& simplices, const array& neighbours) {
  return exported(without_gil([&] {
    const auto mesh = mesh_of<memory_space::host>(simplices, neighbours, points.shape(0));
    return own(places::find_on_sphere(degrees_in(points), mesh, degrees_in(queries)))
        .as(nb::dtype<std::int32_t>());
  }));
}

}  // namespace

void bind_places(nb::module_& module, nb::class_<executor>& calls) {
  calls.def("possible_vertices", possible_vertices)
      .def("charts", charts_of)
      .def("charted", charted);
  calls.def("sphere_meshes", sphere_meshes);
  module.def("ground_measures", ground_measures).def("ground_solids", ground_solids);
  module.def("parts_of", parts_of).def("find_on_sphere", find_on_sphere);
  module.def("edge_points", edge_points);
  module.def("are_degrees", [](const number_table& points, double least) {
    return places::are_degrees({points.data(), points.size()}, static_cast<int>(points.shape(1)),
                               least);
  });
  module.def("implied_system", [] { return fields_of(data::implied_system(""), true); });
  module.def("stated_system", [](const std::string& text) {
    const data::known_system found = data::stated_system(text, io::option{"crs"});
    return fields_of(found, found.geographic);
  });
  module.def("require_one_system", [](const system_fields& one, const std::string& one_origin,
                                      const system_fields& other, const std::string& other_origin,
                                      int dimension) {
    std::ignore =
        common_system(system_of(one, one_origin), system_of(other, other_origin), dimension);
  });
}

}  // namespace taut::python
