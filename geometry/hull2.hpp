// What a 2D convex hull consists of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <taut/core/memory_space.hpp>

namespace taut {

template <memory_space Space>
struct basic_hull2 {
  /// The strictly extreme points, counter-clockwise from the lexicographically smallest. Of equal
  /// points, the one with the lowest index stands for all.
  array_in<Space, std::uint64_t> indices;

  /// -1 for no points, 0 for one distinct point, 1 for a segment, 2 for a polygon.
  int dimension = -1;

  /// Within a few ulps of the exact values; infinite if too large for a double. The perimeter goes
  /// all the way round, so a segment's is twice its length.
  double area = 0;
  double perimeter = 0;

  [[nodiscard]] basic_hull2<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {indices.to_host(), dimension, area, perimeter};
  }

  friend bool operator==(const basic_hull2&, const basic_hull2&) = default;
};

using hull2 = basic_hull2<memory_space::host>;
using device_hull2 = basic_hull2<memory_space::device>;

/// What convex_hull_async leaves on the device.
struct hull_status {
  std::uint64_t vertices;  ///< All of them, also those that found no room.
  std::uint64_t fault;  ///< 0; or 1 plus the index of the first NaN or infinity, and no vertices.

  friend bool operator==(const hull_status&, const hull_status&) = default;
};

/// Many hulls, one after the other in the same arrays.
template <memory_space Space>
struct basic_hull2_groups {
  /// Hull g is indices[offsets[g]] up to indices[offsets[g + 1]].
  array_in<Space, std::uint64_t> offsets;

  /// Each ring is as hull2's: open, and counter-clockwise from its lexicographically smallest
  /// point. The indices count from the start of all the points.
  array_in<Space, std::uint64_t> indices;

  /// Each group's label, ascending; empty if the groups were given by offsets.
  array_in<Space, std::int64_t> labels;

  [[nodiscard]] std::size_t size() const { return offsets.empty() ? 0 : offsets.size() - 1; }

  [[nodiscard]] std::span<const std::uint64_t> ring(std::size_t group) const
    requires(Space == memory_space::host)
  {
    return std::span{indices}.subspan(offsets[group], offsets[group + 1] - offsets[group]);
  }

  /// As hull2's: one less than the vertices, but at most 2.
  [[nodiscard]] int dimension(std::size_t group) const
    requires(Space == memory_space::host)
  {
    return static_cast<int>(std::min<std::size_t>(ring(group).size(), 3)) - 1;
  }

  [[nodiscard]] basic_hull2_groups<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {offsets.to_host(), indices.to_host(), labels.to_host()};
  }

  friend bool operator==(const basic_hull2_groups&, const basic_hull2_groups&) = default;
};

using hull2_groups = basic_hull2_groups<memory_space::host>;
using device_hull2_groups = basic_hull2_groups<memory_space::device>;

}  // namespace taut
