// The order in which vertices go in: random samples that double, each spread evenly along the
// curve.
//
// The vertices are the leaves of a binary tree. Each node stands for the vertex of one of its
// children, chosen at random. The nodes at height h are a sample of one vertex in 2^h, and each
// node above them has one child that is new in that sample.
#pragma once

#include <cstdint>

#include <taut/core/detail/hash.hpp>
#include <taut/geometry/mesh/detail/mesh_indices.hpp>

namespace taut::detail {

struct sample_tree {
  std::uint32_t vertices;

  /// The root's height. It stands for vertex 0.
  [[nodiscard]] TAUT_INLINE int height() const { return bit_width(detail::max(vertices, 1U) - 1); }

  [[nodiscard]] TAUT_INLINE std::uint32_t nodes_at(int h) const {
    return ((vertices - 1) >> h) + 1;
  }

  [[nodiscard]] TAUT_INLINE mesh_index vertex(int h, std::uint32_t node) const {
    TAUT_NO_UNROLL
    for (; h > 0; --h) {
      node = chosen_child(h, node);
    }
    return node;
  }

  /// The vertex that a node at height h + 1 adds to the sample at height h, or `nowhere`.
  [[nodiscard]] TAUT_INLINE mesh_index newcomer(int h, std::uint32_t node) const {
    const std::uint32_t other = chosen_child(h + 1, node) ^ 1U;
    return other < nodes_at(h) ? vertex(h, other) : nowhere;
  }

 private:
  [[nodiscard]] TAUT_INLINE std::uint32_t chosen_child(int h, std::uint32_t node) const {
    const auto coin = static_cast<std::uint32_t>(
        hash((std::uint64_t{node} << 5) | static_cast<std::uint64_t>(h)) >> 63);
    return node == 0 ? 0 : detail::min((2 * node) + coin, nodes_at(h - 1) - 1);
  }
};

}  // namespace taut::detail
