// Locating in a mesh, and interpolation.
#include <optional>
#include <utility>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include <taut/geometry/interpolate.hpp>

#include "dataset/surfaces.hpp"
#include "python/native/bindings.hpp"
#include "python/native/meshes.hpp"
#include "python/native/systems.hpp"

namespace taut::python {
namespace {

/// Simplices, neighbours and any walls.
using mesh_arrays = std::tuple<array, array, std::optional<array>>;

/// Exports work(memory, points, mesh, queries).
template <class Work>
auto in_mesh(executor& on, nb::handle given, const std::optional<mesh_arrays>& rows,
             nb::handle asked, Work work) {
  const given_points points{given};
  const given_points queries{asked};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    any_simplices<Space> mesh{{}, {}, 0, points.stored.shape(0)};
    if (rows) {
      const auto& [simplices, neighbours, walls] = *rows;
      mesh = mesh_of<Space>(simplices, neighbours, mesh.points);
      mesh.walls = walls ? items_of<Space, std::uint8_t>(*walls) : mesh.walls;
    }
    return work(in, points.in<Space>(), mesh, queries.in<Space>());
  });
}

nb::object simplices_at(executor& on, nb::handle given, const mesh_arrays& rows, nb::handle asked) {
  return in_mesh(on, given, rows, asked, [](const auto& in, const auto&... all) {
    return in.template result<std::int32_t>(find_simplices(in.on, all...));
  });
}

nb::dict locations_of(executor& on, nb::handle given, const mesh_arrays& rows, nb::handle asked) {
  return in_mesh(on, given, rows, asked, [](const auto& in, const auto&... all) {
    auto found = locate(in.on, all...);
    const int width = found.corners.width;
    return named_results{
        {"simplices", in.template result<std::int32_t>(std::move(found.simplices))},
        {"corners", index_table(in, std::move(found.corners), width)},
        {"weights", in.template result<double>(std::move(found.weights), width)}};
  });
}

nb::object values_at(executor& on, nb::handle given, const std::optional<mesh_arrays>& rows,
                     nb::handle asked, const array& values, const data::surface_options& options) {
  const auto work = [&]<memory_space Space>(const memory<Space>& in, const auto& points,
                                            const auto& mesh, const auto& queries) {
    span_in<Space, const double> own = items_of<Space>(values);
    array_in<Space, double> merged;
    if (options.repeats != repeat_rule::first) {
      own = merged = merge_repeats(in.on, points, own, options.repeats);
    }
    return in.template result<double>(
        interpolate(in.on, points, mesh, own, queries, options.mixing));
  };
  return in_mesh(on, given, rows, asked, work);
}

nb::object kept_values(executor& on, const array& corners, const array& weights, std::size_t points,
                       const array& values) {
  return on.run(corners, [&]<memory_space Space>(const memory<Space>& in) {
    const any_locations<Space> where{items_of<Space, std::int32_t>(corners),
                                     items_of<Space>(weights), static_cast<int>(corners.shape(1)),
                                     points};
    return in.template result<double>(interpolate(in.on, where, items_of<Space>(values)));
  });
}

nb::object values_on_sphere(executor& on, const system_fields& system, const number_table& points,
                            const number_table& queries, const array& values,
                            const data::surface_options& options) {
  return on.run_on_host([&](const memory<memory_space::host>& in) {
    const places::sphere_values all{in.on,
                                    system_of(system),
                                    all_degrees(points),
                                    items_of<memory_space::host>(values),
                                    options.repeats,
                                    options.mixing};
    return in.result<double>(all.at(in.on, all_degrees(queries)));
  });
}

}  // namespace

void bind_values(nb::module_& module, nb::class_<executor>& calls) {
  nb::class_<data::surface_options>{module, "SurfaceOptions"}.def(
      "__init__", [](data::surface_options* room, int method, double max_edge, int repeats) {
        std::construct_at(room, interpolation_options{static_cast<interpolation>(method), max_edge},
                          static_cast<repeat_rule>(repeats));
      });
  const nb::arg any{};
  calls.def("find_simplices", simplices_at)
      .def("locations", locations_of)
      .def("interpolate", values_at, any, nb::arg().none(), any, any, any)
      .def("kept_values", kept_values)
      .def("sphere_values", values_on_sphere);
}

}  // namespace taut::python
