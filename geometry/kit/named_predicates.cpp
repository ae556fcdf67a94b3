#include <taut/geometry/kit/detail/named_predicates.hpp>

#include <array>
#include <string>

#include <taut/geometry/kit/detail/test_families.hpp>
#include <taut/geometry/kit/generate.hpp>

namespace taut {
namespace detail {

test_arrays named_predicate(std::string_view name) {
  // The figures are in the order of all_formulas, and then comes that of two segments.
  for (int number = 0; const families::predicate_figure& figure : families::predicate_figures) {
    if (figure.name == name) {
      auto tests = test_arrays::of<segments_test>();
      all_formulas::with(number, [&]<class F>(F) { tests = test_arrays::of<F>(); });
      return tests;
    }
    ++number;
  }
  throw invalid_input{"there is no predicate \"" + std::string{name} + '"'};
}

test_arrays tests_in_rows(std::string_view name, const void* coordinates, std::size_t count,
                          std::int8_t* results, coordinate_kind kind, int limbs) {
  test_arrays tests = named_predicate(name);
  tests.size = count;
  tests.results = results;
  for (int k = 0; k < tests.points; ++k) {
    point_layout& array = tests.arrays[k];
    array.kind = kind;
    array.limbs = limbs;
    if (count != 0) {
      const std::size_t skipped = array.coordinate_bytes() * k * tests.dimension;
      array = array.copies_at(static_cast<const std::byte*>(coordinates) + skipped, count,
                              tests.dimension);
      array.stride *= tests.points;
    }
  }
  return tests;
}

}  // namespace detail

std::vector<std::int8_t> exact_answers(cpu& executor, std::string_view predicate,
                                       std::span<const double> coordinates) {
  const detail::test_arrays shape = detail::named_predicate(predicate);
  const std::size_t size = static_cast<std::size_t>(shape.points) * shape.dimension;
  if (coordinates.size() % size != 0) {
    throw invalid_input{std::to_string(coordinates.size()) +
                        " coordinates are not whole tests of " + std::string{predicate}};
  }
  std::vector<std::int8_t> answers(coordinates.size() / size);
  run_tests(executor,
            detail::tests_in_rows(predicate, coordinates.data(), answers.size(), answers.data()),
            detail::host_memory_tag{});
  return answers;
}

}  // namespace taut
