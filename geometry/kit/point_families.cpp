#include <taut/geometry/kit/detail/point_families.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include <taut/core/detail/hash.hpp>

namespace taut::families {
namespace {

using detail::hash;

point polar(double radius, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

/// A seeded permutation of [0, count): a Feistel network on the next even number of bits, applied
/// until the value is in range again.
std::uint64_t shuffled(const draw& d) {
  const auto half = static_cast<int>((std::bit_width(d.count) + 1) / 2);
  const std::uint64_t mask = (std::uint64_t{1} << half) - 1;
  std::uint64_t value = d.index;
  while (true) {
    for (std::uint64_t round = 0; round < 4; ++round) {
      const std::uint64_t low = value & mask;
      value = (low << half) | (((value >> half) ^ hash(hash(d.seed) + (4 * low) + round)) & mask);
    }
    if (value < d.count) {
      return value;
    }
  }
}

}  // namespace

double draw::uniform(unsigned k) const {
  return static_cast<double>(hash(hash(seed) + (8 * index) + k)) * 0x1p-64;
}

point square(const draw& d) {
  return {d.uniform(0), d.uniform(1)};
}

point disk(const draw& d) {
  return polar(std::sqrt(d.uniform(0)), d.uniform(1));
}

point gaussian(const draw& d) {
  return polar(std::sqrt(-2 * std::log(std::fmax(d.uniform(0), 0x1p-64))), d.uniform(1));
}

point circle(const draw& d) {
  return polar(1, d.uniform(0));
}

point strip(const draw& d) {
  constexpr double cosine = std::numbers::sqrt3 / 2;
  const double along = d.uniform(0);
  const double across = 1e-6 * d.uniform(1);
  return {(cosine * along) - (across / 2), (along / 2) + (cosine * across)};
}

point grid(const draw& d) {
  const auto side = static_cast<std::uint64_t>(std::ceil(std::sqrt(static_cast<double>(d.count))));
  const std::uint64_t cell = shuffled(d);
  const std::uint64_t row = cell / side;
  return {static_cast<double>(cell % side), static_cast<double>(row)};
}

point near_line(const draw& d) {
  const double t = d.uniform(0);
  return {0.1 + (0.7 * t), 0.3 + (0.9 * t)};
}

point near_edges(const draw& d) {
  const double side = std::floor(6.999 * d.uniform(1));
  const point a = polar(1, (side + 0.1) / 7);
  const point b = polar(1, (side + 1.1) / 7);
  const double t = d.uniform(0);
  return {a.x + (t * (b.x - a.x)), a.y + (t * (b.y - a.y))};
}

point ulp_grid(const draw& d) {
  const double centre = std::array{0.5, 12.0, 24.0}.at(d.index % 3);
  return {stepped(centre, static_cast<int>(16 * d.uniform(0))),
          stepped(centre, static_cast<int>(16 * d.uniform(1)))};
}

point repeats(const draw& d) {
  return circle(
      {.seed = d.seed, .index = static_cast<std::uint64_t>(20 * d.uniform(1)), .count = 20});
}

point extreme(const draw& d) {
  const auto any = [&](unsigned k) {
    return std::ldexp(d.uniform(k) - 0.5, static_cast<int>(2096 * d.uniform(k + 1)) - 1072);
  };
  return {any(0), any(2)};
}

space_point cube(const draw& d) {
  return {d.uniform(0), d.uniform(1), d.uniform(2)};
}

space_point ball(const draw& d) {
  const double radius = std::cbrt(d.uniform(2));
  const space_point p = sphere(d);
  return {radius * p.x, radius * p.y, radius * p.z};
}

space_point sphere(const draw& d) {
  const double z = (2 * d.uniform(0)) - 1;
  const point p = polar(std::sqrt(1 - (z * z)), d.uniform(1));
  return {p.x, p.y, z};
}

space_point gaussian3(const draw& d) {
  const point p = gaussian(d);
  return {p.x, p.y, gaussian({.seed = ~d.seed, .index = d.index, .count = d.count}).x};
}

space_point grid3(const draw& d) {
  auto side = static_cast<std::uint64_t>(std::cbrt(static_cast<double>(d.count)));
  side += side * side * side < d.count ? 1 : 0;
  const std::uint64_t cell = shuffled(d);
  const std::uint64_t row = cell / side;
  const std::uint64_t layer = row / side;
  return {static_cast<double>(cell % side), static_cast<double>(row % side),
          static_cast<double>(layer)};
}

double stepped(double value, int steps) {
  const std::int64_t size = std::bit_cast<std::int64_t>(std::fabs(value)) + steps;
  const auto moved = std::bit_cast<double>(size < 0 ? -size : size);
  return (size < 0) == std::signbit(value) ? moved : -moved;
}

}  // namespace taut::families
