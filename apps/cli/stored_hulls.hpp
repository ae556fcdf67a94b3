// Hulls of points as files store them. All are exact, and their indices are places among the
// points.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/hull_groups.hpp>

#include "dataset/point_set.hpp"
#include "io/points/scaled_integers.hpp"

namespace taut::cli {

/// On a GPU, the whole pipeline; or, if the points do not fit there, all after the cull.
template <class Point>
auto hull_on_either(cpu& host, gpu* device, std::span<const Point> points) {
  if (device == nullptr) {
    return convex_hull(host, points);
  }
  try {
    return convex_hull(*device, device_buffer{*device, points}).to_host();
  } catch (const out_of_memory&) {
    return convex_hull(*device, points);
  }
}

template <class Point>
auto hulls_on_either(cpu& host, gpu* device, std::span<const Point> points,
                     std::span<const std::uint64_t> labels) {
  return device == nullptr ? convex_hulls_by_label(host, points, labels)
                           : convex_hulls_by_label(*device, points, labels);
}

/// The places, ascending, of the hull's vertices; with a label for each point, of those of each
/// label's hull. No scale or offset changes them. Works on the GPU if there is one.
std::vector<std::uint64_t> extreme_places(cpu& host, gpu* device, const io::stored_points& run,
                                          std::span<const std::uint64_t> labels = {});

/// The hull of 2D points with these coordinates.
hull2 hull_of_integers(cpu& host, gpu* device, const io::scaled_integers& integers);

/// The hull of the 2D points held. Points with a scale, or of several types, meet in wide integers.
hull2 hull_of_set(cpu& host, gpu* device, const io::point_set& points);

/// The same for each group, for points that doubles may not hold.
std::vector<hull2> hulls_of_groups(cpu& host, const io::point_set& points);

}  // namespace taut::cli
