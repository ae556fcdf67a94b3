// What a 3D convex hull consists of.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/core/memory_space.hpp>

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
template <memory_space Space>
struct basic_polytope {
  /// The strictly extreme points, ascending. Of equal points, the one with the lowest index stands
  /// for all.
  array_in<Space, std::uint64_t> indices;

  /// Facet f is the polygon facet_indices[facet_offsets[f]] up to [facet_offsets[f + 1]], which
  /// goes counter-clockwise as seen from outside and starts at its lowest index. No two facets lie
  /// in one plane. They are in the order of their first two indices.
  ///
  /// A flat hull has one facet, which goes from its lowest index to that vertex's lower neighbour.
  array_in<Space, std::uint64_t> facet_offsets;
  array_in<Space, std::uint64_t> facet_indices;
  array_in<Space, plane> planes;

  /// Each facet's fan from its first vertex, so those of facet f start at facet_offsets[f] - 2 f.
  array_in<Space, std::array<std::uint64_t, 3>> triangles;

  /// neighbours[t][k] is the triangle across the edge that lies opposite triangles[t][k].
  array_in<Space, std::array<std::uint64_t, 3>> neighbours;

  friend bool operator==(const basic_polytope&, const basic_polytope&) = default;
};

inline basic_polytope<memory_space::host> arrays_to_host(
    const basic_polytope<memory_space::device>& p) {
  return {p.indices.to_host(), p.facet_offsets.to_host(), p.facet_indices.to_host(),
          p.planes.to_host(),  p.triangles.to_host(),     p.neighbours.to_host()};
}

}  // namespace detail

/// What convex_hull_async leaves on the device. The counts include all that found no room.
struct hull3_status {
  std::uint64_t vertices;
  std::uint64_t triangles;
  std::uint64_t fault;  ///< 0; or 1 plus the index of the first NaN or infinity, and no hull.

  friend bool operator==(const hull3_status&, const hull3_status&) = default;
};

template <memory_space Space>
struct basic_hull3 : detail::basic_polytope<Space> {
  /// -1 for no points, 0 for one distinct point, 1 for a segment, 2 for a polygon, 3 for a solid.
  int dimension = -1;

  /// Within a few ulps of the exact values; infinite if too large for a double. The area is the
  /// triangles', so a polygon's counts once.
  double area = 0;
  double volume = 0;

  [[nodiscard]] std::span<const std::uint64_t> facet(std::size_t f) const
    requires(Space == memory_space::host)
  {
    const std::uint64_t first = this->facet_offsets[f];
    return std::span{this->facet_indices}.subspan(first, this->facet_offsets[f + 1] - first);
  }

  [[nodiscard]] basic_hull3<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {detail::arrays_to_host(*this), dimension, area, volume};
  }

  friend bool operator==(const basic_hull3&, const basic_hull3&) = default;
};

using hull3 = basic_hull3<memory_space::host>;
using device_hull3 = basic_hull3<memory_space::device>;

/// How a hull's vertices, edges and facets hang together. A vertex goes by its place in the hull's
/// `indices`, so these index an array of just the vertices.
struct polytope_structure {
  /// The hull's facet_indices and triangles.
  std::vector<std::uint64_t> facet_vertices;
  std::vector<std::array<std::uint64_t, 3>> triangles;

  /// The facet across the side from each entry of facet_vertices to the next in its facet.
  std::vector<std::uint64_t> facet_neighbours;

  /// The facets' sides, each once and from its lower vertex, ascending; and the facets to the left
  /// and the right of each, as seen from outside. Where there is none, it is no_neighbour.
  std::vector<std::array<std::uint64_t, 2>> edges;
  std::vector<std::array<std::uint64_t, 2>> edge_facets;

  friend bool operator==(const polytope_structure&, const polytope_structure&) = default;
};

[[nodiscard]] polytope_structure structure_of(const hull3& hull);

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

namespace detail {
hull3 cut_hull(const basic_polytope<memory_space::host>& all, std::span<const hull3_part> parts,
               std::size_t group);
}

/// Many hulls, one after the other in the same arrays. Indices count from the start
/// of all the points, and facets and triangles from the start of all the hulls.
template <memory_space Space>
struct basic_hull3_groups : detail::basic_polytope<Space> {
  array_in<Space, hull3_part> parts;

  /// Each group's label, ascending; empty if the groups were given by offsets.
  array_in<Space, std::int64_t> labels;

  [[nodiscard]] std::size_t size() const { return parts.size(); }

  [[nodiscard]] int dimension(std::size_t group) const
    requires(Space == memory_space::host)
  {
    return parts[group].dimension;
  }

  /// A copy of one hull. Its indices still count from the start of all the points. Throws
  /// invalid_input if there is no such group.
  [[nodiscard]] hull3 hull(std::size_t group) const
    requires(Space == memory_space::host)
  {
    return detail::cut_hull(*this, parts, group);
  }

  [[nodiscard]] basic_hull3_groups<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {detail::arrays_to_host(*this), parts.to_host(), labels.to_host()};
  }

  friend bool operator==(const basic_hull3_groups&, const basic_hull3_groups&) = default;
};

using hull3_groups = basic_hull3_groups<memory_space::host>;
using device_hull3_groups = basic_hull3_groups<memory_space::device>;

}  // namespace taut
