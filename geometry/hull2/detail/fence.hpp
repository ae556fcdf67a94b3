// The fence: a region certainly inside the hull, in a form that tests a point with one lookup.
//
// The plane is cut into vertical slabs. Each has a line below the hull's upper boundary and one
// above its lower boundary. A point strictly between them lies strictly between two points of the
// hull, so it is no vertex and equals none. fence_tracing.hpp derives the lines' margins.
//
// In the error bounds, eps = 2^-53. They need round-to-nearest and subnormals, which
// standard_floats sets on the host, and which a device has unless built with --ftz. They hold
// whether or not a product and a sum are fused: the build fuses none, but cull_block does.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include <taut/core/detail/bits.hpp>
#include <taut/geometry/points/detail/coordinates.hpp>

namespace taut::detail {

/// Fence coordinates (u, v): a sample's x range becomes [-1, 1].
///
/// The members count as exact, so without rounding the map is affine and keeps convex combinations.
/// Call that exact image (U, V). Then v is V rounded once, and u is U rounded twice, so for
/// |u| <= 2, underflow included, |u - U| < 4.1 eps. Overflow gives infinity or NaN.
template <coordinate T>
struct fence_frame {
  point2<T> origin;
  double x_scale;
  double tilt;  ///< The slope dv/du of the line through the sample's two ends.

  [[nodiscard]] TAUT_INLINE point2<double> map(point2<T> p) const {
    return {difference(p.x, origin.x) * x_scale, difference(p.y, origin.y)};
  }
};

/// The slabs narrow towards both ends of [-1, 1], where a hull's boundary turns vertical, and where
/// the bulk of the points is pressed if one lies far off. A slab's rank is read from the exponent
/// and first fraction bits of the distance to the nearer end. The outermost slabs also take all
/// that lies beyond.
struct slabs {
  static constexpr int fraction_bits = 5;
  static constexpr int octaves = 16;
  static constexpr int ranks = octaves << fraction_bits;
  static constexpr int count = 2 * ranks;

  static constexpr int rank_shift = 52 - fraction_bits;
  static constexpr int rank_base = (1023 << fraction_bits) - ranks;

  /// Never decreases as u grows, and is in [0, count) even for NaN. Only 1 - |u| is rounded, and
  /// near an edge only if it exceeds 1/2. So u lies at most eps / 2 beyond an edge of its slab.
  TAUT_INLINE static int of(double u) {
    const auto leading = static_cast<int>(bit_cast<std::int64_t>(1 - std::fabs(u)) >> rank_shift);
    const int rank = clamp(leading - rank_base, 0, ranks - 1);
    return u < 0 ? rank : count - 1 - rank;
  }

  /// The least distance to an end that has `rank`.
  TAUT_INLINE static double distance(int rank) {
    return bit_cast<double>(static_cast<std::int64_t>(rank_base + rank) << rank_shift);
  }

  /// Exact, for 0 < slab < count. The steps between edges are powers of two, from 2^-21 to 2^-6.
  TAUT_INLINE static double left_edge(int slab) {
    return slab < ranks ? distance(slab) - 1 : 1 - distance(count - slab);
  }
};

/// The two halves of a hull. The lower one is handled as the upper one of the mirror image.
enum class side : std::uint8_t { lower, upper };

TAUT_INLINE double outwards(side which, double v) {
  return which == side::upper ? v : -v;
}

/// A bound on the outward height in one slab.
struct alignas(16) fence_line {
  static constexpr double nowhere = -std::numeric_limits<double>::infinity();

  double offset;  ///< `nowhere` if nothing in the slab is known to be inside.
  double slope;

  [[nodiscard]] TAUT_INLINE double at(double u) const { return offset + (slope * u); }
};

/// Bounds on the outward height that hold across a whole slab, as the leading halves of doubles.
/// They are a little further in than the lines, but a quarter of the bytes to look up.
struct alignas(8) fence_levels {
  std::uint32_t halves[2];  ///< By side.

  TAUT_INLINE static double value_of(std::uint32_t half) {
    return bit_cast<double>(std::uint64_t{half} << 32);
  }

  /// The highest level that is not above `height`.
  TAUT_INLINE static std::uint32_t under(double height) {
    const auto half = static_cast<std::uint32_t>(bit_cast<std::uint64_t>(height) >> 32);
    return value_of(half) <= height ? half : half + 1;  // Negative, so away from zero.
  }

  [[nodiscard]] TAUT_INLINE double of(side which) const {
    return value_of(halves[static_cast<int>(which)]);
  }
};

struct fence {
  fence_line lines[2][slabs::count];  ///< By side.
  fence_levels levels[slabs::count];

  [[nodiscard]] TAUT_INLINE const fence_line& line(side which, int slab) const {
    return lines[static_cast<int>(which)][slab];
  }

  /// The level is at most the line's value at either edge, and so anywhere between them.
  TAUT_INLINE void set(side which, int slab, fence_line bound) {
    const double lowest =
        bound.offset == fence_line::nowhere
            ? bound.offset
            : detail::min(bound.at(slabs::left_edge(slab)), bound.at(slabs::left_edge(slab + 1)));
    lines[static_cast<int>(which)][slab] = bound;
    levels[slab].halves[static_cast<int>(which)] = fence_levels::under(lowest);
  }

  /// The quick test of the point with fence coordinates p, which most inner points pass.
  [[nodiscard]] TAUT_INLINE bool between_levels(point2<double> p) const {
    const fence_levels level = levels[slabs::of(p.x)];
    const bool below_top = p.y < level.of(side::upper);
    const bool above_bottom = -p.y < level.of(side::lower);
    return below_top && above_bottom && std::fabs(p.x) < 1;
  }

  [[nodiscard]] TAUT_INLINE bool between_lines(point2<double> p) const {
    const int slab = slabs::of(p.x);
    const bool below_top = p.y < line(side::upper, slab).at(p.x);
    const bool above_bottom = -p.y < line(side::lower, slab).at(p.x);
    return below_top && above_bottom;
  }

  /// Whether the point may be dropped. Never for NaN or infinity.
  [[nodiscard]] TAUT_INLINE bool encloses(point2<double> p) const {
    return between_levels(p) || between_lines(p);
  }
};

}  // namespace taut::detail
