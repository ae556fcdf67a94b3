// A hinge is what simplices turn round: a vertex in 2D, and an edge in 3D. Its dual is a convex
// polygon, a cell in 2D and a face in 3D, with a corner for each of those simplices.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/simplex_rows.hpp>
#include <taut/geometry/mesh/detail/dual_planes.hpp>

namespace taut::detail {

/// The site that a polygon belongs to, and in 3D the plane that it lies in.
struct polygon_name {
  std::int32_t site;
  plane_name face;

  /// The polygon's own plane, if it has one, and two more.
  template <int D>
  [[nodiscard]] TAUT_INLINE plane_set<D> with(plane_name before, plane_name after) const {
    if constexpr (D == 2) {
      return {{before, after}};
    } else {
      return {{face, before, after}};
    }
  }
};

/// A simplex at a hinge, with its other two corners in counter-clockwise order.
struct hinge_step {
  std::int32_t t;
  std::int32_t before;
  std::int32_t after;
};

/// A hinge is numbered by a simplex that has it, and its place there.
template <int D>
struct hinge_list {
  simplex_rows rows;

  /// A simplex has this many corners beside a hinge's.
  [[nodiscard]] TAUT_INLINE int spare() const { return rows.width - (D - 1); }

  [[nodiscard]] TAUT_INLINE std::uint32_t places() const {
    return D == 2 ? rows.width : rows.width * (rows.width - 1) / 2;
  }

  [[nodiscard]] TAUT_INLINE polygon_name name(std::uint64_t hinge) const {
    return {corner(hinge, 0), D == 2 ? 0 : corner(hinge, 1)};
  }

  /// Whether this is the number that the hinge goes by: that in its lowest simplex, or on the hull
  /// in its first.
  TAUT_INLINE bool operator()(std::uint64_t hinge) const {
    if (spare() < 2) {
      return spare() == 0 || static_cast<std::uint32_t>(beyond(hinge)) > simplex_of(hinge);
    }
    const hinge_step first = start(hinge);
    const std::int32_t last = rows.neighbour(first.t, rows.place_of(first.t, first.after));
    if (last < first.t) {
      return last < 0;
    }
    hinge_step at = next(first);
    while (at.t > first.t) {
      at = next(at);
    }
    return at.t == first.t;
  }

  /// use(step), counter-clockwise from the hinge's own simplex. Returns whether they close a ring.
  /// Requires two spare corners.
  template <class Use>
  TAUT_INLINE bool for_each_step(std::uint64_t hinge, Use use) const {  // NOLINT(*-nodiscard)
    const hinge_step first = start(hinge);
    hinge_step at = first;
    do {  // NOLINT(*-avoid-do-while)
      use(at);
      at = next(at);
    } while (at.t >= 0 && at.t != first.t);
    return at.t >= 0;
  }

  /// use(site, a simplex or -1), for each site whose plane may bound the polygon.
  template <class Use>
  TAUT_INLINE void for_each_neighbour(std::uint64_t hinge, Use use) const {
    if (spare() == 2) {
      hinge_step last{};
      if (!for_each_step(hinge, [&](hinge_step at) { use((last = at).before, at.t); })) {
        use(last.after, last.t);
      }
    } else if (spare() == 1) {
      use(corner(hinge, D - 1), -1);
      if (const std::int32_t other = beyond(hinge); other >= 0) {
        use(rows.corner(other, rows.place_facing(other, simplex_of(hinge))), -1);
      }
    }
  }

 private:
  [[nodiscard]] TAUT_INLINE std::uint64_t simplex_of(std::uint64_t hinge) const {
    return rows.width == D + 1 ? hinge / (D == 2 ? 3 : 6) : hinge / places();
  }

  /// The hinge's corners come first, and a simplex of the full dimension stays positive. A
  /// tetrahedron's edge ascends, so that all round it turn the same way.
  [[nodiscard]] TAUT_INLINE int place_of(std::uint64_t hinge, int k) const {
    const auto own = static_cast<int>(hinge - (simplex_of(hinge) * places()));
    if (D == 2 || rows.width < 4) {
      return own + k - (own + k < rows.width ? 0 : rows.width);
    }
    constexpr std::uint64_t even_orders = 0x4e'2d'c9'9c'78'e4;  // Two bits for each corner.
    const auto listed = [own](int j) {
      return static_cast<int>(even_orders >> ((8 * own) + (2 * j))) & 3;
    };
    const bool descends = rows.corner(hinge / 6, listed(0)) > rows.corner(hinge / 6, listed(1));
    return listed(descends ? k ^ 1 : k);
  }

  [[nodiscard]] TAUT_INLINE std::int32_t corner(std::uint64_t hinge, int k) const {
    return rows.corner(simplex_of(hinge), place_of(hinge, k));
  }

  /// With one spare corner, the other simplex that has the hinge.
  [[nodiscard]] TAUT_INLINE std::int32_t beyond(std::uint64_t hinge) const {
    return rows.neighbour(simplex_of(hinge), place_of(hinge, D - 1));
  }

  [[nodiscard]] TAUT_INLINE hinge_step start(std::uint64_t hinge) const {
    return {static_cast<std::int32_t>(simplex_of(hinge)), corner(hinge, D - 1), corner(hinge, D)};
  }

  [[nodiscard]] TAUT_INLINE hinge_step next(hinge_step at) const {
    const std::int32_t t = rows.neighbour(at.t, rows.place_of(at.t, at.before));
    return {t, at.after, t < 0 ? -1 : rows.corner(t, rows.place_facing(t, at.t))};
  }
};

}  // namespace taut::detail
