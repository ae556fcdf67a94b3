// Sorting, de-duplication, and copies of points.
#include <vector>

#include <nanobind/stl/vector.h>

#include <taut/geometry/unique.hpp>
#include <taut/sort/sort.hpp>

#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

nb::object sorted_keys(executor& on, nb::handle given) {
  const given_points keys{given};
  return on.run(keys.stored, [&]<memory_space Space>(const memory<Space>& in) {
    basic_point_buffer<Space> copies = gather(in.on, keys.in<Space>());
    const auto sort_values = [&](auto& values) {
      using number = std::remove_cvref_t<decltype(*values.data())>;
      const auto sort_as = [&]<class Key>(Key /*type*/) {
        sort(in.on, span_in<Space, Key>{reinterpret_cast<Key*>(values.data()), copies.size()});
      };
      if (copies.dimension == 1) {
        sort_as(number{});
      } else {
        copies.dimension == 2 ? sort_as(point2<number>{}) : sort_as(point3<number>{});
      }
    };
    std::visit(sort_values, copies.values);
    owned_array sorted = in.points(std::move(copies));
    sorted.shape.resize(keys.stored.ndim());
    return sorted;
  });
}

nb::object sorting_order(executor& on, nb::handle given) {
  const given_points keys{given};
  return on.run(keys.stored, [&]<memory_space Space>(const memory<Space>& in) {
    return in.result(sorted_indices(in.on, keys.in<Space>()));
  });
}

nb::dict distinct_points(executor& on, nb::handle given) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    auto found = unique(in.on, points.in<Space>());
    named_results results;
    in.add_points(results, "points", points.in<Space>(), found.first);
    results.emplace_back("first", in.result(std::move(found.first)));
    results.emplace_back("inverse", in.result(std::move(found.inverse)));
    results.emplace_back("counts", in.result(std::move(found.counts)));
    return results;
  });
}

/// These two take points on the host.
nb::object joined_points(executor& on, const std::vector<nb::handle>& given) {
  const std::vector<given_points> parts(given.begin(), given.end());
  return exported(without_gil([&] {
    std::vector<any_host_points> views(parts.size());
    std::ranges::transform(parts, views.begin(), &given_points::in<memory_space::host>);
    return own_points(concatenate(on.host(), views));
  }));
}

nb::object nearest_points(executor& on, nb::handle given) {
  const given_points points{given};
  return exported(without_gil([&] {
    return own(nearest_doubles(on.host(), points.in<memory_space::host>()))
        .as(nb::dtype<double>(), points.dimension());
  }));
}

}  // namespace

void bind_sorts(nb::class_<executor>& calls) {
  calls.def("sort", sorted_keys)
      .def("argsort", sorting_order)
      .def("unique", distinct_points)
      .def("concatenate", joined_points)
      .def("nearest", nearest_points);
}

}  // namespace taut::python
