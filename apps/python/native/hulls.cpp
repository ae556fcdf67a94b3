// Hulls, each with a copy of its vertices.
#include <algorithm>
#include <utility>

#include <taut/geometry/enclose.hpp>
#include <taut/geometry/hull2/detail/wide_calls.hpp>
#include <taut/geometry/hull3/detail/calls.hpp>
#include <taut/geometry/hull_groups.hpp>

#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

/// Wide vertices are left to the package, which has them as Python's numbers.
template <class Memory, class Indices>
named_results vertices_of(const Memory& memory, const array& points, Indices indices) {
  named_results results;
  if (points.ndim() == 2) {
    results.emplace_back("coordinates", gathered(memory, points, indices.data(), indices.size()));
  }
  results.emplace_back("indices", integer_result(memory, std::move(indices)));
  return results;
}

template <class Memory, class Hull>
named_results ring_results(const Memory& memory, const array& points, Hull hull) {
  named_results results = vertices_of(memory, points, std::move(hull.indices));
  results.emplace_back("dimension", hull.dimension);
  results.emplace_back("area", hull.area);
  results.emplace_back("perimeter", hull.perimeter);
  return results;
}

template <class Memory, class Hull>
named_results solid_results(const Memory& memory, const array& points, Hull hull) {
  named_results results = vertices_of(memory, points, std::move(hull.indices));
  results.emplace_back("facet_offsets", integer_result(memory, std::move(hull.facet_offsets)));
  results.emplace_back("facet_indices", integer_result(memory, std::move(hull.facet_indices)));
  results.emplace_back("planes", memory.result(std::move(hull.planes)).as(nb::dtype<double>(), 4));
  results.emplace_back("triangles", integer_result(memory, std::move(hull.triangles), 3));
  results.emplace_back("neighbours", integer_result(memory, std::move(hull.neighbours), 3));
  results.emplace_back("dimension", hull.dimension);
  results.emplace_back("area", hull.area);
  results.emplace_back("volume", hull.volume);
  return results;
}

nb::dict one_hull(executor& on, const array& points) {
  return on.run(points, [&]<class Memory>(const Memory& memory) {
    const detail::point_layout layout = points_of(points);
    if (dimension_of(points) == 3) {
      const detail::any_points<3, typename Memory::tag> space{layout};
      return solid_results(memory, points, convex_hull(memory.on, space));
    }
    const detail::any_points<2, typename Memory::tag> flat{layout};
    return ring_results(memory, points, convex_hull(memory.on, flat));
  });
}

/// Lengths are in units of 10^tens * 2^twos.
nb::dict wide_hull(executor& on, const array& points, int tens, int twos) {
  return exported(without_gil([&] {
    const in_host_memory<cpu> memory{on.host(), on.host()};
    const detail::point_layout layout = points_of(points);
    if (dimension_of(points) == 3) {
      return solid_results(
          memory, points, hull3_on_host(memory.on, layout, detail::cpu_hull3_tuning, {tens, twos}));
    }
    const detail::wide_hull_options options{.tuning = {}, .unit = {tens, twos}};
    return ring_results(
        memory, points,
        wide_pipeline_on_host(memory.on, layout.plane<detail::limb_span>(), options));
  }));
}

/// Gives each member of the parts an array of its own.
template <class Memory, class Hulls>
void add_solids(named_results& results, const Memory& memory, Hulls& hulls) {
  const auto parts = memory.template fetched<hull3_part>(hulls.parts.data(), hulls.parts.size());
  const auto add = [&]<class T>(const char* name, std::vector<T> column, auto member) {
    for (const hull3_part& part : parts) {
      column.push_back(static_cast<T>(member(part)));
    }
    results.emplace_back(name, memory.result(memory.placed(std::move(column))).as(nb::dtype<T>()));
  };
  using integers = std::vector<std::int64_t>;
  add("offsets", integers{0}, [](const hull3_part& part) { return part.indices.end; });
  add("triangle_offsets", integers{0}, [](const hull3_part& part) { return part.triangles.end; });
  add("dimension", integers{}, [](const hull3_part& part) { return part.dimension; });
  add("area", std::vector<double>{}, [](const hull3_part& part) { return part.area; });
  add("volume", std::vector<double>{}, [](const hull3_part& part) { return part.volume; });
  results.emplace_back("triangles", integer_result(memory, std::move(hulls.triangles), 3));
}

template <int Dimension, class Memory>
named_results group_results(const Memory& memory, const array& points, const array& groups,
                            bool by_label) {
  const detail::any_points<Dimension, typename Memory::tag> all{points_of(points)};
  const detail::index_tuples<1, typename Memory::tag> integers{integers_of(groups)};
  auto hulls = by_label ? convex_hulls_by_label(memory.on, all, integers)
                        : convex_hulls(memory.on, all, integers);
  named_results results = vertices_of(memory, points, std::move(hulls.indices));
  if constexpr (Dimension == 2) {
    results.emplace_back("offsets", integer_result(memory, std::move(hulls.offsets)));
  } else {
    add_solids(results, memory, hulls);
  }
  if (by_label) {
    results.emplace_back("labels", integer_result(memory, std::move(hulls.labels)));
  }
  return results;
}

nb::dict many_hulls(executor& on, const array& points, const array& groups, bool by_label) {
  return on.run(points, [&](const auto& memory) {
    return dimension_of(points) == 2 ? group_results<2>(memory, points, groups, by_label)
                                     : group_results<3>(memory, points, groups, by_label);
  });
}

/// With `rounded`, the vertices are only the doubles nearest to the true ones.
nb::object enclosing_points(executor& on, const array& vertices, std::size_t budget, bool rounded) {
  return exported(without_gil([&] {
    const any_host_points3 points{points_of(vertices)};
    enclosure found =
        rounded ? detail::enclose_rounded(
                      on.host(), {static_cast<const point3<double>*>(vertices.data()), points.size},
                      budget)
                : enclose(on.host(), points, convex_hull(on.host(), points), budget);
    return own(std::move(found.points)).as(nb::dtype<double>(), 3);
  }));
}

}  // namespace

void bind_hulls(nb::class_<executor>& calls) {
  calls.def("hull", one_hull)
      .def("wide_hull", wide_hull)
      .def("hulls", many_hulls)
      .def("enclose", enclosing_points);
}

}  // namespace taut::python
