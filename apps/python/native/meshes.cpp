// Delaunay triangulations, and the questions that they answer.
#include <utility>

#include <taut/geometry/delaunay.hpp>

#include "python/native/bindings.hpp"
#include "python/native/meshes.hpp"

namespace taut::python {
namespace {

nb::dict triangulations(executor& on, nb::handle given, const array& groups, bool by_label) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_points<Space> all = points.in<Space>();
    const any_integers<Space> numbers = integers_of<Space>(groups);
    auto found =
        by_label ? delaunay_by_label(in.on, all, numbers) : delaunay_groups(in.on, all, numbers);
    named_results results;
    in.add_points(results, "coordinates", all, found.all.vertex_of);
    if (by_label) {
      results.emplace_back("labels", in.result(std::move(found.labels)));
    }
    add_meshes(in, std::move(found), all.dimension, results);
    return results;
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

nb::object simplices_at(executor& on, nb::handle given, nb::handle asked, const array& simplices,
                        const array& neighbours) {
  const given_points points{given};
  const given_points queries{asked};
  return on.run(simplices, [&]<memory_space Space>(const memory<Space>& in) {
    const auto mesh = mesh_of<Space>(simplices, neighbours, points.stored.shape(0));
    return in.template result<std::int32_t>(
        find_simplices(in.on, points.in<Space>(), mesh, queries.in<Space>()));
  });
}

}  // namespace

void bind_meshes(nb::class_<executor>& calls) {
  calls.def("delaunay", triangulations).def("graph", edges_of).def("find_simplices", simplices_at);
}

}  // namespace taut::python
