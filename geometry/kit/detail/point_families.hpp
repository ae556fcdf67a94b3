// Seeded points, for generate.hpp, the benchmark and the tests.
#pragma once

#include <cstdint>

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
using space_point = point3<double>;

point square(const draw& d);
point disk(const draw& d);
point gaussian(const draw& d);
point circle(const draw& d);
point strip(const draw& d);
point grid(const draw& d);
point near_line(const draw& d);
point near_edges(const draw& d);
point ulp_grid(const draw& d);
point repeats(const draw& d);
point extreme(const draw& d);

space_point cube(const draw& d);
space_point ball(const draw& d);
space_point sphere(const draw& d);
space_point gaussian3(const draw& d);
space_point grid3(const draw& d);

/// `steps` doubles further from zero, or through it if negative.
double stepped(double value, int steps);

}  // namespace taut::families
