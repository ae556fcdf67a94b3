// Delaunay triangulations, and the questions that they answer.
#include <utility>

#include <taut/geometry/delaunay.hpp>

#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

/// With no simplices, rows keep the width that they would have.
template <memory_space Space>
owned_array index_table(const memory<Space>& in, basic_index_rows<Space> rows, int usual_width) {
  return in.template result<std::int32_t>(std::move(rows.values),
                                          rows.width != 0 ? rows.width : usual_width);
}

nb::dict triangulations(executor& on, nb::handle given, const array& groups, bool by_label) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_points<Space> all = points.in<Space>();
    const any_integers<Space> numbers = integers_of<Space>(groups);
    auto found =
        by_label ? delaunay_by_label(in.on, all, numbers) : delaunay_groups(in.on, all, numbers);
    named_results results{{"dimension", found.all.dimension}};
    in.add_points(results, "coordinates", all, found.all.vertex_of);
    results.emplace_back("simplices",
                         index_table(in, std::move(found.all.simplices), all.dimension + 1));
    results.emplace_back("neighbours",
                         index_table(in, std::move(found.all.neighbours), all.dimension + 1));
    results.emplace_back("hull", index_table(in, std::move(found.all.hull), all.dimension));
    results.emplace_back("vertex_of",
                         in.template result<std::int32_t>(std::move(found.all.vertex_of)));
    results.emplace_back("offsets", in.result(std::move(found.offsets)));
    results.emplace_back("dimensions",
                         in.template result<std::int32_t>(std::move(found.dimensions)));
    if (by_label) {
      results.emplace_back("labels", in.result(std::move(found.labels)));
    }
    return results;
  });
}

/// Requires contiguous int32.
template <memory_space Space>
any_simplices<Space> mesh_of(const array& simplices, const array& neighbours, std::size_t points) {
  const auto rows = [](const array& own) {
    return span_in<Space, const std::int32_t>{static_cast<const std::int32_t*>(own.data()),
                                              own.size()};
  };
  return {rows(simplices), rows(neighbours), static_cast<int>(simplices.shape(1)), points};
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
