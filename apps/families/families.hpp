// Named, seeded inputs for the program, the benchmark and the tests.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <taut/geometry/point.hpp>

namespace taut::families {

/// One item of an input. Each is made on its own, so threads can share the work.
struct draw {
  std::uint64_t seed;
  std::uint64_t index;
  std::uint64_t count;  ///< Of the whole input.

  /// The item's k-th random number in [0, 1], for k < 8. Small values have full precision too.
  [[nodiscard]] double uniform(unsigned k) const;
};

using point = point2<double>;
using triple = std::array<point, 3>;

template <class Item>
struct family {
  std::string_view name;
  std::string_view description;
  Item (*make)(const draw&);
};

point square(const draw& d);
point disk(const draw& d);
point gaussian(const draw& d);
point circle(const draw& d);
point strip(const draw& d);
point grid(const draw& d);
point near_line(const draw& d);
triple random_triple(const draw& d);
triple near_collinear_triple(const draw& d);

inline constexpr std::array<family<point>, 7> of_points{{
    {"square", "uniform in the unit square", square},
    {"disk", "uniform in the unit disk", disk},
    {"gaussian", "standard normal", gaussian},
    {"circle", "random angles on the unit circle", circle},
    {"strip", "uniform in a 1 by 1e-6 rectangle turned by 30 degrees", strip},
    {"grid", "a square integer grid, shuffled", grid},
    {"near-line", "on a slanted line, but for rounding", near_line},
}};

inline constexpr std::array<family<triple>, 2> of_triples{{
    {"triples", "three points uniform in the unit square", random_triple},
    {"near-collinear", "a, b and a + t(b - a), rounded", near_collinear_triple},
}};

}  // namespace taut::families
