// The measures of 2D hulls. Every executor gives the same result, to the bit.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/any_hulls.hpp>
#include <taut/geometry/hull_groups.hpp>
#include <taut/geometry/measure_solid.hpp>

namespace taut {

struct rectangle {
  /// Of the true smallest rectangle, not of these corners.
  double area;

  /// Counter-clockwise. They enclose every point, by the exact predicate. To that end they may lie
  /// up to 16 ulps of the largest coordinate further out. One that is then beyond the largest
  /// double is infinite. A segment ab has a, b, b, a.
  point2<double> corners[4];

  friend bool operator==(const rectangle&, const rectangle&) = default;
};

/// Which vertices and edges win is decided exactly. Each number is then within a few ulps of exact,
/// and infinite if too large for a double. With no points, all is 0 but the centroid and the
/// corners, which are NaN.
struct hull_measures {
  double area;
  double perimeter;

  /// Of the area; of a segment, its midpoint. Its ulps are those of the largest coordinate.
  point2<double> centroid;

  double diameter;
  std::uint64_t diameter_pair[2];  ///< Indices of points, ascending. The lowest pair wins a tie.

  /// The least distance between two parallel lines that enclose the points.
  double width;

  /// The smallest in area. One side lies along an edge, and the ring's first such edge wins a tie.
  rectangle min_rectangle;

  friend bool operator==(const hull_measures&, const hull_measures&) = default;
};

/// `points` are those that the hull was made of. O(h) work. Throws invalid_input, naming the place,
/// for an index out of range, NaN and infinity.
///
/// Points with a frame and wide ones are left to the host's cores. Their bits must lie within the
/// range of doubles, and their frame may have no power of ten.
[[nodiscard]] hull_measures measure(any_executor executor, any_host_points2 points,
                                    const hull2& hull);
[[nodiscard]] hull_measures measure(gpu& executor, any_device_points2 points,
                                    const device_hull2& hull);

/// The same for each group.
[[nodiscard]] std::vector<hull_measures> measure(any_executor executor, any_host_points2 points,
                                                 any_host_hulls hulls);
[[nodiscard]] device_buffer<hull_measures> measure(gpu& executor, any_device_points2 points,
                                                   any_device_hulls hulls);

}  // namespace taut
