// A convex hull for each group of points, in a number of launches that does not depend on how many
// groups there are. Every executor gives the same result.
#pragma once

#include <taut/geometry/convex_hull.hpp>

namespace taut {

/// Group g is the points from offsets[g] up to offsets[g + 1]. The offsets go from 0 to the number
/// of points and never fall. Throws invalid_input, naming the place, if they do not, and for NaN
/// and infinity.
[[nodiscard]] hull2_groups convex_hulls(any_executor executor, any_host_points2 points,
                                        any_host_integers offsets);
[[nodiscard]] device_hull2_groups convex_hulls(gpu& executor, any_device_points2 points,
                                               any_device_integers offsets);

/// A group is the points with one label, in any order. There is a label for each point, and it is
/// taken as an int64.
[[nodiscard]] hull2_groups convex_hulls_by_label(any_executor executor, any_host_points2 points,
                                                 any_host_integers labels);
[[nodiscard]] device_hull2_groups convex_hulls_by_label(gpu& executor, any_device_points2 points,
                                                        any_device_integers labels);

/// The same calls for 3D points. All groups grow in the same rounds.
[[nodiscard]] hull3_groups convex_hulls(any_executor executor, any_host_points3 points,
                                        any_host_integers offsets);
[[nodiscard]] device_hull3_groups convex_hulls(gpu& executor, any_device_points3 points,
                                               any_device_integers offsets);
[[nodiscard]] hull3_groups convex_hulls_by_label(any_executor executor, any_host_points3 points,
                                                 any_host_integers labels);
[[nodiscard]] device_hull3_groups convex_hulls_by_label(gpu& executor, any_device_points3 points,
                                                        any_device_integers labels);

}  // namespace taut
