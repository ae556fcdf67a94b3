// A group that spans too few dimensions gets extra vertices, off its line or plane. Every simplex
// then has them all, and what is left without them is the triangulation within that line or plane.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/mesh/detail/mesh_indices.hpp>

namespace taut::detail {

/// Their numbers follow the points'. Each group has D + 1. The last is taken, in place of the one
/// before it, to say that what is left of each simplex is to be reversed.
template <int D>
struct extra_vertices {
  mesh_index first;

  [[nodiscard]] TAUT_INLINE mesh_index of(std::size_t group, int k) const {
    return static_cast<mesh_index>(first + ((D + 1) * group) + k);
  }
  [[nodiscard]] TAUT_INLINE std::uint32_t group_of(mesh_index v) const {
    return (v - first) / (D + 1);
  }
  [[nodiscard]] TAUT_INLINE bool reverses(mesh_index v) const {
    return v >= first && (v - first) % (D + 1) == D;
  }
};

}  // namespace taut::detail
