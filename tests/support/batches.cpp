#include "support/batches.hpp"

#include <algorithm>
#include <cstring>

#include <taut/geometry/kit/detail/named_tests.hpp>
#include <taut/geometry/predicates/detail/batch.hpp>

#include "support/catch.hpp"
#include "support/cgal_predicates.hpp"
#include "support/placed_bytes.hpp"

namespace taut::testing {

known_tests::known_tests(std::string_view predicate_name, std::string_view way, std::size_t count)
    : predicate{predicate_name},
      coordinates{generate(find_family(predicate + '-' + std::string{way}), count, count)},
      want(count) {
  cgal_answers(predicate, coordinates, want);
}

void known_tests::require(const answers& got) const {
  REQUIRE(got.size() == want.size());
  const auto i = static_cast<std::size_t>(std::ranges::mismatch(got, want).in1 - got.begin());
  if (i < got.size()) {
    const std::size_t size = coordinates.size() / want.size();
    CAPTURE(predicate, i,
            fmt::format("{}", fmt::join(std::span{coordinates}.subspan(i * size, size), " ")));
    REQUIRE(int{got[i]} == int{want[i]});
  }
}

stage_counts run_as_on_gpu(const detail::test_arrays& tests) {
  using namespace detail;
  require_matching(tests);
  test_backend backend{tests.size};
  batch_tally tally;
  queue_batch(backend, tests, &tally, [&](const test_arrays& part) {
    backend.for_each(part.size, [&](std::size_t i) {
      part.results[i] = static_cast<std::int8_t>(open_sign);
      all_formulas::with(has_first_pass(part) ? part.formula : -1, [&]<class F>(F) {
        part.results[i] = filter_test<F>(
            part, i, [&](const std::uint64_t* rows) { return load_split<F>(part, rows); });
      });
      if (static_cast<sign>(part.results[i]) == open_sign) {
        finish_test(part, i, tally);
      }
    });
  });
  if (tally.fault.found()) {
    throw_fault(tests, tally.fault.index(), tests.tuples.from(tally.fault.index() * tests.points));
  }
  if (tests.mode == batch_mode::perturbed) {
    backend.for_each(tests.size, break_ties{tests, &tally});
  }
  return tally.counts(tests);
}

batch_outcome run_batch(std::string_view predicate, std::span<const std::byte> coordinates,
                        coordinate_type kind, const batch_case& how) {
  const named_predicate& named = find_predicate(predicate);
  detail::test_arrays tests = detail::tests_of(named);
  const detail::point_array shape{
      .dimension = named.dimension, .type = kind, .limbs = std::max(how.limbs, 1)};
  const std::size_t points = coordinates.size() / shape.point_bytes();
  batch_outcome found{answers((how.tuples.empty() ? points : how.tuples.size()) / named.points, 99),
                      {}};
  placed_bytes input{coordinates.data(), coordinates.size()};
  placed_bytes tuples{how.tuples.data(), 4 * how.tuples.size()};
  placed_bytes output{found.results.data(), found.results.size()};

  const any_host_points all{shape.copies_at(input.data(), points)};
  tests.size = found.results.size();
  tests.results = output.data<std::int8_t>();
  if (how.tuples.empty()) {
    std::ranges::copy(named.arrays_of(all), tests.arrays);
  } else {
    std::ranges::fill(tests.arrays, all);
    tests.indexed = true;
    tests.tuples = detail::integer_array::of(tuples.data<std::int32_t>(), how.tuples.size());
    tests.tuple_width = named.points;
  }
  tests.system = how.system;
  tests.mode = how.mode;
  if (subject::current().kind() == backend_kind::gpu) {
    found.counts = run_on_gpu(subject::current().device(), tests);
  } else if (cpu host; subject::current().kind() == backend_kind::cpu) {
    found.counts = run_on_cpu(host, tests);
  } else {
    found.counts = run_as_on_gpu(tests);
  }
  std::ranges::transform(output.fetch(), found.results.begin(), std::to_integer<std::int8_t>);
  return found;
}

}  // namespace taut::testing
