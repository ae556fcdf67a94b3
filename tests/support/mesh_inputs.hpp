// Points that are hard to triangulate.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <taut/geometry/delaunay/detail/tuning.hpp>
#include <taut/geometry/kit/generate.hpp>
#include <taut/geometry/point_buffer.hpp>

namespace taut::testing {

inline point_buffer points_of(std::vector<double> coordinates, int space) {
  return {.dimension = space, .values = std::move(coordinates)};
}

inline const std::vector<double>& doubles_of(const point_buffer& points) {
  return std::get<std::vector<double>>(points.values);
}

inline point_buffer shape_points(const std::string& name, int space, std::size_t count) {
  const bool is_quadratic = space == 3 && (name == "curve" || name == "two-lines");
  const std::size_t most = count > 100'000 ? 2000 : 150;
  return points_of(generate(find_family(name == "sphere" && space == 2 ? "circle" : name, space),
                            is_quadratic ? most : count),
                   space);
}

inline constexpr std::array mesh_shapes{
    "uniform", "clusters", "grid",  "decimal-grid", "turned-grid", "staggered", "survey",
    "sphere",  "hub",      "rings", "twins",        "stretched",   "curve",     "two-lines"};

/// A few points of a small lattice, perhaps within a plane or a line, under a map that may round
/// them.
inline point_buffer degenerate_points(std::mt19937_64& random, int space) {
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  const int spanned = below(4) == 0 ? below(space + 1) : space;
  const int side = 2 + below(5);
  const double step = std::array{1.0, 1.0, 0.1, 0x1p-1070, 0x1p900, 1.0 / 3}.at(below(6));
  const double origin = step * std::array{0.0, 0.0, -2.0, 1e6, 0x1p52}.at(below(5));
  std::array<std::array<int, 3>, 3> ways{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (int k = below(2) * 9; k < 9; ++k) {
    ways.at(k / 3).at(k % 3) = below(3) - 1;
  }
  std::vector<double> coordinates;
  for (int left = 1 + below(below(8) == 0 ? 150 : 30); left > 0; --left) {
    const std::array along{spanned > 0 ? below(side) : 1, spanned > 1 ? below(side) : 0,
                           spanned > 2 ? below(side) : 0};
    for (int axis = 0; axis < space; ++axis) {
      coordinates.push_back(origin +
                            (step * ((along[0] * ways[0].at(axis)) + (along[1] * ways[1].at(axis)) +
                                     (along[2] * ways[2].at(axis)))));
    }
  }
  return points_of(coordinates, space);
}

/// Small multiples of a half, which make many more ties on a lattice.
inline std::vector<double> degenerate_weights(std::mt19937_64& random, std::size_t count) {
  const double unit = std::array{1.0, 1.0, 0.5, 0.01, 0x1p-1070}.at(random() % 5);
  std::vector<double> weights(count);
  std::ranges::generate(weights, [&] { return unit * (static_cast<double>(random() % 5) - 1); });
  return weights;
}

/// So little of everything that few points meet full cavities, scans, a full pool and other teams.
inline detail::delaunay_tuning cramped_tuning(int space) {
  return {.run = 2,
          .teams = 1000,
          .capacity = space == 2 ? 8U : 16U,
          .attempts = 1,
          .scan_steps = 30,
          .scanned_slots = 1000,
          .slots = 0,
          .ranked = 5};
}

}  // namespace taut::testing
