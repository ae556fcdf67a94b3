// A predicate's batches, joined with its single calls. predicates.hpp describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <taut/geometry/predicates/detail/single_calls.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {

/// T, once for each point of a test.
template <std::size_t, class T>
using each = T;

template <class F, memory_space Space, std::size_t... K>
class batch_calls {
  using executor = executor_for<Space>;
  using points = any_points<Space, F::dimension>;
  using tuples = any_integers<Space, F::points>;
  using results = span_in<Space, result_of<F>>;

 public:
  stage_counts operator()(executor on, each<K, points>... arrays, results out,
                          arithmetic system = arithmetic::automatic) const {
    return run(on, batch(out, system), arrays...);
  }

  // NOLINTBEGIN(modernize-use-nodiscard): the counts are there for those who want them.
  stage_counts indexed(executor on, points all, tuples indices, results out,
                       arithmetic system = arithmetic::automatic) const {
    return run(on, indexed_batch(indices, out, system, batch_mode::exact), each<K, points>{all}...);
  }

  stage_counts perturbed(executor on, points all, tuples indices, results out,
                         arithmetic system = arithmetic::automatic) const
    requires perturbable<F>
  {
    return run(on, indexed_batch(indices, out, system, batch_mode::perturbed),
               each<K, points>{all}...);
  }

  // NOLINTEND(modernize-use-nodiscard)

  void filter(executor on, each<K, points>... arrays, span_in<Space, filter_sign> out) const
    requires has_filter<F>
  {
    test_arrays tests = batch(out, arithmetic::automatic);
    tests.mode = batch_mode::filter;
    run(on, tests, arrays...);
  }

  void async(gpu& on, each<K, points>... arrays, results out, device_span<std::uint64_t> status,
             arithmetic system = arithmetic::automatic) const
    requires(Space == memory_space::device)
  {
    if (status.size() != 1) {
      throw invalid_input{std::string{F::name} + ": the status must be one word"};
    }
    test_arrays tests = batch(out, system);
    tests.status = status.data();
    run(on, tests, arrays...);
  }

 private:
  template <class Out>
  static test_arrays batch(Out out, arithmetic system) {
    test_arrays tests = test_arrays::of<F>();
    tests.size = out.size();
    tests.results = reinterpret_cast<std::int8_t*>(out.data());
    tests.system = system;
    return tests;
  }

  static test_arrays indexed_batch(integer_array indices, results out, arithmetic system,
                                   batch_mode mode) {
    test_arrays tests = batch(out, system);
    tests.indexed = true;
    tests.tuples = indices;
    tests.tuple_width = F::points;
    tests.mode = mode;
    return tests;
  }

  static stage_counts run(executor on, const test_arrays& tests, const each<K, points>&... arrays) {
    const any_points<Space> all[] = {arrays...};
    return run_tests<Space>(on, tests, all);
  }
};

template <class F, class = std::make_index_sequence<F::points>>
struct calls_of;

template <class F, std::size_t... K>
struct calls_of<F, std::index_sequence<K...>>
    : call_set<single_calls<F>, batch_calls<F, memory_space::host, K...>,
               batch_calls<F, memory_space::device, K...>> {
  using batch_calls<F, memory_space::host, K...>::indexed;
  using batch_calls<F, memory_space::device, K...>::indexed;
  using batch_calls<F, memory_space::device, K...>::async;
};

struct power_predicate : single_power_calls {
  [[nodiscard]] static std::vector<sign> indexed(any_executor on, any_host_points points,
                                                 std::span<const double> weights,
                                                 any_host_integers tuples);
  [[nodiscard]] static device_buffer<sign> indexed(gpu& on, any_device_points points,
                                                   device_span<const double> weights,
                                                   any_device_integers tuples);
};

/// A predicate with a formula for each dimension that it has.
template <class... F>
struct predicate : call_set<calls_of<F>...> {
  using calls_of<F>::indexed...;
  using calls_of<F>::async...;
};

}  // namespace taut::detail
