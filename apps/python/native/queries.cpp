// Predicates, and the questions that a hull answers from its vertices.
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <taut/geometry/bounds.hpp>
#include <taut/geometry/halfspaces.hpp>
#include <taut/geometry/kit/named_predicates.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/predicates.hpp>

#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

/// Requires contiguous int64.
template <memory_space Space>
span_in<Space, const std::uint64_t> numbers_of(const array& integers) {
  return span_in<Space, const std::uint64_t>{static_cast<const std::uint64_t*>(integers.data()),
                                             integers.size()};
}

/// `grouping` has the hulls' offsets, and each query's hull.
nb::object places_of(executor& on, nb::handle corners, nb::handle asked,
                     const std::optional<std::pair<array, array>>& grouping) {
  const given_points vertices{corners};
  const given_points queries{asked};
  return on.run(queries.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_points<Space> points = vertices.in<Space>();
    auto places = in.template make<sign>(queries.stored.shape(0));
    if (grouping) {
      locate(in.on, points, any_hulls<Space>{points.size, numbers_of<Space>(grouping->first)},
             queries.in<Space>(), integers_of<Space>(grouping->second), places);
    } else {
      locate(in.on, points, any_hulls<Space>{points.size}, queries.in<Space>(), places);
    }
    return in.template result<std::int8_t>(std::move(places));
  });
}

nb::dict boxes_of(executor& on, nb::handle given, const array& groups, bool by_label) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_integers<Space> numbers = integers_of<Space>(groups);
    auto found = by_label ? bounds_by_label(in.on, points.in<Space>(), numbers)
                          : bounds(in.on, points.in<Space>(), numbers);
    return named_results{{"rows", in.result(std::move(found.boxes), 6)},
                         {"labels", in.result(std::move(found.labels))}};
  });
}

/// The package reads a hull_measures as a row of this many numbers.
constexpr std::size_t measure_words = 17;
static_assert(sizeof(hull_measures) == 8 * measure_words);
static_assert(offsetof(hull_measures, diameter_pair) == 40 &&
              offsetof(hull_measures, min_rectangle) == 64);

/// The same for a solid_measures.
constexpr std::size_t solid_words = 49;
static_assert(sizeof(solid_measures) == 8 * solid_words);
static_assert(offsetof(solid_measures, diameter_pair) == 216 &&
              offsetof(solid_measures, min_box) == 264);

/// `rows` name the vertices. All three arrays lie in one memory.
nb::dict measures_of(executor& on, nb::handle corners, const array& offsets, const array& rows) {
  const given_points vertices{corners};
  return on.run(vertices.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_hulls<Space> hulls{rows.size(), numbers_of<Space>(offsets), numbers_of<Space>(rows)};
    const owned_array found =
        vertices.dimension() == 2
            ? in.template result<double>(measure(in.on, vertices.in<Space, 2>(), hulls),
                                         measure_words)
            : in.template result<double>(measure(in.on, vertices.in<Space, 3>(), hulls),
                                         solid_words);
    owned_array integers = found;
    integers.type = nb::dtype<std::int64_t>();
    return named_results{{"numbers", found}, {"integers", integers}};
  });
}

nb::object balls_of(executor& on, nb::handle corners, const array& offsets) {
  const given_points vertices{corners};
  return on.run(vertices.stored, [&]<memory_space Space>(const memory<Space>& in) {
    const any_points<Space> points = vertices.in<Space>();
    return in.template result<double>(
        min_balls(in.on, points, any_hulls<Space>{points.size, numbers_of<Space>(offsets)}), 4);
  });
}

/// Requires contiguous doubles on the host, in three or four columns.
nb::dict intersection_of(executor& on, const array& rows) {
  return on.run_on_host([&](const memory<memory_space::host>& in) {
    const auto of = [&]<class Row>(const Row* first) {
      return intersect_halfspaces(on.host(), std::span{first, rows.shape(0)});
    };
    halfspace_intersection found = rows.shape(1) == 3
                                       ? of(static_cast<const std::array<double, 3>*>(rows.data()))
                                       : of(static_cast<const std::array<double, 4>*>(rows.data()));
    return named_results{{"status", static_cast<int>(found.status)},
                         {"dimension", found.dimension},
                         {"vertices", in.result<double>(std::move(found.vertices), 3)},
                         {"facet_rows", in.result(std::move(found.facet_rows))},
                         {"facet_offsets", in.result(std::move(found.facet_offsets))},
                         {"facet_vertices", in.result(std::move(found.facet_vertices))},
                         {"redundant", in.result(std::move(found.redundant))},
                         {"volume", found.volume}};
  });
}

/// An array of one point takes part in all `count` tests.
nb::object answers_of(executor& on, std::string_view name, const std::vector<nb::handle>& given,
                      std::size_t count) {
  const std::vector<given_points> points(given.begin(), given.end());
  return on.run(points.at(0).stored, [&]<memory_space Space>(const memory<Space>& in) {
    std::vector<any_points<Space>> arrays;
    for (const given_points& each : points) {
      if (any_points<Space>& last = arrays.emplace_back(each.in<Space>());
          last.size == 1 && count != 1) {
        last.size = count;
        last.stride = 0;
      }
    }
    auto answers = in.template make<std::int8_t>(count);
    find_predicate(name)(in.on, arrays, answers);
    return in.template result<std::int8_t>(std::move(answers));
  });
}

nb::object power_signs(executor& on, nb::handle given, const array& weights, const array& tuples) {
  const given_points points{given};
  return on.run(points.stored, [&]<memory_space Space>(const memory<Space>& in) {
    return in.template result<std::int8_t>(power_test.indexed(
        in.on, points.in<Space>(), items_of<Space>(weights), integers_of<Space>(tuples)));
  });
}

}  // namespace

void bind_queries(nb::class_<executor>& calls) {
  calls.def("locate", places_of, nb::arg(), nb::arg(), nb::arg().none() = nb::none())
      .def("measure", measures_of)
      .def("min_balls", balls_of)
      .def("halfspaces", intersection_of)
      .def("bounds", boxes_of)
      .def("power_test", power_signs)
      .def("predicate", answers_of);
}

}  // namespace taut::python
