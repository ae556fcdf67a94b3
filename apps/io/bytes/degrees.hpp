// Longitudes and latitudes as people write them: 48.5°, 2.75 W, N 48°51'24".
#pragma once

#include <optional>
#include <string_view>

#include "io/bytes/numbers.hpp"

namespace taut::io {

struct angle {
  number degrees;       ///< Negative to the south and the west.
  char hemisphere = 0;  ///< N, S, E or W, if it has one.
};

/// Degrees, then perhaps minutes and seconds, with a degree sign or a hemisphere. "S1" and "32N"
/// are labels too, so they count only where an angle is `expected`.
std::optional<angle> parse_degrees(std::string_view cell, decimal_mark mark = decimal_mark::unknown,
                                   bool expected = false);

}  // namespace taut::io
