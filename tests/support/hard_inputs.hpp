// Seeded degenerate input, in every coordinate type.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <taut/geometry/point.hpp>

#include <taut/geometry/kit/detail/point_families.hpp>
#include "support/subject.hpp"

namespace taut::testing {

inline constexpr std::array<std::string_view, 17> hard_families{
    "ulp grid", "collinear",        "near line",       "near edges",     "repeats",
    "lattice",  "large offset",     "smallest values", "largest values", "any exponent",
    "circle",   "parabola",         "two columns",     "far outlier",    "signed zeros",
    "disk",     "line through zero"};

/// `count` points of a family in `hard_families`. The seed also picks the family's own shape.
template <coordinate T>
std::vector<point2<T>> hard_points(std::string_view family, std::size_t count, std::uint64_t seed);

/// `count` triples of neighbours among such points.
template <coordinate T>
test_batch<T> hard_tests(std::string_view family, std::size_t count, std::uint64_t seed);

/// One of the program's families, scaled by 2^27 if T is an integer.
template <coordinate T>
std::vector<point2<T>> plain_points(families::point (*family)(const families::draw&),
                                    std::size_t count, std::uint64_t seed = 1);

}  // namespace taut::testing
