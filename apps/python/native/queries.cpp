// Predicates, and the questions that a hull answers from its vertices.
#include <cstddef>
#include <string_view>
#include <utility>

#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <taut/geometry/kit/detail/named_predicates.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/pipeline/detail/measure_calls.hpp>

#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

template <class Memory, class Host, class Device>
using in_memory = std::conditional_t<is_device<Memory>, Device, Host>;

/// Hulls whose indices name their vertices in turn. That is all that the queries read of them.
template <int Dimension, class Memory>
auto hulls_over(const Memory& memory, const array& vertices, const array& offsets) {
  std::conditional_t<Dimension == 2, in_memory<Memory, hull2_groups, device_hull2_groups>,
                     in_memory<Memory, hull3_groups, device_hull3_groups>>
      hulls;
  hulls.indices = memory.counting(vertices.shape(0));
  auto starts = memory.template fetched<std::uint64_t>(offsets.data(), offsets.size());
  if constexpr (Dimension == 2) {
    hulls.offsets = memory.placed(std::move(starts));
  } else {
    std::vector<hull3_part> parts(starts.size() - 1);
    for (std::size_t g = 0; g < parts.size(); ++g) {
      parts[g].indices = {starts[g], starts[g + 1]};
    }
    hulls.parts = memory.placed(std::move(parts));
  }
  return hulls;
}

struct locate_call {
  array vertices;
  array queries;
  std::optional<std::pair<array, array>> offsets_and_groups;

  template <int Dimension, class Memory>
  [[nodiscard]] owned_array in(const Memory& memory) const {
    using points = detail::any_points<Dimension, typename Memory::tag>;
    const points corners{points_of(vertices)};
    const points asked{points_of(queries)};
    auto places = memory.template make<sign>(asked.size);
    if (offsets_and_groups) {
      const auto& [offsets, groups] = *offsets_and_groups;
      locate(memory.on, corners, hulls_over<Dimension>(memory, vertices, offsets), asked,
             detail::index_tuples<1, typename Memory::tag>{integers_of(groups)}, places);
    } else {
      std::conditional_t<Dimension == 2, in_memory<Memory, hull2, device_hull2>,
                         in_memory<Memory, hull3, device_hull3>>
          hull;
      hull.indices = memory.counting(corners.size);
      locate(memory.on, corners, hull, asked, places);
    }
    return memory.result(std::move(places)).as(nb::dtype<std::int8_t>());
  }

  nb::object run(executor& on) const {
    return on.run(queries, [&](const auto& memory) {
      return dimension_of(queries) == 2 ? in<2>(memory) : in<3>(memory);
    });
  }
};

/// The package reads a hull_measures as a row of this many numbers.
constexpr std::size_t measure_words = 17;
static_assert(sizeof(hull_measures) == 8 * measure_words);
static_assert(offsetof(hull_measures, diameter_pair) == 40 &&
              offsetof(hull_measures, min_rectangle) == 64);

/// `rows` name the vertices. All three arrays lie in one memory.
nb::dict measures_of(executor& on, const array& vertices, const array& offsets, const array& rows) {
  const auto numbers = [](const array& from) {
    return static_cast<const std::uint64_t*>(from.data());
  };
  const detail::ring_list rings{
      detail::segment_list::of("measure", {numbers(offsets), offsets.size()}, rows.size()),
      numbers(rows), true};
  return on.run(vertices, [&](const auto& memory) {
    const owned_array found =
        memory.result(measure_rings(memory.home(), points_of(vertices), rings));
    return named_results{{"numbers", found.as(nb::dtype<double>(), measure_words)},
                         {"integers", found.as(nb::dtype<std::int64_t>(), measure_words)}};
  });
}

/// An array of one point takes part in all `count` tests.
nb::object answers_of(executor& on, std::string_view name, const std::vector<array>& arrays,
                      std::size_t count) {
  return on.run(arrays.at(0), [&]<class Memory>(const Memory& memory) {
    detail::test_arrays tests = detail::named_predicate(name);
    for (int k = 0; k < tests.points; ++k) {
      detail::point_layout& points = tests.arrays[k] = points_of(arrays.at(k));
      if (points.size == 1 && count != 1) {
        points.size = count;
        points.stride = 0;
      }
    }
    auto answers = memory.template make<std::int8_t>(count);
    tests.size = count;
    tests.results = answers.data();
    run_tests(memory.on, tests, typename Memory::tag{});
    return memory.result(std::move(answers)).as(nb::dtype<std::int8_t>());
  });
}

}  // namespace

void bind_queries(nb::class_<executor>& calls) {
  calls
      .def("locate",
           [](executor& on, const array& vertices, const array& queries) {
             return locate_call{vertices, queries, {}}.run(on);
           })
      .def("locate_in_groups",
           [](executor& on, const array& vertices, const array& queries, const array& offsets,
              const array& groups) {
             return locate_call{vertices, queries, std::pair{offsets, groups}}.run(on);
           })
      .def("measure", measures_of)
      .def("predicate", answers_of);
}

}  // namespace taut::python
