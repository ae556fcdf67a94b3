// Triangles or tetrahedra with their neighbours, as points join them. A point claims the simplices
// that it conflicts with, and if it holds them all, replaces them by a cone of new ones.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>

namespace taut::detail {

/// A place in an array of points.
using mesh_index = std::uint32_t;

constexpr std::uint32_t nowhere = ~std::uint32_t{0};

/// Facet k of simplex t has the number 4 t + k. Its twin is the same facet of the neighbour.
using half_facet = std::uint32_t;

constexpr std::size_t most_simplices = (std::size_t{1} << 30) - 1;

/// A point's bid to be the next vertex in a simplex: the highest wins, and then the first point.
using bid = std::uint64_t;

TAUT_INLINE bid make_bid(std::uint32_t height, mesh_index point) {
  return (bid{height} << 32) | ~point;
}

TAUT_INLINE mesh_index bidder(bid winning) {
  return ~static_cast<mesh_index>(winning);
}

/// A mark on the simplices that a point conflicts with: a rank, the simplex that it started from,
/// and the facet by which it came in (3 for that first one). The highest stays.
using claim = std::uint64_t;

TAUT_INLINE claim make_claim(std::uint32_t rank, std::uint32_t root) {
  return (claim{rank} << 32) | (std::uint64_t{4} * root) | 3;
}

/// `Simplex` has arrays `corner`, of positions, and `twin`, of half_facets.
template <class Simplex>
struct simplex_mesh {
  using simplex = Simplex;

  Simplex* simplices;
  std::uint32_t* successor;  ///< The cone that replaced each simplex; 0 while it lives.
  bid* bids;                 ///< 0 where no point waits.
  claim* claims;

  [[nodiscard]] TAUT_INLINE half_facet& twin(half_facet f) const {
    return simplices[f / 4].twin[f % 4];
  }
  [[nodiscard]] TAUT_INLINE bool lives(std::size_t t) const { return successor[t] == 0; }

  TAUT_INLINE void put(std::uint32_t t, const Simplex& fresh) const {
    simplices[t] = fresh;
    successor[t] = 0;
    bids[t] = 0;
    claims[t] = 0;
  }
};

/// Edge k of a triangle goes from its corner k to the next.
using half_edge = half_facet;

TAUT_INLINE half_edge next_edge(half_edge e) {
  return e % 4 == 2 ? e - 2 : e + 1;
}

/// The walks over a closed surface.
template <class Triangle>
struct triangle_mesh : simplex_mesh<Triangle> {
  using simplex_mesh<Triangle>::claims;
  using simplex_mesh<Triangle>::twin;

  [[nodiscard]] TAUT_INLINE mesh_index tail(half_edge e) const {
    return this->simplices[e / 4].corner[e % 4];
  }
  [[nodiscard]] TAUT_INLINE mesh_index head(half_edge e) const { return tail(next_edge(e)); }

  /// Goes round the tree of triangles that `mine` has claimed from its root, with no stack, and so
  /// meets the edges that leave it in order. It calls stop(e, claim) at each edge e that is not yet
  /// in the tree, with the claim across it. That may claim the triangle there, and returns false to
  /// give up. So does the tour, if a triangle of its own has been taken.
  template <class Stop>
  TAUT_INLINE bool tour(claim mine, Stop stop) const {  // NOLINT(modernize-use-nodiscard)
    const half_edge start = static_cast<half_edge>(mine) - 3;
    half_edge e = start;
    do {  // NOLINT(*-avoid-do-while)
      const claim here = atomic_load(claims[e / 4]);
      const half_edge over = twin(e);
      claim there = atomic_load(claims[over / 4]);
      const claim child = mine - 3 + (over % 4);
      const bool to_parent = here % 4 == e % 4;
      if ((here | 3) != mine || (!to_parent && there != child && !stop(e, there))) {
        return false;
      }
      e = next_edge(to_parent || there == child ? over : e);
    } while (e != start);
    return true;
  }

  /// Once all have claimed: the edges round what `mine` has claimed, or 0 if it has lost or borders
  /// on a higher claim.
  [[nodiscard]] TAUT_INLINE std::uint32_t horizon(claim mine) const {
    std::uint32_t edges = 0;
    const bool holds = tour(mine, [&](half_edge /*e*/, claim there) {
      edges += (there | 3) != mine ? 1 : 0;
      return (there | 3) <= mine;
    });
    return holds ? edges : 0;
  }
};

}  // namespace taut::detail
