// Hulls, each with a copy of its vertices.
#include <taut/geometry/enclose.hpp>
#include <taut/geometry/hull_groups.hpp>
#include <taut/geometry/simplify.hpp>

#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

template <memory_space Space>
named_results vertices_of(const memory<Space>& in, const any_points<Space>& points,
                          array_in<Space, std::uint64_t> indices) {
  named_results results;
  in.add_points(results, "coordinates", points, indices);
  results.emplace_back("indices", in.result(std::move(indices)));
  return results;
}

template <memory_space Space>
named_results hull_results(const memory<Space>& in, const any_points<Space, 2>& points) {
  auto hull = convex_hull(in.on, points);
  named_results results = vertices_of<Space>(in, points, std::move(hull.indices));
  results.emplace_back("dimension", hull.dimension);
  results.emplace_back("area", hull.area);
  results.emplace_back("perimeter", hull.perimeter);
  return results;
}

template <memory_space Space>
named_results solid_results(const memory<Space>& in, const any_points<Space, 3>& points,
                            basic_hull3<Space> hull) {
  named_results results = vertices_of<Space>(in, points, std::move(hull.indices));
  results.emplace_back("facet_offsets", in.result(std::move(hull.facet_offsets)));
  results.emplace_back("facet_indices", in.result(std::move(hull.facet_indices)));
  results.emplace_back("planes", in.template result<double>(std::move(hull.planes), 4));
  results.emplace_back("triangles", in.result(std::move(hull.triangles), 3));
  results.emplace_back("neighbours", in.result(std::move(hull.neighbours), 3));
  results.emplace_back("dimension", hull.dimension);
  results.emplace_back("area", hull.area);
  results.emplace_back("volume", hull.volume);
  return results;
}

nb::dict one_hull(executor& on, nb::handle given) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    return points.dimension() == 2 ? hull_results(in, points.in<Space, 2>())
                                   : solid_results(in, points.in<Space, 3>(),
                                                   convex_hull(in.on, points.in<Space, 3>()));
  });
}

/// Gives each member of the parts an array of its own.
template <memory_space Space>
void add_solids(named_results& results, const memory<Space>& in, basic_hull3_groups<Space>& hulls) {
  const auto parts = in.fetched(hulls.parts.data(), hulls.parts.size());
  const auto add = [&]<class T>(const char* name, std::vector<T> column, auto member) {
    for (const hull3_part& part : parts) {
      column.push_back(static_cast<T>(member(part)));
    }
    results.emplace_back(name, in.template result<T>(in.placed(std::move(column))));
  };
  using integers = std::vector<std::int64_t>;
  add("offsets", integers{0}, [](const hull3_part& part) { return part.indices.end; });
  add("triangle_offsets", integers{0}, [](const hull3_part& part) { return part.triangles.end; });
  add("dimension", integers{}, [](const hull3_part& part) { return part.dimension; });
  add("area", std::vector<double>{}, [](const hull3_part& part) { return part.area; });
  add("volume", std::vector<double>{}, [](const hull3_part& part) { return part.volume; });
  results.emplace_back("triangles", in.result(std::move(hulls.triangles), 3));
}

template <memory_space Space, int Dimension>
named_results group_results(const memory<Space>& in, const any_points<Space, Dimension>& points,
                            const array& groups, bool by_label) {
  auto hulls = by_label ? convex_hulls_by_label(in.on, points, integers_of<Space>(groups))
                        : convex_hulls(in.on, points, integers_of<Space>(groups));
  named_results results = vertices_of<Space>(in, points, std::move(hulls.indices));
  if constexpr (Dimension == 2) {
    results.emplace_back("offsets", in.result(std::move(hulls.offsets)));
  } else {
    add_solids(results, in, hulls);
  }
  if (by_label) {
    results.emplace_back("labels", in.result(std::move(hulls.labels)));
  }
  return results;
}

nb::dict many_hulls(executor& on, nb::handle given, const array& groups, bool by_label) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    return points.dimension() == 2 ? group_results(in, points.in<Space, 2>(), groups, by_label)
                                   : group_results(in, points.in<Space, 3>(), groups, by_label);
  });
}

/// The hull that has each stretch of the vertices gets one.
nb::list enclosures(executor& on, nb::handle given, const array& offsets, std::size_t max_vertices,
                    std::size_t max_faces, bool inside) {
  const given_points vertices{given};
  const polytope_budget budget{max_vertices, max_faces, inside};
  std::vector<enclosure> found = without_gil([&] {
    const any_host_points3 points = vertices.in<memory_space::host, 3>();
    const hull3_groups hulls =
        convex_hulls(on.host(), points, integers_of<memory_space::host>(offsets));
    return hulls.size() == 1 ? std::vector{enclose(on.host(), points, hulls.hull(0), budget)}
                             : enclose(on.host(), points, hulls, budget);
  });
  nb::list each;
  for (enclosure& own : found) {
    each.append(
        exported(solid_results<memory_space::host>({on.host()}, own.points, std::move(own.hull))));
  }
  return each;
}

nb::dict simplified(executor& on, nb::handle given, double tolerance) {
  const given_points vertices{given};
  return on.run_on_host([&](const memory<memory_space::host>& in) {
    const any_host_points3 points = vertices.in<memory_space::host, 3>();
    simplified_hull found = simplify(on.host(), points, convex_hull(on.host(), points), tolerance);
    named_results results = solid_results(in, points, std::move(found.hull));
    results.emplace_back("distance", found.distance);
    return results;
  });
}

/// The arrays are a hull's own, as contiguous int64.
nb::dict structure(executor& on, int dimension, const array& indices, const array& facet_offsets,
                   const array& facet_indices) {
  return on.run_on_host([&](const memory<memory_space::host>& in) {
    const auto copied = [&](const array& own) {
      return in.fetched(static_cast<const std::uint64_t*>(own.data()), own.size());
    };
    polytope_structure found = structure_of(
        {{copied(indices), copied(facet_offsets), copied(facet_indices), {}, {}, {}}, dimension});
    return named_results{{"facet_vertices", in.result(std::move(found.facet_vertices))},
                         {"facet_neighbours", in.result(std::move(found.facet_neighbours))},
                         {"edges", in.result(std::move(found.edges), 2)},
                         {"edge_facets", in.result(std::move(found.edge_facets), 2)}};
  });
}

}  // namespace

void bind_hulls(nb::class_<executor>& calls) {
  calls.def("hull", one_hull)
      .def("hulls", many_hulls)
      .def("enclose", enclosures)
      .def("simplify", simplified)
      .def("structure", structure);
}

}  // namespace taut::python
