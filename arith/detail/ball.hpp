// Rounded numbers that know how far off they may be. They filter formulas that have no bound known
// beforehand. See double_double.hpp for the flags that they need.
#pragma once

#include <cmath>
#include <concepts>

#include <taut/arith/detail/double_double.hpp>

namespace taut::detail {

/// The true value lies within `radius` of `middle`. After an overflow, no question gets a yes.
template <class Middle>
struct basic_ball {
  static constexpr bool is_fine = std::same_as<Middle, double_double>;

  /// Of one operation, beside the size of its terms.
  static constexpr double rounding = is_fine ? 0x1p-102 : 0x1p-53;

  /// More than any product can lose to underflow, and large enough to stay normal in the next.
  static constexpr double underflow = 0x1p-600;

  /// Covers the rounding of the radii themselves.
  static constexpr double slack = 1 + 0x1p-30;

  Middle middle{};
  double radius = 0;

  basic_ball() = default;
  TAUT_INLINE explicit basic_ball(double value) : middle{value} {}
  TAUT_INLINE basic_ball(Middle found, double error) : middle{found}, radius{error} {
    if constexpr (is_fine) {
      middle = exact_sum(found.high, found.low);
    }
  }

  [[nodiscard]] TAUT_INLINE double value() const {
    if constexpr (is_fine) {
      return middle.high;
    } else {
      return middle;
    }
  }

  [[nodiscard]] TAUT_INLINE double size() const { return std::fabs(value()); }

  /// Whether the value is not zero, and is off by less than this share of itself.
  [[nodiscard]] TAUT_INLINE bool is_within(double share) const {
    return slack * radius < share * size() && size() < 0x1p1000;
  }

  TAUT_INLINE friend basic_ball operator+(const basic_ball& a, const basic_ball& b) {
    return sum(a.middle + b.middle, a, b);
  }

  TAUT_INLINE friend basic_ball operator-(const basic_ball& a, const basic_ball& b) {
    return sum(a.middle - b.middle, a, b);
  }

  TAUT_INLINE friend basic_ball operator*(const basic_ball& a, const basic_ball& b) {
    return {a.middle * b.middle, (a.size() * (b.radius + (rounding * b.size()))) +
                                     (a.radius * (b.size() + b.radius)) + underflow};
  }

 private:
  /// A sum of double-doubles rounds only their low parts, so that of two doubles is exact.
  TAUT_INLINE static basic_ball sum(Middle found, const basic_ball& a, const basic_ball& b) {
    if constexpr (is_fine) {
      const double low = std::fabs(a.middle.low) + std::fabs(b.middle.low);
      return {found, a.radius + b.radius + (0x1p-53 * (low + std::fabs(found.low)))};
    } else {
      return {found, a.radius + b.radius + (rounding * std::fabs(found))};
    }
  }
};

using ball = basic_ball<double>;
using fine_ball = basic_ball<double_double>;

TAUT_INLINE ball coarsened(const fine_ball& number) {
  return {number.middle.high, number.radius + std::fabs(number.middle.low)};
}

/// a - q b bounds how far any quotient q is off.
TAUT_INLINE fine_ball operator/(const fine_ball& a, const fine_ball& b) {
  const double first = a.value() / b.value();
  const fine_ball rest = a - (fine_ball{first} * b);
  const double second = rest.value() / b.value();
  const double error =
      (rest.radius + (std::fabs(second) * (b.radius + (0x1p-51 * b.size())))) / (b.size() / 2);
  return {{first, second}, b.is_within(0.5) ? error + fine_ball::underflow : INFINITY};
}

/// Whether the middle's high part is the double nearest to the true value.
TAUT_INLINE bool is_nearest(const fine_ball& number) {
  const double reach = fine_ball::slack * (std::fabs(number.middle.low) + number.radius);
  return (number.size() - reach) - number.size() == 0;
}

}  // namespace taut::detail
