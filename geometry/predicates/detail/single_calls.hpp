// The single calls of a predicate. single.hpp describes them.
#pragma once

#include <taut/core/detail/freestanding.hpp>
#include <taut/geometry/points/detail/user_points.hpp>
#include <taut/geometry/predicates/detail/perturbation.hpp>
#include <taut/geometry/predicates/detail/segments.hpp>
#include <taut/geometry/predicates/detail/single_test.hpp>

namespace taut::detail {

template <class F>
using result_of = std::conditional_t<std::same_as<F, segments_test>, segment_relation, sign>;

template <class F>
concept has_filter = !std::same_as<F, segments_test>;

template <class Point, int Axis>
using type_on = decltype(coordinate_on<Axis>(*static_cast<const Point*>(nullptr)));

template <class T, class Point, int Dimension>
concept made_of = std::same_as<T, type_on<Point, 0>> && std::same_as<T, type_on<Point, 1>> &&
                  std::same_as<T, type_on<Point, Dimension - 1>>;

/// In the type that all coordinates have, and else as any_number.
template <class F, class First, class... Points>
TAUT_ALWAYS_INLINE auto read_test(const First& first, const Points&... points) {
  using own = type_on<First, 0>;
  constexpr bool alike =
      (made_of<own, First, F::dimension> && ... && made_of<own, Points, F::dimension>);
  using test = test_points<F, std::conditional_t<alike, own, any_number>>;
  if constexpr (F::dimension == 2) {
    return test{{{coordinate_on<0>(first), coordinate_on<1>(first)},
                 {coordinate_on<0>(points), coordinate_on<1>(points)}...}};
  } else {
    return test{
        {{coordinate_on<0>(first), coordinate_on<1>(first), coordinate_on<2>(first)},
         {coordinate_on<0>(points), coordinate_on<1>(points), coordinate_on<2>(points)}...}};
  }
}

template <class T>
TAUT_INLINE segment_relation single_relation(const test_points<segments_test, T>& test) {
  const auto side = [&](int k) {
    const auto& a = test.at[segments_test::corner(k, 0)];
    const auto& b = test.at[segments_test::corner(k, 1)];
    return single_sign([&] {
      return read_test<orient2d_formula>(point2{a[0], a[1]}, point2{b[0], b[1]},
                                         point2{test.at[k][0], test.at[k][1]});
    });
  };
  return relation_of(side, [&] { return collinear_relation(decoded(test)); });
}

template <class F, class... Points>
TAUT_ALWAYS_INLINE result_of<F> single_answer(const Points&... points) {
  if constexpr (has_filter<F>) {
    return single_sign([&] { return read_test<F>(points...); });
  } else {
    return single_relation(read_test<F>(points...));
  }
}

TAUT_INLINE filter_sign filtered(const estimate& guess) {
  return guess.certain() ? static_cast<filter_sign>(sign_of(guess.value)) : filter_sign::uncertain;
}

template <class F, class T>
TAUT_INLINE filter_sign single_filter(const test_points<F, T>& test) {
  if constexpr (coordinate<T>) {
    return filtered(plain_estimate(test));
  } else {
    return holds_doubles(test) ? single_filter(reals_of(test))
                               : filtered(unbounded_estimate(decoded(test)));
  }
}

template <class F, class T, class... Indices>
TAUT_INLINE sign single_perturbed(const test_points<F, T>& test, Indices... indices) {
  constexpr int bits = coordinate_bits<std::conditional_t<coordinate<T>, T, double>>;
  const sign found = single_sign([&] { return test; });
  return found != sign::zero
             ? found
             : break_tie<bits>(indexed_test<F, dyadic>{decoded(test), {indices...}});
}

/// Each point has a type of its own, which for braces is the default. A pack can have no default,
/// so each number of points is spelt out.
template <class F, int Points = F::points, int N = F::dimension, class Braced = braced_point<N>>
struct single_calls;

template <class F, int N, class Braced>
struct single_calls<F, 3, N, Braced> {
  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced>
  [[nodiscard]] TAUT_ALWAYS_INLINE sign operator()(const A& a, const B& b, const C& c) const {
    return single_answer<F>(a, b, c);
  }

  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced>
  [[nodiscard]] TAUT_INLINE filter_sign filter(const A& a, const B& b, const C& c) const {
    return single_filter(read_test<F>(a, b, c));
  }

  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced>
  [[nodiscard]] TAUT_INLINE sign perturbed(const A& a, const B& b, const C& c, std::uint64_t ia,
                                           std::uint64_t ib, std::uint64_t ic) const {
    return single_perturbed(read_test<F>(a, b, c), ia, ib, ic);
  }
};

template <class F, int N, class Braced>
struct single_calls<F, 4, N, Braced> {
  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced,
            single_point<N> D = Braced>
  [[nodiscard]] TAUT_INLINE result_of<F> operator()(const A& a, const B& b, const C& c,
                                                    const D& d) const {
    return single_answer<F>(a, b, c, d);
  }

  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced,
            single_point<N> D = Braced>
    requires has_filter<F>
  [[nodiscard]] TAUT_INLINE filter_sign filter(const A& a, const B& b, const C& c,
                                               const D& d) const {
    return single_filter(read_test<F>(a, b, c, d));
  }

  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced,
            single_point<N> D = Braced>
    requires perturbable<F>
  [[nodiscard]] TAUT_INLINE sign perturbed(const A& a, const B& b, const C& c, const D& d,
                                           std::uint64_t ia, std::uint64_t ib, std::uint64_t ic,
                                           std::uint64_t id) const {
    return single_perturbed(read_test<F>(a, b, c, d), ia, ib, ic, id);
  }
};

template <class F, int N, class Braced>
struct single_calls<F, 5, N, Braced> {
  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced,
            single_point<N> D = Braced, single_point<N> E = Braced>
  [[nodiscard]] TAUT_INLINE sign operator()(const A& a, const B& b, const C& c, const D& d,
                                            const E& e) const {
    return single_answer<F>(a, b, c, d, e);
  }

  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced,
            single_point<N> D = Braced, single_point<N> E = Braced>
  [[nodiscard]] TAUT_INLINE filter_sign filter(const A& a, const B& b, const C& c, const D& d,
                                               const E& e) const {
    return single_filter(read_test<F>(a, b, c, d, e));
  }

  template <single_point<N> A = Braced, single_point<N> B = Braced, single_point<N> C = Braced,
            single_point<N> D = Braced, single_point<N> E = Braced>
  [[nodiscard]] TAUT_INLINE sign perturbed(const A& a, const B& b, const C& c, const D& d,
                                           const E& e, std::uint64_t ia, std::uint64_t ib,
                                           std::uint64_t ic, std::uint64_t id,
                                           std::uint64_t ie) const {
    return single_perturbed(read_test<F>(a, b, c, d, e), ia, ib, ic, id, ie);
  }
};

template <class... Calls>
struct call_set : Calls... {
  using Calls::operator()...;
  using Calls::filter...;
  using Calls::perturbed...;
};

/// A predicate with a formula for each dimension that it has.
template <class... F>
struct single_predicate : call_set<single_calls<F>...> {};

/// The sign of a power test, or with `Result` the filter's. Weights lie on the axes beside
/// coordinates of quite another size, so the extents alone would make a poor filter.
template <class Result, class F, class T>
TAUT_INLINE Result power_answer(const test_points<F, T>& test) {
  const filter_sign found = single_filter(test);
  if constexpr (std::same_as<Result, sign>) {
    if (found == filter_sign::uncertain) {
      return single_sign([&] { return test; });
    }
  }
  return static_cast<Result>(found);
}

template <class Result, class F, class... Weights>
TAUT_ALWAYS_INLINE Result weighted_answer(const test_points<F, any_number>& points,
                                          Weights... weights) {
  if (holds_doubles(points) && (weights.whole | ...) == 0) {
    return power_answer<Result>(
        power_test_of<F::dimension>(reals_of(points).at, {weights.real...}, 0.0, 1.0));
  }
  return power_answer<Result>(
      power_test_of<F::dimension, any_number>(points.at, {weights...}, 0, 1));
}

template <int D, class... Points>
TAUT_ALWAYS_INLINE auto read_weighted(const Points&... points) {
  return converted(read_test<from_last_point<D, D + 2>>(points...), [](any_number c) { return c; });
}

struct single_power_calls {
  using in_2d = braced_point<2>;
  using in_3d = braced_point<3>;
  using weight = any_number;

  template <single_point<2> A = in_2d, single_point<2> B = in_2d, single_point<2> C = in_2d,
            single_point<2> D = in_2d>
  [[nodiscard]] TAUT_INLINE sign operator()(const A& a, const B& b, const C& c, const D& d,
                                            weight wa, weight wb, weight wc, weight wd) const {
    return weighted_answer<sign>(read_weighted<2>(a, b, c, d), wa, wb, wc, wd);
  }

  template <single_point<2> A = in_2d, single_point<2> B = in_2d, single_point<2> C = in_2d,
            single_point<2> D = in_2d>
  [[nodiscard]] TAUT_INLINE filter_sign filter(const A& a, const B& b, const C& c, const D& d,
                                               weight wa, weight wb, weight wc, weight wd) const {
    return weighted_answer<filter_sign>(read_weighted<2>(a, b, c, d), wa, wb, wc, wd);
  }

  template <single_point<3> A = in_3d, single_point<3> B = in_3d, single_point<3> C = in_3d,
            single_point<3> D = in_3d, single_point<3> E = in_3d>
  [[nodiscard]] TAUT_INLINE sign operator()(const A& a, const B& b, const C& c, const D& d,
                                            const E& e, weight wa, weight wb, weight wc, weight wd,
                                            weight we) const {
    return weighted_answer<sign>(read_weighted<3>(a, b, c, d, e), wa, wb, wc, wd, we);
  }

  template <single_point<3> A = in_3d, single_point<3> B = in_3d, single_point<3> C = in_3d,
            single_point<3> D = in_3d, single_point<3> E = in_3d>
  [[nodiscard]] TAUT_INLINE filter_sign filter(const A& a, const B& b, const C& c, const D& d,
                                               const E& e, weight wa, weight wb, weight wc,
                                               weight wd, weight we) const {
    return weighted_answer<filter_sign>(read_weighted<3>(a, b, c, d, e), wa, wb, wc, wd, we);
  }
};

}  // namespace taut::detail
