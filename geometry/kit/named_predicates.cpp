#include <taut/geometry/kit/named_predicates.hpp>

#include <algorithm>
#include <string>

#include <taut/geometry/kit/detail/named_tests.hpp>
#include <taut/geometry/kit/detail/test_families.hpp>
#include <taut/geometry/kit/generate.hpp>
#include <taut/geometry/points/detail/checks.hpp>

namespace taut {
namespace detail {
namespace {

template <memory_space Space>
stage_counts run_named(executor_for<Space> executor, const named_predicate& named,
                       std::span<const any_points<Space>> arrays,
                       span_in<Space, std::int8_t> answers, arithmetic system) {
  test_arrays tests = tests_of(named);
  require_as_many(tests.name, tests.points, "points to a test", arrays.size(), "arrays");
  for (const any_points<Space>& array : arrays) {
    require_layout(array, tests.dimension);
  }
  tests.size = answers.size();
  tests.results = answers.data();
  tests.system = system;
  return run_tests<Space>(executor, tests, arrays);
}

[[noreturn]] void throw_partial_test(std::size_t coordinates, std::string_view name) {
  throw invalid_input{std::to_string(coordinates) + " coordinates are not whole tests of " +
                      std::string{name}};
}

}  // namespace
}  // namespace detail

std::span<const named_predicate> named_predicates() {
  static constexpr auto all = [] {
    std::array<named_predicate, std::size(families::predicate_figures)> made;
    std::ranges::transform(families::predicate_figures, made.begin(),
                           [](const families::predicate_figure& figure) {
                             return named_predicate{figure.name, figure.dimension, figure.points};
                           });
    return made;
  }();
  return all;
}

const named_predicate& find_predicate(std::string_view name) {
  const auto found = std::ranges::find(named_predicates(), name, &named_predicate::name);
  if (found == named_predicates().end()) {
    throw invalid_input{"there is no predicate \"" + std::string{name} + '"'};
  }
  return *found;
}

stage_counts named_predicate::operator()(any_executor executor,
                                         std::span<const any_host_points> arrays,
                                         std::span<std::int8_t> answers, arithmetic system) const {
  return detail::run_named<memory_space::host>(executor, *this, arrays, answers, system);
}

stage_counts named_predicate::operator()(gpu& executor, std::span<const any_device_points> arrays,
                                         device_span<std::int8_t> answers,
                                         arithmetic system) const {
  return detail::run_named<memory_space::device>(executor, *this, arrays, answers, system);
}

template <memory_space Space>
std::vector<any_points<Space>> named_predicate::arrays_of(const any_points<Space>& tests) const {
  if (tests.size % points != 0) {
    detail::throw_partial_test(tests.size * tests.dimension, name);
  }
  auto arrays = detail::host_call([&] { return std::vector<any_points<Space>>(points); });
  for (int k = 0; k < points; ++k) {
    arrays[k] = tests.slice(k, tests.size / points);
    arrays[k].stride *= points;
  }
  return arrays;
}

template std::vector<any_host_points> named_predicate::arrays_of(const any_host_points&) const;
template std::vector<any_device_points> named_predicate::arrays_of(const any_device_points&) const;

std::vector<std::int8_t> exact_answers(cpu& executor, std::string_view predicate,
                                       std::span<const double> coordinates) {
  const named_predicate& chosen = find_predicate(predicate);
  if (coordinates.size() % chosen.dimension != 0) {
    detail::throw_partial_test(coordinates.size(), predicate);
  }
  const any_host_points tests{detail::point_array::of(
      coordinates.data(), coordinates.size() / chosen.dimension, chosen.dimension)};
  auto answers =
      detail::host_call([&] { return std::vector<std::int8_t>(tests.size / chosen.points); });
  chosen(executor, chosen.arrays_of(tests), answers);
  return answers;
}

}  // namespace taut
