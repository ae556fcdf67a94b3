// A test of a few instructions for stored 32-bit points that a sink has no use for.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <taut/geometry/any_points.hpp>

namespace taut::io {

/// Modulo 2^32, so what lies before `from` comes after all that lies beyond it.
inline std::uint32_t wrapped_distance(std::int32_t from, std::int32_t to) {
  return static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
}

/// A rectangle in each of some upright slabs of equal width. It starts with none.
struct interior_sieve {
  static constexpr int dimension = 2;

  /// More would fit a curved boundary better, but not a core's first cache.
  static constexpr std::uint32_t slabs = 1024;

  /// The values from `low` up to, but without, low + count.
  struct interval {
    std::int32_t low = 0;
    std::uint32_t count = 0;

    [[nodiscard]] bool has(std::int32_t value) const {
      return wrapped_distance(low, value) < count;
    }
  };

  /// Slab i starts at x = left + i * 2^shift. No rectangle reaches beyond the largest x.
  std::int32_t left = 0;
  int shift = 0;
  std::array<interval, slabs + 1> intervals{};  ///< The last, for all other x, stays empty.

  /// One that holds most of the hull of some interleaved int32 points, and only what lies strictly
  /// inside that.
  static interior_sieve within(const any_host_points2& sample);

  [[nodiscard]] bool holds(const std::array<std::int32_t, 2>& p) const {
    return intervals[std::min(wrapped_distance(left, p[0]) >> shift, slabs)].has(p[1]);
  }
};

}  // namespace taut::io
