#include "support/hard_inputs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <functional>
#include <limits>
#include <map>
#include <random>
#include <type_traits>

#include "support/number_types.hpp"

namespace taut::testing {
namespace {

/// Draws the points of one input. Its constants are drawn once, so each seed is another shape.
template <coordinate T>
class generator {
 public:
  explicit generator(std::uint64_t seed) : random_{seed} {
    const auto corners = static_cast<std::size_t>(between(3, 9));
    for (std::size_t k = 0; k < corners; ++k) {
      corners_.push_back(
          on_circle((static_cast<double>(k) + uniform()) / static_cast<double>(corners)));
    }
    step_ = {between(-5, 5), between(-5, 5)};
    side_ = between(1, 40);
  }

  std::function<point2<T>()> family(std::string_view name) {
    const std::map<std::string_view, std::function<point2<T>()>> known{
        {"ulp grid", [this] { return nudged(scaled(along_edge(0, between(0, 2) / 2.0)), 8); }},
        {"collinear", [this] { return on_lattice_line(between(-1000, 1000)); }},
        {"near line", [this] { return scaled(along_edge(0, uniform())); }},
        {"near edges", [this] { return nudged(scaled(along_edge(any_corner(), uniform())), 2); }},
        {"repeats", [this] { return scaled(along_edge(any_corner(), between(0, 1) / 2.0)); }},
        {"lattice", [this] { return whole(between(0, side_), between(-side_, side_)); }},
        {"large offset", [this] { return nudged(scaled(corners_[0]), 25 * side_); }},
        {"smallest values", [this] { return nudged({0, 0}, side_ * side_); }},
        {"largest values", [this] { return point2{near_limit(), near_limit()}; }},
        {"any exponent", [this] { return point2{any_value(), any_value()}; }},
        {"circle", [this] { return scaled(on_circle(uniform())); }},
        {"parabola", [this] { return on_parabola(between(-2000, 2000)); }},
        {"two columns", [this] { return whole(between(0, 1) * side_, between(-999, 999)); }},
        {"far outlier",
         [this] { return between(0, 300) == 0 ? point2{any_value(), any_value()} : in_disk(); }},
        {"signed zeros", [this] { return point2{signed_small(), signed_small()}; }},
        {"disk", [this] { return in_disk(); }},
        {"line through zero", [this] { return on_diagonal(any_value()); }},
    };
    return known.at(name);
  }

  /// From [-1, 1]^2 to most of an integer's range.
  static point2<T> scaled(point2<double> p, int integer_bits = limits::digits - 1) {
    const double scale = std::floating_point<T> ? 1 : std::ldexp(1, integer_bits);
    return {static_cast<T>(p.x * scale), static_cast<T>(p.y * scale)};
  }

 private:
  using limits = std::numeric_limits<T>;
  using word = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;

  int between(int low, int high) { return std::uniform_int_distribution{low, high}(random_); }
  double uniform() { return static_cast<double>(random_()) * 0x1p-64; }
  std::size_t any_corner() { return random_() % corners_.size(); }

  static point2<T> whole(int x, int y) { return {static_cast<T>(x), static_cast<T>(y)}; }
  static point2<T> on_parabola(int x) { return whole(x, x * x); }
  [[nodiscard]] point2<T> on_lattice_line(int k) const {
    return whole(7 + (k * step_.x), k * step_.y);
  }

  static point2<double> on_circle(double turns) {
    return {std::cos(6.283185307179586 * turns), std::sin(6.283185307179586 * turns)};
  }

  point2<T> in_disk() {
    return scaled(families::disk({.seed = random_(), .index = 0, .count = 1}));
  }

  [[nodiscard]] point2<double> along_edge(std::size_t edge, double t) const {
    const point2<double> a = corners_[edge];
    const point2<double> b = corners_[(edge + 1) % corners_.size()];
    return {a.x + (t * (b.x - a.x)), a.y + (t * (b.y - a.y))};
  }

  /// `steps` representable values further from zero, or through it if negative.
  static T stepped(T value, int steps) {
    if constexpr (std::floating_point<T>) {
      const word size = std::bit_cast<word>(std::fabs(value)) + steps;
      const T moved = std::bit_cast<T>(size < 0 ? -size : size);
      return (size < 0) == std::signbit(value) ? moved : -moved;
    } else {
      return value < 0 ? value - steps : value + steps;
    }
  }

  point2<T> nudged(point2<T> p, int most) {
    return {stepped(p.x, between(-most, most)), stepped(p.y, between(-most, most))};
  }

  T near_limit() {
    const T limit = between(0, 1) == 0 ? limits::max() : limits::lowest();
    return between(0, 3) == 0 ? limit / static_cast<T>(between(2, 4))
                              : stepped(limit, -between(0, side_));
  }

  T any_value() {
    const auto bits = static_cast<word>(random_());
    if constexpr (std::floating_point<T>) {
      return std::isfinite(std::bit_cast<T>(bits)) ? std::bit_cast<T>(bits) : T{0};
    } else {
      return bits >> between(0, limits::digits);
    }
  }

  /// On y = x or one step off it, at any exponent: only the wide stage can tell these apart.
  point2<T> on_diagonal(T x) {
    const T half = x / 2;
    return {half, stepped(half, between(0, 3) == 0 ? between(-1, 1) : 0)};
  }

  T signed_small() {
    const auto size = static_cast<T>(between(0, 1));
    return between(0, 1) == 0 ? size : -size;
  }

  std::mt19937_64 random_;
  std::vector<point2<double>> corners_;
  point2<int> step_{};
  int side_ = 0;
};

}  // namespace

template <coordinate T>
std::vector<point2<T>> hard_points(std::string_view family, std::size_t count, std::uint64_t seed) {
  generator<T> source{seed};
  std::vector<point2<T>> points(count);
  std::ranges::generate(points, source.family(family));
  return points;
}

template <coordinate T>
test_batch<T> hard_tests(std::string_view family, std::size_t count, std::uint64_t seed) {
  const auto points = hard_points<T>(family, count + 2, seed);
  return {.a = {points.begin(), points.end() - 2},
          .b = {points.begin() + 1, points.end() - 1},
          .c = {points.begin() + 2, points.end()}};
}

template <coordinate T>
std::vector<point2<T>> plain_points(families::point (*family)(const families::draw&),
                                    std::size_t count, std::uint64_t seed) {
  const int bits = family == families::grid ? 0 : 27;
  std::vector<point2<T>> points(count);
  for (std::size_t i = 0; i < count; ++i) {
    points[i] = generator<T>::scaled(family({.seed = seed, .index = i, .count = count}), bits);
  }
  return points;
}

#define TAUT_INSTANTIATE(T)                                                                  \
  template std::vector<point2<T>> hard_points(std::string_view, std::size_t, std::uint64_t); \
  template test_batch<T> hard_tests(std::string_view, std::size_t, std::uint64_t);           \
  template std::vector<point2<T>> plain_points(families::point (*)(const families::draw&),   \
                                               std::size_t, std::uint64_t);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)
#undef TAUT_INSTANTIATE

}  // namespace taut::testing
