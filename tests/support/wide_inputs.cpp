#include "support/wide_inputs.hpp"

#include <functional>
#include <map>
#include <random>

#include <fmt/ranges.h>

#include "support/integers.hpp"

namespace taut::testing {
namespace {

using point = point2<integer>;

std::string hexadecimal(const integer& value, int limbs) {
  std::vector<std::uint64_t> size;
  append_limbs(size, abs(value), limbs + 1);
  return fmt::format("{}0x{:016x}", value < 0 ? "-" : "",
                     fmt::join(size.rbegin(), size.rend(), ""));
}

/// Draws one point after another of a family, within `bits` and a sign.
class drawer {
 public:
  drawer(int bits, std::uint64_t seed)
      : bits_{bits},
        random_{seed},
        origin_{any(bits - 2), any(bits - 2)},
        step_{any((bits / 2) - 1), any((bits / 2) - 1)} {}

  point draw(std::string_view family) {
    static const std::map<std::string_view, point (drawer::*)()> families{
        {"awkward", &drawer::anywhere},          {"near line", &drawer::near_line},
        {"axis line", &drawer::axis_line},       {"range ends", &drawer::range_ends},
        {"far cluster", &drawer::far_cluster},   {"small", &drawer::small},
        {"mixed widths", &drawer::mixed_widths}, {"parabola", &drawer::parabola},
        {"near edges", &drawer::near_edges},     {"disk", &drawer::disk}};
    return std::invoke(families.at(family), this);
  }

 private:
  integer any(int bits) { return awkward(random_, bits); }
  int between(int low, int high) { return std::uniform_int_distribution{low, high}(random_); }
  int nudge() { return between(0, 3) == 0 ? between(-1, 1) : 0; }

  point anywhere() { return {any(bits_), any(bits_)}; }
  point small() { return {between(-3, 3), between(-3, 3)}; }
  point axis_line() { return {any(bits_), origin_.y + nudge()}; }
  point far_cluster() { return {origin_.x + between(-9, 9), origin_.y + between(-9, 9)}; }

  point near_line() {
    const integer t = any((bits_ / 2) - 1);
    return {origin_.x + (t * step_.x) + nudge(), origin_.y + (t * step_.y) + nudge()};
  }

  point range_ends() {
    const auto end = [&] {
      const integer inwards = between(0, 2);
      return between(0, 1) == 0 ? inwards - power_of_two(bits_) : power_of_two(bits_) - 1 - inwards;
    };
    return {end(), end()};
  }

  /// Near one line through zero.
  point mixed_widths() {
    const integer t = any(between(0, bits_ - 3));
    return {(3 * t) + nudge(), -5 * t};
  }

  /// All are vertices, but too nearly in line for the filter.
  point parabola() {
    const integer t = between(-100'000, 100'000);
    const integer unit = power_of_two(bits_ - 20);
    return {t * unit, (t * (unit + 1)) + (t * t)};
  }

  /// On a diamond's edges and one unit to either side, with some inside.
  point near_edges() {
    const integer radius = power_of_two(bits_ - 1);
    const integer x = (radius >> 20) * between(-(1 << 20), 1 << 20);
    const integer y = between(0, 1) == 0 ? radius - abs(x) : abs(x) - radius;
    return {x, between(0, 3) == 0 ? y + between(-1, 1) : y / between(2, 9)};
  }

  point disk() {
    constexpr int radius = 1 << 14;
    const int x = between(-radius, radius);
    const int y = between(-radius, radius);
    const integer unit = power_of_two(bits_ - 16);
    return (x * x) + (y * y) > radius * radius ? disk()
                                               : point{(x * unit) + any(bits_ - 16), y * unit};
  }

  int bits_;
  std::mt19937_64 random_;
  point origin_;
  point step_;
};

}  // namespace

wide_input wide_points(std::string_view family, int limbs, std::size_t count, std::uint64_t seed) {
  drawer source{(64 * limbs) - 1, seed};
  wide_input made{.limbs = limbs, .words = {}, .text = {}};
  for (std::size_t i = 0; i < count; ++i) {
    const point p = source.draw(family);
    append_limbs(made.words, p.x, limbs);
    append_limbs(made.words, p.y, limbs);
    made.text.push_back({hexadecimal(p.x, limbs), hexadecimal(p.y, limbs)});
  }
  return made;
}

}  // namespace taut::testing
