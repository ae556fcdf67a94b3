// The triangles of hulls under construction, and the steps by which a point joins one.
//
// A point sees a triangle only if it lies strictly above it. So no triangle ever has collinear
// corners, and a point on the boundary is dropped; but a vertex may end up within a facet or an
// edge. A flat hull is kept as two pyramids, whose apexes are poles at infinity along an axis.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull3/detail/triangle_mesh.hpp>
#include <taut/geometry/mesh/detail/mesh_point.hpp>

namespace taut::detail {

/// The positions from here on are the poles: +x, -x, +y, -y, +z, -z.
constexpr mesh_index first_pole = nowhere - 15;

/// The height in a bid is about a logarithm, whose leading bits count its octaves.
constexpr int octave_bits = 12;

/// A triangle of a cone, and where a point is beside it.
struct cone_position {
  std::uint32_t triangle;
  elevation seen;
};

/// A point bids its height over the triangle that it waits above. Equal points always wait above
/// the same triangle and bid the same height, so the first of them wins.
struct hull_mesh : triangle_mesh {
  point_format format;
  const mesh_point* coordinates;

  /// Cones up to this size are searched one triangle after the other.
  static constexpr std::uint32_t short_cone = 12;

  [[nodiscard]] TAUT_INLINE bool has_pole(std::size_t t) const {
    const mesh_triangle& m = simplices[t];
    return detail::max(m.corner[0], detail::max(m.corner[1], m.corner[2])) >= first_pole;
  }

  /// Makes the bids above a triangle tell distances rather than volumes, to compare with other
  /// triangles'.
  [[nodiscard]] TAUT_INLINE std::uint32_t rough_area(mesh_index a, mesh_index b,
                                                     mesh_index c) const {
    if (detail::max(a, detail::max(b, c)) >= first_pole) {
      return 0;
    }
    return rough_length(cross_product(format.offset(coordinates[b], coordinates[a]),
                                      format.offset(coordinates[c], coordinates[a])));
  }

  /// Where q is beside the plane of a, b and c, of which one may be a pole.
  [[nodiscard]] TAUT_INLINE elevation above(mesh_index a, mesh_index b, mesh_index c,
                                            mesh_point q) const {
    const mesh_index pole = detail::max(a, detail::max(b, c));
    if (pole < first_pole) [[likely]] {
      return format.orient(coordinates[a], coordinates[b], coordinates[c], q);
    }
    return beside_wall(a, b, c, q);
  }

  [[nodiscard]] TAUT_INLINE elevation above(std::uint32_t t, mesh_point q) const {
    const mesh_triangle& m = simplices[t];
    return above(m.corner[0], m.corner[1], m.corner[2], q);
  }

  /// Claims all that `point` sees, until it meets a higher claim.
  TAUT_INLINE void claim_cavity(claim mine, mesh_index point) const {
    const mesh_point p = coordinates[point];
    atomic_max(claims[static_cast<half_edge>(mine) / 4], mine);
    tour<true>(mine, [&](half_edge e, claim& there) {
      const half_edge over = twin(e);
      if ((there | 3) < mine && above(over / 4, p).side == sign::positive) {
        there = mine - 3 + (over % 4);
        atomic_max(claims[over / 4], there);
      }
      return (there | 3) <= mine;
    });
  }

  /// A point sees a new triangle only if it saw one at that triangle's base. So no winner sees
  /// another's cone, and they can all be built at once.
  ///
  /// Replaces what a winner has claimed by the `size` triangles from `cone` on, and calls
  /// retire(t) for each old one. The triangles round them are left as they are, for `link`.
  template <bool WithAreas, class Retire>
  TAUT_INLINE void build_cone(claim mine, mesh_index point, std::uint32_t cone, std::uint32_t size,
                              Retire retire) const {
    std::uint32_t built = 0;
    const auto mark = [&](std::uint32_t t) {
      if (lives(t)) {
        successor[t] = cone;
        retire(t);
      }
    };
    tour<false>(mine, [&](half_edge e, claim there) {
      // A triangle with no stop has the tree on all three sides, and is marked from its children.
      for (std::uint32_t t = e / 4; lives(t);) {
        mark(t);
        t = claims[t] % 4 == 3 ? t : simplices[t].twin[claims[t] % 4] / 4;
      }
      if ((there | 3) != mine) {
        const std::uint32_t t = cone + built;
        const std::uint32_t after = ++built == size ? cone : t + 1;
        const std::uint32_t before = t == cone ? cone + size - 1 : t - 1;
        put(t, {{tail(e), head(e), point},
                {twin(e), (4 * after) + 2, (4 * before) + 1},
                size,
                WithAreas ? rough_area(tail(e), head(e), point) : 0});
      }
      return true;
    });
  }

  /// Makes the neighbour at the base of a cone's triangle know it.
  TAUT_INLINE void link(std::uint32_t t) const { twin(twin(4 * t)) = 4 * t; }

  /// A triangle of the cone that q sees; failing that, one whose plane it is in; failing that, any.
  /// O(log size) tests, and one more for each triangle in a plane with q.
  [[nodiscard]] TAUT_INLINE cone_position search(std::uint32_t cone, mesh_point q) const {
    const std::uint32_t size = simplices[cone].cone_size;
    const mesh_index apex = simplices[cone].corner[2];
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
  [[nodiscard]] TAUT_INLINE std::uint32_t find_conflict(mesh_index point, std::uint32_t cone,
                                                        bool at_random) const {
    const mesh_point p = coordinates[point];
    const cone_position found = search(cone, p);
    if (found.seen.side != sign::positive) {
      return nowhere;
    }
    const std::uint32_t height =
        found.seen.height != 0 && !at_random
            ? (found.seen.height / 2) + (~simplices[found.triangle].rough_area / 2)
            : format.scrambled(p) >> (at_random ? 0 : octave_bits);
    contested_max(bids[found.triangle], make_bid(height, point));
    return found.triangle;
  }

 private:
  /// A triangle with a pole is a wall along that axis, so only the points' shadows matter.
  [[nodiscard]] TAUT_OUT_OF_LINE elevation beside_wall(mesh_index a, mesh_index b, mesh_index c,
                                                       mesh_point q) const {
    const mesh_index pole = detail::max(a, detail::max(b, c)) - first_pole;
    const mesh_index from = a >= first_pole ? b : (b >= first_pole ? c : a);  // NOLINT(*-nested-*)
    const mesh_index to = a >= first_pole ? c : (b >= first_pole ? a : b);    // NOLINT(*-nested-*)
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
    const mesh_triangle& first = simplices[cone];
    std::uint32_t low = cone + 1;
    for (std::uint32_t high = cone + size - 1; high - low > 1;) {
      const std::uint32_t middle = (low + high) / 2;
      const mesh_index spoke = simplices[middle].corner[0];
      const bool before = above(first.corner[0], spoke, first.corner[2], q).side == sign::positive;
      (before ? high : low) = middle;
    }
    return {low, above(low, q)};
  }
};

}  // namespace taut::detail
