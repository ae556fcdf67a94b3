// The exact intersection of half-planes or half-spaces. It needs no point inside.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/core/cpu.hpp>
#include <taut/geometry/point.hpp>

namespace taut {

/// `flat` has points but no inside, whether or not it is bounded.
enum class intersection_status : std::uint8_t { bounded, unbounded, flat, empty };

struct halfspace_intersection {
  intersection_status status = intersection_status::empty;
  int dimension = -1;

  /// The doubles nearest to the distinct vertices. In 3D they ascend by x, y and z. In 2D they go
  /// counter-clockwise, a closed ring from its least, and z is 0.
  std::vector<point3<double>> vertices;

  /// Unless it is flat or empty, facet f lies in the plane of row facet_rows[f], which ascend. Its
  /// vertices go counter-clockwise as seen from outside, and are facet_vertices from
  /// facet_offsets[f] up to facet_offsets[f + 1]. An unbounded facet lists those that it has.
  std::vector<std::uint64_t> facet_rows;
  std::vector<std::uint64_t> facet_offsets{0};
  std::vector<std::uint64_t> facet_vertices;

  /// Rows that can all be left out together, ascending. Of equal ones the first is kept. If the
  /// result has an inside, no other row can go; if it is empty, the few others contradict.
  std::vector<std::uint64_t> redundant;

  /// The area in 2D. It is within 2^-45 of exact, and infinite if the result is unbounded.
  double volume = 0;

  friend bool operator==(const halfspace_intersection&, const halfspace_intersection&) = default;
};

/// A row {a, b, c, d} means a x + b y + c z + d <= 0. It takes O(n log n) expected time, on one
/// core. Throws invalid_input, naming the row, for NaN and infinity.
[[nodiscard]] halfspace_intersection intersect_halfspaces(
    cpu& executor, std::span<const std::array<double, 4>> rows);

/// A row {a, b, d} means a x + b y + d <= 0.
[[nodiscard]] halfspace_intersection intersect_halfspaces(
    cpu& executor, std::span<const std::array<double, 3>> rows);

}  // namespace taut
