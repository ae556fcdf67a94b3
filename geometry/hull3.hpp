// What a 3D convex hull consists of.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/core/device_buffer.hpp>

namespace taut {

/// The points p with x p.x + y p.y + z p.z + offset = 0. (x, y, z) has length 1 and points out of
/// the hull, within a few ulps of 1. The offset is within a few ulps of the facet's coordinates.
struct plane {
  double x;
  double y;
  double z;
  double offset;

  friend bool operator==(const plane&, const plane&) = default;
};

/// What lies across the rim of a flat hull.
constexpr std::uint64_t no_neighbour = ~std::uint64_t{0};

namespace detail {

/// The arrays of a hull, as std::vectors or device_buffers. They depend on the points alone, and
/// are public members of each result below.
template <template <class> class Array>
struct basic_polytope {
  /// The strictly extreme points, ascending. Of equal points, the one with the lowest index stands
  /// for all.
  Array<std::uint64_t> indices;

  /// Facet f is the polygon facet_indices[facet_offsets[f]] up to [facet_offsets[f + 1]], which
  /// goes counter-clockwise as seen from outside and starts at its lowest index. No two facets lie
  /// in one plane. They are in the order of their first two indices.
  ///
  /// A flat hull has one facet, which goes from its lowest index to that vertex's lower neighbour.
  Array<std::uint64_t> facet_offsets;
  Array<std::uint64_t> facet_indices;
  Array<plane> planes;

  /// Each facet's fan from its first vertex, so those of facet f start at facet_offsets[f] - 2 f.
  Array<std::array<std::uint64_t, 3>> triangles;

  /// neighbours[t][k] is the triangle across the edge that lies opposite triangles[t][k].
  Array<std::array<std::uint64_t, 3>> neighbours;

  friend bool operator==(const basic_polytope&, const basic_polytope&) = default;
};

template <class T>
using host_array = std::vector<T>;

using host_polytope = basic_polytope<host_array>;
using device_polytope = basic_polytope<device_buffer>;

inline host_polytope to_host(const device_polytope& p) {
  return {p.indices.to_host(), p.facet_offsets.to_host(), p.facet_indices.to_host(),
          p.planes.to_host(),  p.triangles.to_host(),     p.neighbours.to_host()};
}

}  // namespace detail

/// A hull in host memory.
struct hull3 : detail::host_polytope {
  /// -1 for no points, 0 for one distinct point, 1 for a segment, 2 for a polygon, 3 for a solid.
  int dimension = -1;

  /// Within a few ulps of the exact values; infinite if too large for a double. The area is the
  /// triangles', so a polygon's counts once.
  double area = 0;
  double volume = 0;

  [[nodiscard]] std::span<const std::uint64_t> facet(std::size_t f) const {
    return std::span{facet_indices}.subspan(facet_offsets[f],
                                            facet_offsets[f + 1] - facet_offsets[f]);
  }

  friend bool operator==(const hull3&, const hull3&) = default;
};

/// A hull whose arrays lie in device memory. See hull3.
struct device_hull3 : detail::device_polytope {
  int dimension = -1;
  double area = 0;
  double volume = 0;

  [[nodiscard]] hull3 to_host() const { return {detail::to_host(*this), dimension, area, volume}; }
};

/// One group's share of the arrays in a hull3_groups, and its measures.
struct hull3_part {
  struct range {
    std::uint64_t begin;
    std::uint64_t end;

    friend bool operator==(const range&, const range&) = default;
  };

  range indices;
  range facets;
  range triangles;
  int dimension;
  double area;
  double volume;

  friend bool operator==(const hull3_part&, const hull3_part&) = default;
};

/// Many hulls in host memory, one after the other in the same arrays. Indices count from the start
/// of all the points, and facets and triangles from the start of all the hulls.
struct hull3_groups : detail::host_polytope {
  std::vector<hull3_part> parts;

  /// Each group's label, ascending; empty if the groups were given by offsets.
  std::vector<std::int64_t> labels;

  [[nodiscard]] std::size_t size() const { return parts.size(); }

  [[nodiscard]] int dimension(std::size_t group) const { return parts[group].dimension; }

  /// A copy of one hull. Its indices still count from the start of all the points. Throws
  /// invalid_input if there is no such group.
  [[nodiscard]] hull3 hull(std::size_t group) const;

  friend bool operator==(const hull3_groups&, const hull3_groups&) = default;
};

/// The same in device memory.
struct device_hull3_groups : detail::device_polytope {
  device_buffer<hull3_part> parts;
  device_buffer<std::int64_t> labels;

  [[nodiscard]] std::size_t size() const { return parts.size(); }

  [[nodiscard]] hull3_groups to_host() const {
    return {detail::to_host(*this), parts.to_host(), labels.to_host()};
  }
};

}  // namespace taut
