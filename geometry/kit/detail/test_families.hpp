// Seeded tests of each predicate: a degenerate figure, made in one of several ways.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <taut/geometry/kit/detail/point_families.hpp>

namespace taut::families {

/// What makes a predicate's test degenerate.
enum class figure : std::uint8_t { flat, round, equal_lengths, right_angle, parallel, meeting };

struct predicate_figure {
  std::string_view name;
  int dimension;
  int points;
  figure shape;
};

inline constexpr std::array<predicate_figure, 10> predicate_figures{{
    {"orient2d", 2, 3, figure::flat},
    {"orient3d", 3, 4, figure::flat},
    {"incircle", 2, 4, figure::round},
    {"insphere", 3, 5, figure::round},
    {"distances2d", 2, 4, figure::equal_lengths},
    {"distances3d", 3, 4, figure::equal_lengths},
    {"dot2d", 2, 4, figure::right_angle},
    {"dot3d", 3, 4, figure::right_angle},
    {"cross2d", 2, 4, figure::parallel},
    {"segments", 2, 4, figure::meeting},
}};

enum class hardness : std::uint8_t { random, near, lattice, ulps, scaled, spread };

struct hardness_name {
  std::string_view name;
  std::string_view description;
};

/// In the order of `hardness`.
inline constexpr std::array<hardness_name, 6> hardness_names{{
    {"random", "uniform in the unit square or cube"},
    {"near", "degenerate, but for rounding"},
    {"lattice", "small integers: degenerate, or one unit off"},
    {"ulps", "long mantissas: degenerate, or a few ulps off"},
    {"scaled", "near, times one power of two from 2^-1060 to 2^1015"},
    {"spread", "near-degenerate, with exponents from -1000 to 1000 in one test"},
}};

void make_test(const predicate_figure& predicate, hardness way, const draw& d, double* coordinates);

}  // namespace taut::families
