#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include <taut/geometry/any_points.hpp>

namespace taut::detail {

/// factor * 2^exponent, which may lie far beyond the doubles.
struct unit_power {
  double factor;
  int exponent;
};

/// The length that 1 stands for in some integer coordinates: 10^tens * 2^twos.
struct length_unit {
  int tens = 0;
  int twos = 0;

  /// Requires a frame with no scale or offset.
  static length_unit of(const coordinate_frame& frame) { return {frame.tens, frame.twos}; }

  /// The unit of an area for degree 2, and of a volume for 3.
  [[nodiscard]] unit_power power(int degree) const {
    int exponent = 0;
    const auto factor = static_cast<double>(split_power(degree, exponent));
    return {factor, exponent};
  }

  /// count * 2^exponent of that unit, as the nearest double or next to it.
  [[nodiscard]] double measure(int degree, long double count, int exponent) const {
    int own = 0;
    const long double factor = split_power(degree, own);
    return static_cast<double>(std::ldexp(count * factor, exponent + own));
  }

 private:
  long double split_power(int degree, int& exponent) const {
    // Beyond this power of ten every measure is zero or infinite, and up to it 5^power has room.
    constexpr std::int64_t limit = 6900;
    static_assert(std::numeric_limits<long double>::max_exponent >= 16384);
    const auto fives = static_cast<int>(std::clamp(std::int64_t{degree} * tens, -limit, limit));
    const long double factor = std::frexp(std::pow(5.0L, fives), &exponent);
    exponent += fives + (degree * twos);
    return factor;
  }
};

}  // namespace taut::detail
