// Seeded degenerate input with wide coordinates.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <taut/geometry/point.hpp>

namespace taut::testing {

inline constexpr std::array<std::string_view, 10> wide_families{
    "awkward", "near line",    "axis line", "range ends", "far cluster",
    "small",   "mixed widths", "parabola",  "near edges", "disk"};

struct wide_input {
  int limbs;
  std::vector<std::uint64_t> words;       ///< x, y, x, y...
  std::vector<point2<std::string>> text;  ///< The same points, for the oracle.
};

wide_input wide_points(std::string_view family, int limbs, std::size_t count, std::uint64_t seed);

}  // namespace taut::testing
