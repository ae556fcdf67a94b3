#include "families/families.hpp"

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

triple random_triple(const draw& d) {
  return {square(d), {d.uniform(2), d.uniform(3)}, {d.uniform(4), d.uniform(5)}};
}

triple near_collinear_triple(const draw& d) {
  const auto [a, b, c] = random_triple(d);
  const double t = c.x;
  return {a, b, {a.x + (t * (b.x - a.x)), a.y + (t * (b.y - a.y))}};
}

}  // namespace taut::families
