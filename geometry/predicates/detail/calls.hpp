// The ways to call a predicate. predicates.hpp describes them.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <taut/geometry/predicates/detail/perturbation.hpp>
#include <taut/geometry/predicates/detail/test_arrays.hpp>

namespace taut::detail {

/// T, once for each point of a test.
template <std::size_t, class T>
using each = T;

template <class F>
using result_of = std::conditional_t<std::same_as<F, segments_test>, segment_relation, sign>;

template <class F>
concept has_filter = !std::same_as<F, segments_test>;

TAUT_INLINE filter_sign filtered(const estimate& guess) {
  return guess.certain() ? static_cast<filter_sign>(sign_of(guess.value)) : filter_sign::uncertain;
}

template <class F, template <class> class Point, std::size_t... K>
struct single_calls {
  template <coordinate T = double>
  [[nodiscard]] TAUT_INLINE result_of<F> operator()(each<K, Point<T>>... points) const {
    if constexpr (has_filter<F>) {
      return sign_alone(test_of<F>(points...));
    } else {
      const Point<T> ends[] = {points...};
      return relation_of(
          [&](int k) { return orientation(ends[F::corner(k, 0)], ends[F::corner(k, 1)], ends[k]); },
          [&] { return collinear_relation(decoded(test_of<F>(points...))); });
    }
  }

  template <coordinate T = double>
    requires has_filter<F>
  [[nodiscard]] TAUT_INLINE filter_sign filter(each<K, Point<T>>... points) const {
    return filtered(plain_estimate(test_of<F>(points...)));
  }

  template <coordinate T = double>
    requires perturbable<F>
  [[nodiscard]] TAUT_INLINE sign perturbed(each<K, Point<T>>... points,
                                           each<K, std::uint64_t>... indices) const {
    const test_points<F, T> test = test_of<F>(points...);
    const sign found = sign_alone(test);
    return found != sign::zero ? found
                               : break_tie<coordinate_bits<T>>(
                                     indexed_test<F, dyadic>{decoded(test), {indices...}});
  }
};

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

template <class... Calls>
struct call_set : Calls... {
  using Calls::operator()...;
  using Calls::filter...;
  using Calls::perturbed...;
};

template <class F, class = std::make_index_sequence<F::points>>
struct calls_of;

template <class F, std::size_t... K>
struct calls_of<F, std::index_sequence<K...>>
    : call_set<std::conditional_t<F::dimension == 2, single_calls<F, point2, K...>,
                                  single_calls<F, point3, K...>>,
               batch_calls<F, memory_space::host, K...>,
               batch_calls<F, memory_space::device, K...>> {
  using batch_calls<F, memory_space::host, K...>::indexed;
  using batch_calls<F, memory_space::device, K...>::indexed;
  using batch_calls<F, memory_space::device, K...>::async;
};

/// Single calls on doubles: D + 2 points, and then their weights.
template <int D, template <class> class Point, std::size_t... K>
struct power_calls {
  [[nodiscard]] TAUT_INLINE sign operator()(each<K, Point<double>>... points,
                                            each<K, double>... weights) const {
    return sign_alone(test(points..., weights...));
  }

  [[nodiscard]] TAUT_INLINE filter_sign filter(each<K, Point<double>>... points,
                                               each<K, double>... weights) const {
    return filtered(plain_estimate(test(points..., weights...)));
  }

 private:
  TAUT_INLINE static auto test(each<K, Point<double>>... points, each<K, double>... weights) {
    const double all[] = {weights...};
    return power_test_of<D>(test_of<from_last_point<D, D + 2>>(points...).at, all, 0.0, 1.0);
  }
};

struct power_predicate : power_calls<2, point2, 0, 1, 2, 3>, power_calls<3, point3, 0, 1, 2, 3, 4> {
  using power_calls<2, point2, 0, 1, 2, 3>::operator();
  using power_calls<2, point2, 0, 1, 2, 3>::filter;
  using power_calls<3, point3, 0, 1, 2, 3, 4>::operator();
  using power_calls<3, point3, 0, 1, 2, 3, 4>::filter;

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
