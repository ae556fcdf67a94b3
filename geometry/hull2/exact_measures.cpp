#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <type_traits>

#include <taut/arith/detail/leading_digits.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/geometry/hull2/detail/measures.hpp>
#include <taut/geometry/predicates/detail/integer_test.hpp>

namespace taut::detail {
namespace {

template <coordinate T>
double exact_area(std::span<const point2<T>> ring) {
  point2<common_unit> units;
  for (const point2<T> p : ring) {
    units.x.add(decode(p.x));
    units.y.add(decode(p.y));
  }
  const auto whole = [&](point2<T> p) {
    return point2{units.x.count(decode(p.x)), units.y.count(decode(p.y))};
  };
  int bits = 0;
  for (const point2<T> p : ring) {
    bits = std::max({bits, bit_width(whole(p).x), bit_width(whole(p).y)});
  }
  // The ring lies within its bounding box, so twice its area has no more bits than a determinant.
  using known = bounds<orient2d_formula>;
  return with_digits_for<known::value_bits(coordinate_bits<double>)>(
      known::value_bits(bits), [&](auto lanes) {
        digit_ring<lanes()> twice_area;
        for (std::size_t i = 2; i < ring.size(); ++i) {
          twice_area =
              twice_area + value_in_digits<lanes(), thread_group>(test_of<orient2d_formula>(
                               whole(ring[0]), whole(ring[i - 1]), whole(ring[i])));
        }
        const dyadic area = leading_bits(twice_area, units.x.exponent() + units.y.exponent() - 1);
        return std::ldexp(static_cast<double>(area.mantissa), area.exponent);
      });
}

/// Scaled so that the longest step in x or y is near 1, and no square that matters leaves the
/// range.
template <coordinate T>
double scaled_perimeter(std::span<const point2<T>> ring) {
  const auto edge = [ring](std::size_t i) {
    return difference(ring[(i + 1) % ring.size()], ring[i]);
  };
  double longest = std::numeric_limits<double>::denorm_min();
  for (std::size_t i = 0; i < ring.size(); ++i) {
    longest = std::max({longest, std::fabs(edge(i).x), std::fabs(edge(i).y)});
  }
  if (!is_finite(longest)) {
    return longest;
  }
  const int scale = std::ilogb(longest);
  double_double sum;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const double x = std::ldexp(edge(i).x, -scale);
    const double y = std::ldexp(edge(i).y, -scale);
    sum = sum + double_double{.high = std::sqrt((x * x) + (y * y))};
  }
  return std::ldexp(sum.rounded(), scale);
}

}  // namespace

template <coordinate T>
ring_measures measure_exactly(std::span<const point2<T>> ring) {
  return {.area = exact_area(ring), .perimeter = scaled_perimeter(ring)};
}

#define TAUT_INSTANTIATE(T) template ring_measures measure_exactly(std::span<const point2<T>>);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::detail
