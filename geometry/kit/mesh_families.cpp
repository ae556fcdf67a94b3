#include <taut/geometry/kit/detail/mesh_families.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace taut::families {
namespace {

/// Item k of `count`, with other random numbers than any of d's input has.
draw shared_draw(const draw& d, std::uint64_t k, std::uint64_t count = 1) {
  return {.seed = ~d.seed, .index = k, .count = count};
}

space_point advanced(space_point from, double length, space_point way) {
  return {from.x + (length * way.x), from.y + (length * way.y), from.z + (length * way.z)};
}

space_point lifted(point p) {
  return {p.x, p.y, 0};
}

space_point direction(const draw& d, int dimension) {
  return dimension == 2 ? lifted(circle(d)) : sphere(d);
}

space_point lattice(const draw& d, int dimension) {
  return dimension == 2 ? lifted(grid(d)) : grid3(d);
}

space_point clusters(const draw& d, int dimension) {
  const double size = std::ldexp(0.1, -static_cast<int>(d.index % 20));
  return advanced(cube(shared_draw(d, d.index % 20)), size * d.uniform(2) * d.uniform(3),
                  direction(d, dimension));
}

space_point decimal_grid(const draw& d, int dimension) {
  const space_point p = lattice(d, dimension);
  const space_point origin = cube(shared_draw(d, 0));
  const auto tenths = [](double share, double steps) {
    return ((10 * std::floor(1e6 * share)) + steps) / 10;
  };
  return {tenths(origin.x, p.x), tenths(origin.y, p.y), tenths(origin.z, p.z)};
}

space_point turned_grid(const draw& d, int dimension) {
  const space_point p = lattice(d, dimension);
  const point turn = circle(shared_draw(d, 0));
  return {(turn.x * p.x) - (turn.y * p.y), (turn.y * p.x) + (turn.x * p.y), p.z};
}

space_point staggered(const draw& d, int dimension) {
  return advanced(lattice(shared_draw(d, d.index / 2, (d.count + 1) / 2), dimension),
                  d.index % 2 == 0 ? 0 : 0.5, {1, 1, 1});
}

space_point survey(const draw& d, int /*dimension*/) {
  const double lines = std::max(std::floor(std::sqrt(static_cast<double>(d.count)) / 4), 2.0);
  for (draw attempt = d;; attempt.seed += 0x10001) {
    const double u = attempt.uniform(0);
    const double v = std::floor(lines * attempt.uniform(1)) / lines;
    if (std::hypot(u - 0.6, v - 0.4) > 0.2) {
      const auto centimetres = [](double metres) { return std::round(100 * metres) / 100; };
      return {centimetres(512'000 + (lines * (u + (0.2 * v)))),
              centimetres(6'581'000 + (lines * (v - (0.2 * u)))),
              centimetres(200 + (lines * u * v / 8) + (0.05 * attempt.uniform(2)))};
    }
  }
}

space_point hub(const draw& d, int dimension) {
  return d.index == d.count / 2 ? space_point{} : direction(d, dimension);
}

space_point rings(const draw& d, int dimension) {
  return advanced({}, static_cast<double>(d.index % 10),
                  direction(shared_draw(d, d.index / 10), dimension));
}

space_point twins(const draw& d, int /*dimension*/) {
  const space_point p = advanced({1, 1, 1}, 1, cube(shared_draw(d, d.index / 2)));
  const auto nudged = [&](double value, unsigned k) {
    return stepped(value, static_cast<int>(3 * d.uniform(k)));
  };
  return d.index % 2 == 0 ? p : space_point{nudged(p.x, 0), nudged(p.y, 1), nudged(p.z, 2)};
}

space_point stretched(const draw& d, int /*dimension*/) {
  return {1e9 * d.uniform(0), 1e-3 * d.uniform(1), d.uniform(2)};
}

space_point curve(const draw& d, int /*dimension*/) {
  const double t = d.uniform(0);
  return {t, t * t, t * t * t};
}

space_point two_lines(const draw& d, int /*dimension*/) {
  const double t = d.uniform(0) - 0.5;
  return d.index % 2 == 1 ? space_point{t, 0, 0} : space_point{0, t, 1};
}

constexpr std::array all_mesh_families{
    mesh_family{"uniform", "the square or the cube",
                [](const draw& d, int /*dimension*/) { return cube(d); }},
    mesh_family{"clusters", "20 clusters whose sizes span a factor of a million", clusters},
    mesh_family{"decimal-grid", "steps of a tenth, far from the origin", decimal_grid},
    mesh_family{"turned-grid", "a grid at an angle, but for rounding", turned_grid},
    mesh_family{"staggered", "a grid and the centres of its cells", staggered},
    mesh_family{"survey", "scan lines round a lake, in map coordinates to the centimetre", survey},
    mesh_family{"hub", "a circle or sphere, and its centre", hub},
    mesh_family{"rings", "a polar grid, whose centre repeats on every ray", rings},
    mesh_family{"twins", "pairs of points up to two ulps apart", twins},
    mesh_family{"stretched", "uniform, with axes of 1e9, 1e-3 and 1", stretched},
    mesh_family{"curve", "a parabola; the moment curve, with O(n^2) tetrahedra", curve},
    mesh_family{"two-lines", "that cross; skew ones, with O(n^2) tetrahedra", two_lines}};

}  // namespace

std::span<const mesh_family> mesh_families() {
  return all_mesh_families;
}

}  // namespace taut::families
