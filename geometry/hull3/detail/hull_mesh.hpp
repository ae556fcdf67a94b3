// The triangles of hulls under construction, and the steps by which a point joins one.
//
// A point sees a triangle only if it lies strictly above it. So no triangle ever has collinear
// corners, and a point on the boundary is dropped; but a vertex may end up within a facet or an
// edge. A flat hull is kept as two pyramids, whose apexes are poles at infinity along an axis.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/geometry/mesh/detail/mesh_point.hpp>

namespace taut::detail {

constexpr std::uint32_t nowhere = ~std::uint32_t{0};

/// The positions from here on are the poles: +x, -x, +y, -y, +z, -z.
constexpr position first_pole = nowhere - 15;

/// Edge k of triangle t goes from its corner k to the next, and has the number 4 t + k.
using half_edge = std::uint32_t;
constexpr std::size_t most_triangles = (std::size_t{1} << 30) - 1;

TAUT_INLINE half_edge next_edge(half_edge e) {
  return e % 4 == 2 ? e - 2 : e + 1;
}

struct alignas(32) mesh_triangle {
  position corner[3];  ///< Counter-clockwise from outside.
  half_edge twin[3];

  /// The triangles that one point adds are its cone. They lie in a row, in order round it, with
  /// the point as corner 2. The first one holds their number.
  std::uint32_t cone_size;

  /// The height_of its rough area, or 0 where nobody asks.
  std::uint32_t rough_area = 0;
};

/// A point's bid to be the next vertex over the triangle that it waits above. Equal points always
/// wait above the same triangle and bid the same height, so the first of them wins.
using bid = std::uint64_t;

/// A height is about a logarithm, whose leading bits count its octaves.
constexpr int octave_bits = 12;

TAUT_INLINE bid make_bid(std::uint32_t height, position point) {
  return (bid{height} << 32) | ~point;
}

TAUT_INLINE position bidder(bid winning) {
  return ~static_cast<position>(winning);
}

/// A mark on the triangles that a point sees: a rank, the triangle that it waits above, and the
/// edge by which its tour came in (3 for that first one). The highest stays.
using claim = std::uint64_t;

TAUT_INLINE claim make_claim(std::uint32_t rank, std::uint32_t root) {
  return (claim{rank} << 32) | (std::uint64_t{4} * root) | 3;
}

/// A triangle of a cone, and where a point is beside it.
struct cone_position {
  std::uint32_t triangle;
  elevation seen;
};

struct mesh {
  point_format format;
  const mesh_point* coordinates;
  mesh_triangle* triangles;
  std::uint32_t* successor;  ///< The cone that replaced each triangle; 0 while it lives.
  bid* bids;                 ///< 0 where no point waits.
  claim* claims;

  /// Cones up to this size are searched one triangle after the other.
  static constexpr std::uint32_t short_cone = 12;

  [[nodiscard]] TAUT_INLINE half_edge& twin(half_edge e) const {
    return triangles[e / 4].twin[e % 4];
  }
  [[nodiscard]] TAUT_INLINE position tail(half_edge e) const {
    return triangles[e / 4].corner[e % 4];
  }
  [[nodiscard]] TAUT_INLINE position head(half_edge e) const { return tail(next_edge(e)); }
  [[nodiscard]] TAUT_INLINE bool lives(std::size_t t) const { return successor[t] == 0; }

  [[nodiscard]] TAUT_INLINE bool has_pole(std::size_t t) const {
    const mesh_triangle& m = triangles[t];
    return detail::max(m.corner[0], detail::max(m.corner[1], m.corner[2])) >= first_pole;
  }

  TAUT_INLINE void put(std::uint32_t t, const mesh_triangle& fresh) const {
    triangles[t] = fresh;
    successor[t] = 0;
    bids[t] = 0;
    claims[t] = 0;
  }

  /// Makes the bids above t tell distances rather than volumes, to compare with other triangles'.
  TAUT_INLINE void record_area(std::uint32_t t) const {
    if (!has_pole(t)) {
      const position* const corner = triangles[t].corner;
      const mesh_point a = coordinates[corner[0]];
      triangles[t].rough_area = rough_length(cross_product(
          format.offset(coordinates[corner[1]], a), format.offset(coordinates[corner[2]], a)));
    }
  }

  /// Where q is beside the plane of a, b and c, of which one may be a pole.
  [[nodiscard]] TAUT_INLINE elevation above(position a, position b, position c,
                                            mesh_point q) const {
    const position pole = detail::max(a, detail::max(b, c));
    if (pole < first_pole) [[likely]] {
      return format.orient(coordinates[a], coordinates[b], coordinates[c], q);
    }
    return beside_wall(a, b, c, q);
  }

  [[nodiscard]] TAUT_INLINE elevation above(std::uint32_t t, mesh_point q) const {
    const mesh_triangle& m = triangles[t];
    return above(m.corner[0], m.corner[1], m.corner[2], q);
  }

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

  /// Claims all that `point` sees, until it meets a higher claim.
  TAUT_INLINE void claim_cavity(claim mine, position point) const {
    const mesh_point p = coordinates[point];
    atomic_max(claims[static_cast<half_edge>(mine) / 4], mine);
    tour(mine, [&](half_edge e, claim& there) {
      const half_edge over = twin(e);
      if ((there | 3) < mine && above(over / 4, p).side == sign::positive) {
        there = mine - 3 + (over % 4);
        atomic_max(claims[over / 4], there);
      }
      return (there | 3) <= mine;
    });
  }

  /// Once all have claimed: the edges round what `mine` has claimed, or 0 if it has lost or borders
  /// on a higher claim. A point sees a new triangle only if it saw one at that triangle's base. So
  /// no winner sees another's cone, and they can all be built at once.
  [[nodiscard]] TAUT_INLINE std::uint32_t horizon(claim mine) const {
    std::uint32_t edges = 0;
    const bool holds = tour(mine, [&](half_edge /*e*/, claim there) {
      edges += (there | 3) != mine ? 1 : 0;
      return (there | 3) <= mine;
    });
    return holds ? edges : 0;
  }

  /// Replaces what a winner has claimed by the `size` triangles from `cone` on, and calls
  /// retire(t) for each old one.
  template <class Retire>
  TAUT_INLINE void build_cone(claim mine, position point, std::uint32_t cone, std::uint32_t size,
                              Retire retire) const {
    std::uint32_t built = 0;
    const auto mark = [&](std::uint32_t t) {
      if (lives(t)) {
        successor[t] = cone;
        retire(t);
      }
    };
    tour(mine, [&](half_edge e, claim there) {
      // A triangle with no stop has the tree on all three sides, and is marked from its children.
      for (std::uint32_t t = e / 4; lives(t);) {
        mark(t);
        t = claims[t] % 4 == 3 ? t : triangles[t].twin[claims[t] % 4] / 4;
      }
      if ((there | 3) != mine) {
        const std::uint32_t t = cone + built;
        const std::uint32_t after = ++built == size ? cone : t + 1;
        const std::uint32_t before = t == cone ? cone + size - 1 : t - 1;
        put(t, {{tail(e), head(e), point}, {twin(e), (4 * after) + 2, (4 * before) + 1}, size});
        twin(twin(e)) = 4 * t;
      }
      return true;
    });
  }

  /// A triangle of the cone that q sees; failing that, one whose plane it is in; failing that, any.
  /// O(log size) tests, and one more for each triangle in a plane with q.
  [[nodiscard]] TAUT_INLINE cone_position search(std::uint32_t cone, mesh_point q) const {
    const std::uint32_t size = triangles[cone].cone_size;
    const position apex = triangles[cone].corner[2];
    if (apex < first_pole && format.coincide(q, coordinates[apex])) {
      return {cone, {sign::zero, 0}};
    }
    if (size > short_cone) {
      return search_long(cone, size, q);
    }
    cone_position best{cone, {sign::negative, 0}};
    TAUT_NO_UNROLL
    for (std::uint32_t t = cone; t < cone + size && best.seen.side != sign::positive; ++t) {
      const elevation seen = above(t, q);
      best = seen.side != sign::negative ? cone_position{t, seen} : best;
    }
    return best;
  }

  /// Finds `point` a triangle of the cone to wait above, and bids there. Returns `nowhere` if it
  /// sees none: a point that saw what the cone replaced is then in the hull.
  [[nodiscard]] TAUT_INLINE std::uint32_t find_conflict(position point, std::uint32_t cone,
                                                        bool at_random) const {
    const mesh_point p = coordinates[point];
    const cone_position found = search(cone, p);
    if (found.seen.side != sign::positive) {
      return nowhere;
    }
    const std::uint32_t height =
        found.seen.height != 0 && !at_random
            ? (found.seen.height / 2) + (~triangles[found.triangle].rough_area / 2)
            : format.scrambled(p) >> (at_random ? 0 : octave_bits);
    contested_max(bids[found.triangle], make_bid(height, point));
    return found.triangle;
  }

 private:
  /// A triangle with a pole is a wall along that axis, so only the points' shadows matter.
  [[nodiscard]] TAUT_OUT_OF_LINE elevation beside_wall(position a, position b, position c,
                                                       mesh_point q) const {
    const position pole = detail::max(a, detail::max(b, c)) - first_pole;
    const position from = a >= first_pole ? b : (b >= first_pole ? c : a);  // NOLINT(*-nested-*)
    const position to = a >= first_pole ? c : (b >= first_pole ? a : b);    // NOLINT(*-nested-*)
    const bool up = pole % 2 == 0;
    const tetrahedron t = format.shadow(coordinates[up ? to : from], coordinates[up ? from : to], q,
                                        static_cast<int>(pole / 2));
    return format.orient(t.at[0], t.at[1], t.at[2], t.at[3]);
  }

  /// From the apex, the cone looks like a convex polygon, and this is the search for a point in
  /// one: find its sector in the fan from the first vertex, and test the edge that closes it. If q
  /// is in the plane of the first or last triangle, those at the ends of that plane's run decide.
  [[nodiscard]] TAUT_OUT_OF_LINE cone_position search_long(std::uint32_t cone, std::uint32_t size,
                                                           mesh_point q) const {
    cone_position best{cone, {sign::negative, 0}};
    TAUT_NO_UNROLL
    for (int end = 0; end < 2; ++end) {
      sign side = sign::zero;
      for (std::uint32_t k = 0; k < size && side == sign::zero; ++k) {
        const std::uint32_t t = end == 0 ? cone + k : cone + size - 1 - k;
        const elevation seen = above(t, q);
        side = seen.side;
        best = side != sign::negative ? cone_position{t, seen} : best;
      }
      if (side == sign::positive) {
        return best;
      }
    }
    if (best.seen.side == sign::zero) {
      return best;
    }
    const mesh_triangle& first = triangles[cone];
    std::uint32_t low = cone + 1;
    for (std::uint32_t high = cone + size - 1; high - low > 1;) {
      const std::uint32_t middle = (low + high) / 2;
      const position spoke = triangles[middle].corner[0];
      const bool before = above(first.corner[0], spoke, first.corner[2], q).side == sign::positive;
      (before ? high : low) = middle;
    }
    return {low, above(low, q)};
  }
};

}  // namespace taut::detail
