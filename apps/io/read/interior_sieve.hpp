// A test of a few instructions for stored 32-bit points that a sink has no use for.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <taut/geometry/any_points.hpp>

namespace taut::io {

/// A rectangle in each of some upright slabs of equal width. It starts with none.
struct interior_sieve {
  /// More would fit a curved boundary better, but not a core's first cache.
  static constexpr std::uint32_t slabs = 1024;

  /// The values of y from `low` up to, but without, low + count.
  struct interval {
    std::int32_t low = 0;
    std::uint32_t count = 0;
  };

  /// Slab i starts at x = left + i * 2^shift. No rectangle reaches beyond the largest x.
  std::int32_t left = 0;
  int shift = 0;
  std::array<interval, slabs + 1> intervals{};  ///< The last, for all other x, stays empty.

  /// One that holds most of the hull of some interleaved int32 points, and only what lies strictly
  /// inside that.
  static interior_sieve within(const any_host_points2& sample);

  [[nodiscard]] bool holds(std::int32_t x, std::int32_t y) const {
    const interval own = intervals[std::min(distance(left, x) >> shift, slabs)];
    return distance(own.low, y) < own.count;
  }

 private:
  /// Modulo 2^32, so what lies before `from` comes after all that lies beyond it.
  static std::uint32_t distance(std::int32_t from, std::int32_t to) {
    return static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
  }
};

}  // namespace taut::io
