// Exact coordinates of any origin, as wide integers in a unit that they share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/points/detail/length_unit.hpp>

#include "io/points/stored_points.hpp"

namespace taut::io {

/// Integers of one width in two's complement, one after the other.
struct scaled_integers {
  std::vector<std::uint64_t> words;
  int limbs = 1;
  detail::length_unit unit{};  ///< If groups have their own, it is the last one's.

  /// Those of the points at these places.
  [[nodiscard]] scaled_integers picked(std::span<const std::uint64_t> places, int dimension) const;

  /// Writes x, y, x, y... as offsets from the first point, all scaled into [-1, 1].
  void sketch(std::span<double> coordinates) const;
};

/// Each coordinate of the runs' points in turn: stored * scale + offset, unrounded.
scaled_integers exact_integers(std::span<const stored_points> runs);

}  // namespace taut::io
