#define TAUT_NO_SHEWCHUK_NAMES
#include <taut/geometry/shewchuk.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <taut/core/detail/float_environment.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {
namespace {

template <class F>
double uncertain_value(const test_points<F, double>& test) {
  const standard_floats floats;
  const auto split = split_test<F>::of(test.map([](double c) { return opaque(c); }));
  double_double components[components_of<F>];
  const estimate guess = split.refine(split.rounded(), components);
  const sign exact = guess.certain() ? sign_of(guess.value) : finish_alone(test);
  double size = std::fabs(guess.value);
  if (!guess.usable) {
    const estimate unbounded = unbounded_estimate(decoded(test));
    size = std::ldexp(std::fabs(unbounded.value), unbounded.scale);
  }
  using limits = std::numeric_limits<double>;
  return opaque(static_cast<int>(exact) * std::clamp(size, limits::min(), limits::max()));
}

template <class F>
double value_of(const std::array<const double*, F::points>& points) {
  test_points<F, double> test;
  for (int k = 0; k < F::points; ++k) {
    std::copy_n(points[k], F::dimension, test.at[k]);
  }
  const estimate guess = plain_estimate(test);
  return guess.certain() ? guess.value : uncertain_value(test);
}

}  // namespace
}  // namespace taut::detail

using namespace taut::detail;

double taut_orient2d(const double* a, const double* b, const double* c) {
  return value_of<orient2d_formula>({a, b, c});
}

double taut_orient3d(const double* a, const double* b, const double* c, const double* d) {
  return value_of<orient3d_formula>({b, a, c, d});
}

double taut_incircle(const double* a, const double* b, const double* c, const double* d) {
  return value_of<incircle_formula>({a, b, c, d});
}

double taut_insphere(const double* a, const double* b, const double* c, const double* d,
                     const double* e) {
  return value_of<insphere_formula>({b, a, c, d, e});
}
