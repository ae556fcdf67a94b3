// Seeded degenerate 3D input, in every coordinate type.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <taut/geometry/point.hpp>

namespace taut::testing {

/// Those from `first_planar_family` on are made of the 2D families with the same names.
inline constexpr std::array<std::string_view, 27> space_families{
    "ball",         "sphere",          "cube",
    "lattice",      "tilted lattice",  "turned box",
    "box faces",    "cospherical",     "cylinder",
    "cone",         "needle",          "moment curve",
    "paraboloid",   "skew curves",     "tilted plane",
    "near plane",   "flat circle",     "line",
    "spiral",       "ulp grid",        "repeats",
    "large offset", "smallest values", "largest values",
    "any exponent", "far outlier",     "signed zeros"};
constexpr std::size_t first_planar_family = 19;

/// The seed also picks the family's own shape, and whether the points come sorted.
template <coordinate T>
std::vector<point3<T>> space_points(std::string_view family, std::size_t count, std::uint64_t seed);

}  // namespace taut::testing
