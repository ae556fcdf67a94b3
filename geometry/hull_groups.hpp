// A convex hull for each group of points, in a number of launches that does not depend on how many
// groups there are. Every executor gives the same result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/points/detail/any_points.hpp>

namespace taut {

/// Hulls in host memory.
struct hull2_groups {
  /// Hull g is indices[offsets[g]] up to indices[offsets[g + 1]].
  std::vector<std::uint64_t> offsets;

  /// Each ring is as hull2's: open, and counter-clockwise from its lexicographically smallest
  /// point. The indices count from the start of all the points.
  std::vector<std::uint64_t> indices;

  /// Each group's label, ascending; empty if the groups were given by offsets.
  std::vector<std::int64_t> labels;

  [[nodiscard]] std::size_t size() const { return offsets.empty() ? 0 : offsets.size() - 1; }

  [[nodiscard]] std::span<const std::uint64_t> ring(std::size_t group) const {
    return std::span{indices}.subspan(offsets[group], offsets[group + 1] - offsets[group]);
  }

  /// As hull2's: one less than the vertices, but at most 2.
  [[nodiscard]] int dimension(std::size_t group) const {
    return static_cast<int>(std::min<std::size_t>(ring(group).size(), 3)) - 1;
  }

  friend bool operator==(const hull2_groups&, const hull2_groups&) = default;
};

/// The same in device memory.
struct device_hull2_groups {
  device_buffer<std::uint64_t> offsets;
  device_buffer<std::uint64_t> indices;
  device_buffer<std::int64_t> labels;

  [[nodiscard]] std::size_t size() const { return offsets.empty() ? 0 : offsets.size() - 1; }

  [[nodiscard]] hull2_groups to_host() const {
    return {offsets.to_host(), indices.to_host(), labels.to_host()};
  }
};

/// Group g is the points from offsets[g] up to offsets[g + 1]. The offsets go from 0 to the number
/// of points and never fall. Throws invalid_input, naming the place, if they do not, and for NaN
/// and infinity.
[[nodiscard]] hull2_groups convex_hulls(cpu& executor, any_host_points2 points,
                                        any_host_integers offsets);
[[nodiscard]] hull2_groups convex_hulls(gpu& executor, any_host_points2 points,
                                        any_host_integers offsets);
[[nodiscard]] device_hull2_groups convex_hulls(gpu& executor, any_device_points2 points,
                                               any_device_integers offsets);

/// A group is the points with one label, in any order. There is a label for each point, and it is
/// taken as an int64.
[[nodiscard]] hull2_groups convex_hulls_by_label(cpu& executor, any_host_points2 points,
                                                 any_host_integers labels);
[[nodiscard]] hull2_groups convex_hulls_by_label(gpu& executor, any_host_points2 points,
                                                 any_host_integers labels);
[[nodiscard]] device_hull2_groups convex_hulls_by_label(gpu& executor, any_device_points2 points,
                                                        any_device_integers labels);

/// The same calls for 3D points. All groups grow in the same rounds.
[[nodiscard]] hull3_groups convex_hulls(cpu& executor, any_host_points3 points,
                                        any_host_integers offsets);
[[nodiscard]] hull3_groups convex_hulls(gpu& executor, any_host_points3 points,
                                        any_host_integers offsets);
[[nodiscard]] device_hull3_groups convex_hulls(gpu& executor, any_device_points3 points,
                                               any_device_integers offsets);
[[nodiscard]] hull3_groups convex_hulls_by_label(cpu& executor, any_host_points3 points,
                                                 any_host_integers labels);
[[nodiscard]] hull3_groups convex_hulls_by_label(gpu& executor, any_host_points3 points,
                                                 any_host_integers labels);
[[nodiscard]] device_hull3_groups convex_hulls_by_label(gpu& executor, any_device_points3 points,
                                                        any_device_integers labels);

}  // namespace taut
