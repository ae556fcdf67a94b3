// A closed surface of triangles, as points join it. A point claims the triangles that it sees, and
// if it holds them all, replaces them by a cone of new ones.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/geometry/mesh/detail/mesh_indices.hpp>

namespace taut::detail {

/// A point's bid to be the next vertex above a triangle: the highest wins, and then the first
/// point.
using bid = std::uint64_t;

TAUT_INLINE bid make_bid(std::uint32_t height, mesh_index point) {
  return (bid{height} << 32) | ~point;
}

TAUT_INLINE mesh_index bidder(bid winning) {
  return ~static_cast<mesh_index>(winning);
}

/// A mark on the triangles that a point sees: a rank, the triangle that it started from,
/// and the edge by which it came in (3 for that first one). The highest stays.
using claim = std::uint64_t;

TAUT_INLINE claim make_claim(std::uint32_t rank, std::uint32_t root) {
  return (claim{rank} << 32) | (std::uint64_t{4} * root) | 3;
}

/// Edge k of a triangle goes from its corner k to the next.
using half_edge = half_facet;

TAUT_INLINE half_edge next_edge(half_edge e) {
  return e % 4 == 2 ? e - 2 : e + 1;
}

struct alignas(32) mesh_triangle {
  mesh_index corner[3];  ///< Counter-clockwise from outside.
  half_edge twin[3];

  /// The triangles that one point adds are its cone. They lie in a row, in order round it, with
  /// the point as corner 2. The first one holds their number.
  std::uint32_t cone_size;

  /// The height_of its rough area, or 0 where nobody asks.
  std::uint32_t rough_area = 0;
};

struct triangle_mesh {
  mesh_triangle* simplices;
  std::uint32_t* successor;  ///< The cone that replaced each triangle; 0 while it lives.
  bid* bids;                 ///< 0 where no point waits.
  claim* claims;

  [[nodiscard]] TAUT_INLINE half_edge& twin(half_edge e) const {
    return simplices[e / 4].twin[e % 4];
  }
  [[nodiscard]] TAUT_INLINE bool lives(std::size_t t) const { return successor[t] == 0; }

  TAUT_INLINE void put(std::uint32_t t, const mesh_triangle& fresh) const {
    simplices[t] = fresh;
    successor[t] = 0;
    bids[t] = 0;
    claims[t] = 0;
  }

  /// Takes in triangle t of another mesh, whose living triangles have these places here.
  TAUT_INLINE void adopt(const triangle_mesh& from, std::size_t t,
                         const std::uint32_t* places) const {
    mesh_triangle moved = from.simplices[t];
    for (half_edge& over : moved.twin) {
      over = (4 * places[over / 4]) + (over % 4);
    }
    put(places[t], moved);
    bids[places[t]] = from.bids[t];
  }

  [[nodiscard]] TAUT_INLINE mesh_index tail(half_edge e) const {
    return simplices[e / 4].corner[e % 4];
  }
  [[nodiscard]] TAUT_INLINE mesh_index head(half_edge e) const { return tail(next_edge(e)); }

  /// Goes round the tree of triangles that `mine` has claimed from its root, with no stack, and so
  /// meets the edges that leave it in order. It calls stop(e, claim) at each edge e that is not yet
  /// in the tree, with the claim across it. That may claim the triangle there, and returns false to
  /// give up. So does the tour, if a triangle of its own has been taken.
  ///
  /// Unless others `StillClaim`, a GPU may read the claims through its first cache.
  template <bool StillClaim, class Stop>
  TAUT_INLINE bool tour(claim mine, Stop stop) const {  // NOLINT(modernize-use-nodiscard)
    const auto claim_at = [&](half_edge e) {
      return StillClaim ? atomic_load(claims[e / 4]) : claims[e / 4];
    };
    const half_edge start = static_cast<half_edge>(mine) - 3;
    half_edge e = start;
    do {  // NOLINT(*-avoid-do-while)
      const claim here = claim_at(e);
      const half_edge over = twin(e);
      claim there = claim_at(over);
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
    const bool holds = tour<false>(mine, [&](half_edge /*e*/, claim there) {
      edges += (there | 3) != mine ? 1 : 0;
      return (there | 3) <= mine;
    });
    return holds ? edges : 0;
  }
};

}  // namespace taut::detail
