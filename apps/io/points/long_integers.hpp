// Whole numbers that no double equals, on their way from a file into exact points.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <taut/geometry/point_buffer.hpp>

namespace taut::io {

/// From this size on, doubles lie more than 1 apart.
constexpr double first_long_integer = 0x1p53;

struct long_integer {
  std::size_t place;   ///< Among the coordinates, where the nearest double stands in for it.
  std::string digits;  ///< After a minus sign, if it has one.
};

/// The digits of a number in C's notation, if it is written out as a whole number that `nearest`,
/// its nearest double, does not equal; or else none.
std::string long_integer_in(std::string_view spelling, double nearest);

/// Puts the integers among the doubles. The points then have 64-bit integers
/// if those hold them all, and else wide ones.
void restore_long_integers(const std::vector<long_integer>& integers, point_buffer& points);

}  // namespace taut::io
