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

template <class Point, int Dimension>
using last_coordinate = decltype(coordinate_on<Dimension - 1>(*static_cast<const Point*>(nullptr)));

template <class T, class Point, int Dimension>
concept made_of =
    std::same_as<T, last_coordinate<Point, 1>> && std::same_as<T, last_coordinate<Point, 2>> &&
    std::same_as<T, last_coordinate<Point, Dimension>>;

/// In the type that all coordinates have, and else as any_number.
template <class F, class First, class... Points>
TAUT_ALWAYS_INLINE auto read_test(const First& first, const Points&... points) {
  using own = last_coordinate<First, 1>;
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

/// D + 2 points, and then their weights.
template <int D, class... Points>
TAUT_INLINE auto read_power_test(const any_number (&weights)[D + 2], const Points&... points) {
  const auto test =
      converted(read_test<from_last_point<D, D + 2>>(points...), [](any_number c) { return c; });
  return power_test_of<D, any_number>(test.at, weights, 0, 1);
}

struct single_power_calls {
  using in_2d = braced_point<2>;
  using in_3d = braced_point<3>;
  using weight = any_number;

  template <single_point<2> A = in_2d, single_point<2> B = in_2d, single_point<2> C = in_2d,
            single_point<2> D = in_2d>
  [[nodiscard]] TAUT_INLINE sign operator()(const A& a, const B& b, const C& c, const D& d,
                                            weight wa, weight wb, weight wc, weight wd) const {
    return single_sign([&] { return read_power_test<2>({wa, wb, wc, wd}, a, b, c, d); });
  }

  template <single_point<2> A = in_2d, single_point<2> B = in_2d, single_point<2> C = in_2d,
            single_point<2> D = in_2d>
  [[nodiscard]] TAUT_INLINE filter_sign filter(const A& a, const B& b, const C& c, const D& d,
                                               weight wa, weight wb, weight wc, weight wd) const {
    return single_filter(read_power_test<2>({wa, wb, wc, wd}, a, b, c, d));
  }

  template <single_point<3> A = in_3d, single_point<3> B = in_3d, single_point<3> C = in_3d,
            single_point<3> D = in_3d, single_point<3> E = in_3d>
  [[nodiscard]] TAUT_INLINE sign operator()(const A& a, const B& b, const C& c, const D& d,
                                            const E& e, weight wa, weight wb, weight wc, weight wd,
                                            weight we) const {
    return single_sign([&] { return read_power_test<3>({wa, wb, wc, wd, we}, a, b, c, d, e); });
  }

  template <single_point<3> A = in_3d, single_point<3> B = in_3d, single_point<3> C = in_3d,
            single_point<3> D = in_3d, single_point<3> E = in_3d>
  [[nodiscard]] TAUT_INLINE filter_sign filter(const A& a, const B& b, const C& c, const D& d,
                                               const E& e, weight wa, weight wb, weight wc,
                                               weight wd, weight we) const {
    return single_filter(read_power_test<3>({wa, wb, wc, wd, we}, a, b, c, d, e));
  }
};

}  // namespace taut::detail
