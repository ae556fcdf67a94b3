// The measures of 3D hulls, and the smallest ball in 2D and 3D. Every executor gives the same
// result, to the bit.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/any_hulls.hpp>
#include <taut/geometry/hull_groups.hpp>

namespace taut {

/// No point is further than `radius` from `centre`, exactly. The radius is within a few ulps of the
/// least, those of the centre's coordinates included. A circle's z is 0.
struct enclosing_ball {
  point3<double> centre;
  double radius;

  friend bool operator==(const enclosing_ball&, const enclosing_ball&) = default;
};

/// For each point p, |axes[k] . (p - centre)| <= half_sides[k] holds exactly.
struct oriented_box {
  point3<double> centre;
  point3<double> axes[3];  ///< Right-handed, and orthonormal within a few ulps.
  double half_sides[3];    ///< The longest first.
  double volume;

  friend bool operator==(const oriented_box&, const oriented_box&) = default;
};

/// A number too large for a double is infinite. With no points, the centres are NaN.
struct solid_measures {
  double area;
  double volume;

  /// Of the volume; of a flat hull, its area; of a segment, its midpoint. It is within a few ulps
  /// of the largest coordinate.
  point3<double> centroid;

  /// About the centroid, at unit density, and within a few ulps of its largest entry. It is 0
  /// unless the hull is solid.
  double inertia[3][3];
  double principal_moments[3];       ///< Ascending.
  point3<double> principal_axes[3];  ///< Right-handed.

  double diameter;
  std::uint64_t diameter_pair[2];  ///< Indices of points, ascending. The lowest pair wins a tie.

  enclosing_ball min_ball;

  /// It comes from a search, and need not be the very smallest. See docs/solids.md.
  oriented_box min_box;

  friend bool operator==(const solid_measures&, const solid_measures&) = default;
};

/// `points` are those that the hull was made of. Throws invalid_input, naming the place, for an
/// index out of range, NaN and infinity; and for a frame with a power of ten.
///
/// A GPU gives each hull a thread. It leaves the call to the host's cores if a hull has more than
/// 256 vertices, or the points are wide or have a frame.
[[nodiscard]] solid_measures measure(any_executor executor, any_host_points3 points,
                                     const hull3& hull);
[[nodiscard]] solid_measures measure(gpu& executor, any_device_points3 points,
                                     const device_hull3& hull);

/// The same for each group.
[[nodiscard]] std::vector<solid_measures> measure(any_executor executor, any_host_points3 points,
                                                  any_host_hulls hulls);
[[nodiscard]] device_buffer<solid_measures> measure(gpu& executor, any_device_points3 points,
                                                    any_device_hulls hulls);

/// The smallest circle or ball round each hull, with the same conditions.
[[nodiscard]] std::vector<enclosing_ball> min_balls(any_executor executor, any_host_points points,
                                                    any_host_hulls hulls);
[[nodiscard]] device_buffer<enclosing_ball> min_balls(gpu& executor, any_device_points points,
                                                      any_device_hulls hulls);

}  // namespace taut
