// Hulls, each with a copy of its vertices.
#include <taut/geometry/enclose.hpp>
#include <taut/geometry/hull_groups.hpp>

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
named_results hull_results(const memory<Space>& in, const any_points<Space, 3>& points) {
  auto hull = convex_hull(in.on, points);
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
                                   : hull_results(in, points.in<Space, 3>());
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

nb::object enclosing_points(executor& on, nb::handle given, std::size_t budget) {
  const given_points vertices{given};
  return exported(without_gil([&] {
    const any_host_points3 points = vertices.in<memory_space::host, 3>();
    return own(enclose(on.host(), points, convex_hull(on.host(), points), budget).points)
        .as(nb::dtype<double>(), 3);
  }));
}

}  // namespace

void bind_hulls(nb::class_<executor>& calls) {
  calls.def("hull", one_hull).def("hulls", many_hulls).def("enclose", enclosing_points);
}

}  // namespace taut::python
