#include "support/space_inputs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <random>
#include <tuple>

#include "support/hard_inputs.hpp"
#include "support/number_types.hpp"

namespace taut::testing {
namespace {

using spot = point3<double>;

/// Draws points within [-1, 1]^3. Whole numbers are in units of 2^-20, so every type holds them.
class space_generator {
 public:
  space_generator(std::uint64_t seed, std::size_t count)
      : random_{seed},
        seed_{seed},
        side_{between(1, 2 + static_cast<int>(std::cbrt(static_cast<double>(count))))} {}

  std::function<spot()> family(std::string_view name) {
    const std::map<std::string_view, std::function<spot()>> known{
        {"ball", [this] { return families::ball(next()); }},
        {"sphere", [this] { return families::sphere(next()); }},
        {"cube", [this] { return families::cube(next()); }},
        {"lattice", [this] { return whole(cell(), cell(), cell()); }},
        {"tilted lattice", [this] { return sheared(whole(cell(), cell(), cell())); }},
        {"turned box", [this] { return turned(on_box()); }},
        {"box faces", [this] { return on_box(); }},
        {"cospherical", [this] { return cospherical(); }},
        {"cylinder", [this] { return on_ring(1, between(-1, 1)); }},
        {"cone",
         [this] { return between(0, 99) == 0 ? spot{0, 0, uniform() - 0.01} : on_ring(1, 0); }},
        {"needle", [this] { return turned(on_ring(1e-7 * uniform(), uniform())); }},
        {"moment curve", [this] { return on_moment_curve(uniform()); }},
        {"paraboloid",
         [this] { return on_paraboloid(between(-700, 700) % (side_ * side_), cell()); }},
        {"skew curves", [this] { return on_skew_curves(uniform() - 0.5); }},
        {"tilted plane", [this] { return sheared(whole(between(-999, 999), cell(), 7)); }},
        {"near plane", [this] { return turned({uniform(), uniform(), 0.1}); }},
        {"flat circle", [this] { return rolled(on_ring(1, 0.5)); }},
        {"line", [this] { return sheared(whole(between(-side_, side_), 1, 2)); }},
        {"spiral", [this] { return on_spiral(60 * uniform()); }},
    };
    return known.at(name);
  }

 private:
  int between(int low, int high) { return std::uniform_int_distribution{low, high}(random_); }
  int cell() { return between(0, side_); }
  double uniform() { return static_cast<double>(random_()) * 0x1p-64; }
  families::draw next() { return {.seed = seed_, .index = drawn_++, .count = 0}; }

  static spot whole(int x, int y, int z) { return {x * 0x1p-20, y * 0x1p-20, z * 0x1p-20}; }
  static spot sheared(spot p) {
    return {(2 * p.x) + p.y, (3 * p.y) - p.z + p.x, p.z + (5 * p.x) - p.y};
  }
  static spot turned(spot p) {
    return {((2 * p.x) - p.y + (2 * p.z)) / 6, ((2 * p.x) + (2 * p.y) - p.z) / 6,
            (-p.x + (2 * p.y) + (2 * p.z)) / 6};
  }
  [[nodiscard]] spot rolled(spot p) const {
    return std::array{p, spot{p.y, p.z, p.x}, spot{p.z, p.x, p.y}}.at(seed_ % 3);
  }

  /// On a face, an edge or a corner.
  spot on_box() {
    std::array<double, 3> p{uniform(), uniform(), uniform()};
    for (int pinned = between(0, 20) / 10; pinned >= 0; --pinned) {
      p.at(between(0, 2)) = between(0, 1);
    }
    return {p[0], p[1], p[2]};
  }

  /// The integer points at distance 325 from the origin.
  spot cospherical() {
    constexpr int radius = 325;
    while (true) {
      const int x = between(-radius, radius);
      const int y = between(-radius, radius);
      const int rest = (radius * radius) - (x * x) - (y * y);
      if (const int z = static_cast<int>(std::sqrt(std::max(rest, 0))); z * z == rest) {
        return whole(x, y, between(0, 1) == 0 ? z : -z);
      }
    }
  }

  spot on_ring(double radius, double z) {
    const point2<double> p = families::circle(next());
    return {radius * p.x, radius * p.y, z};
  }

  static spot on_moment_curve(double t) { return {t, t * t, t * t * t}; }
  static spot on_paraboloid(int x, int y) { return whole(x, y, (x * x) + (y * y)); }
  spot on_skew_curves(double t) {
    return between(0, 1) == 0 ? spot{t, 0, 0.9 - (t * t)} : spot{0, t, (t * t) - 0.9};
  }
  static spot on_spiral(double t) {
    return {std::exp2(-t) * std::cos(3 * t), std::exp2(-t) * std::sin(3 * t), std::exp2(-2 * t)};
  }

  std::mt19937_64 random_;
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
  int side_;
};

}  // namespace

template <coordinate T>
std::vector<point3<T>> space_points(std::string_view family, std::size_t count,
                                    std::uint64_t seed) {
  std::vector<point3<T>> points(count);
  if (std::ranges::find(space_families, family) >= space_families.begin() + first_planar_family) {
    const std::vector<point2<T>> pairs = hard_points<T>(family, 2 * count, seed);
    for (std::size_t i = 0; i < count; ++i) {
      points[i] = {pairs[i].x, pairs[i].y, pairs[count + i].x};
    }
  } else {
    space_generator source{seed, count};
    const double scale =
        std::floating_point<T> ? 1 : std::ldexp(1, std::numeric_limits<T>::digits - 1);
    std::ranges::generate(points, [&, draw = source.family(family)] {
      const spot p = draw();
      return point3{static_cast<T>(p.x * scale), static_cast<T>(p.y * scale),
                    static_cast<T>(p.z * scale)};
    });
  }
  if (seed % 4 == 3) {
    std::ranges::sort(points, {}, [](point3<T> p) { return std::tuple{p.x, p.y, p.z}; });
  }
  return points;
}

#define TAUT_INSTANTIATE(T) \
  template std::vector<point3<T>> space_points(std::string_view, std::size_t, std::uint64_t);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)
#undef TAUT_INSTANTIATE

}  // namespace taut::testing
