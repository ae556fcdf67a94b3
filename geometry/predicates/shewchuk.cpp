#define TAUT_NO_SHEWCHUK_NAMES
#include <taut/geometry/shewchuk.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include <taut/geometry/predicates/detail/single_test.hpp>

namespace taut::detail {
namespace {

/// What an exact stage makes of its integer * 2^exponent: here, a double, or else the nearest
/// normal one. It cuts off less than 2^-62, and rounds three times by at most 2^-52.
struct take_value {
  template <int Bits>
  static double of(const sized_int<Bits>& integer, int exponent) {
    int top = integer.count - 1;
    auto high = static_cast<std::int64_t>(integer.limbs[top]);
    auto low = static_cast<std::int64_t>(integer.limbs[top - 1]);
    TAUT_UNROLL_EVERYWHERE
    for (int k = integer.count - 2; k >= 0; --k) {
      const std::int64_t drops = high == low >> 63 ? -1 : 0;  // A mask: a branch would mispredict.
      const auto next = static_cast<std::int64_t>(k > 0 ? integer.limbs[k - 1] : 0);
      high ^= (high ^ low) & drops;
      low ^= (low ^ next) & drops;
      top += static_cast<int>(drops);
    }
    const auto fraction = static_cast<std::int64_t>(static_cast<std::uint64_t>(low) >> 1);
    const double leading = static_cast<double>(high) + (static_cast<double>(fraction) * 0x1p-63);
    const int scale = (limb_bits * top) + exponent;
    return std::abs(scale) < 900 ? leading * power_of_two(scale) : clamped(leading, scale);
  }

 private:
  static double clamped(double leading, int scale) {
    if (leading == 0) {
      return 0;
    }
    const int own = binary_exponent(std::fabs(leading));
    using limits = std::numeric_limits<double>;
    if (own + scale < limits::min_exponent - 1 || own + scale >= limits::max_exponent) {
      return std::copysign(scale < 0 ? limits::min() : limits::max(), leading);
    }
    return leading * power_of_two(-own) * power_of_two(own + scale);
  }
};

/// A point of orient4d.
struct raised_point {
  const double* point;
  double height;

  double operator[](int axis) const { return axis < 3 ? point[axis] : height; }
};

template <class F, class... Points>
TAUT_ALWAYS_INLINE test_points<F, double> test_at(Points... points) {
  if constexpr (F::dimension == 2) {
    return {{{points[0], points[1]}...}};
  } else if constexpr (F::dimension == 3) {
    return {{{points[0], points[1], points[2]}...}};
  } else {
    return {{{points[0], points[1], points[2], points[3]}...}};
  }
}

template <class F, class... Points>
[[gnu::noinline]] double exact_value(Points... points) {
  const auto test = test_at<F>(points...);
  for (const auto& point : test.at) {
    if (!std::ranges::all_of(point, [](double c) { return is_finite(c); })) {
      return std::numeric_limits<double>::quiet_NaN();
    }
  }
  return in_integers<take_value>(test);
}

/// A mesher that computes with the value should get the bits that it got from Shewchuk's code. That
/// returns the plain value if it is above the error of all roundings but the last, which cannot
/// turn a sign. So does this, unless that value is off by half, or underflow may have touched it.
template <class F, class... Points>
[[gnu::noinline, gnu::flatten]] double unfiltered_value(double plain, double error,
                                                        Points... points) {
  if (!is_finite(plain)) {  // As it is if a coordinate is not.
    return exact_value<F>(points...);
  }
  const auto test = test_at<F>(points...);
  if (is_zero_on_a_grid(test, error)) {
    return 0;
  }
  const rounded_value rounded =
      evaluate_rounded<F, double, false>([&](int k) { return test.to(k) - test.from(k); });
  constexpr double classic_error = (formula_bounds<F>::shape.roundings - 1) * 0x1p-53;
  const double least = detail::max(classic_error * rounded.size, 0x1p52 * rounded.underflow);
  const double exact = in_integers<take_value>(test);
  const bool is_classic = rounded.usable && std::fabs(plain) > least;
  return is_classic && std::fabs(plain - exact) < 0.49 * std::fabs(exact) ? plain : exact;
}

/// A value above three times its error is off by less than half of the true one.
template <class F, class... Points>
TAUT_ALWAYS_INLINE double value_of(Points... points) {
  const estimate guess = axis_estimate<3>(test_at<F>(points...));
  if (guess.certain()) [[likely]] {
    return guess.value;
  }
  forget_memory();
  if (guess.value == 0 && is_flat_on_an_axis(test_at<F>(points...))) {
    return 0;
  }
  return unfiltered_value<F>(guess.value, guess.usable ? guess.error : 0, points...);
}

}  // namespace
}  // namespace taut::detail

using namespace taut::detail;

// As in his code, the last point is subtracted from the others. For the last two predicates, a swap
// gives his sign.

double taut_orient2d(const double* a, const double* b, const double* c) {
  return value_of<orient2d_formula>(c, a, b);
}

double taut_orient3d(const double* a, const double* b, const double* c, const double* d) {
  return value_of<orient3d_formula>(d, a, b, c);
}

double taut_incircle(const double* a, const double* b, const double* c, const double* d) {
  return value_of<incircle_formula>(a, b, c, d);
}

double taut_insphere(const double* a, const double* b, const double* c, const double* d,
                     const double* e) {
  return value_of<insphere_formula>(b, a, c, d, e);
}

double taut_orient4d(const double* a, const double* b, const double* c, const double* d,
                     const double* e, double ah, double bh, double ch, double dh, double eh) {
  return value_of<orient4d_formula>(raised_point{b, bh}, raised_point{a, ah}, raised_point{c, ch},
                                    raised_point{d, dh}, raised_point{e, eh});
}

double taut_orient2dexact(const double* a, const double* b, const double* c) {
  return exact_value<orient2d_formula>(c, a, b);
}

double taut_orient3dexact(const double* a, const double* b, const double* c, const double* d) {
  return exact_value<orient3d_formula>(d, a, b, c);
}

double taut_incircleexact(const double* a, const double* b, const double* c, const double* d) {
  return exact_value<incircle_formula>(a, b, c, d);
}

double taut_insphereexact(const double* a, const double* b, const double* c, const double* d,
                          const double* e) {
  return exact_value<insphere_formula>(b, a, c, d, e);
}

double taut_orient4dexact(const double* a, const double* b, const double* c, const double* d,
                          const double* e, double ah, double bh, double ch, double dh, double eh) {
  return exact_value<orient4d_formula>(raised_point{b, bh}, raised_point{a, ah},
                                       raised_point{c, ch}, raised_point{d, dh},
                                       raised_point{e, eh});
}
