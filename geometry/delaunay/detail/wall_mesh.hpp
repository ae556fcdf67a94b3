// A finished triangulation that segments become edges of. Such an edge is a wall.
//
// A segment goes in by flips: each edge that it crosses is turned towards its start. The vertices
// that it passes form a chain on either side, whose ears are cut as in Graham's scan and then made
// Delaunay. What is left of a chain hangs from the start by triangles that are inside out, so the
// mesh itself is the stack, and a thread needs no memory of its own.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/inserter.hpp>

namespace taut::detail {

/// What is left of a segment. It shrinks from either end, until both are one vertex.
struct open_segment {
  mesh_index from;
  mesh_index to;
  /// The first edge that it crosses, with `from` behind it; `nowhere` once a wall has blocked it.
  half_facet way = 0;

  [[nodiscard]] TAUT_INLINE bool is_in() const { return from == to; }
};

struct wall_mesh {
  /// A triangle's fourth twin has these two bits for each of its edges.
  static constexpr std::uint32_t wall = 1;
  static constexpr std::uint32_t odd = 2;  ///< Of the number of segments along it.

  locked_mesh<2> mesh;
  vertex_tests<2> tests;
  vertex_starts starts;

  /// The corner opposite an edge, or the one so many after that.
  [[nodiscard]] TAUT_INLINE mesh_index apex(half_facet e, std::uint32_t steps = 0) const {
    return mesh.corners(e / 4).at[turned(e, steps) % 4];
  }

  [[nodiscard]] TAUT_INLINE std::uint32_t marks(half_facet e) const {
    return (mesh.twins(e / 4).at[3] >> (2 * (e % 4))) % 4;
  }

  [[nodiscard]] TAUT_ALWAYS_INLINE sign orientation(mesh_index a, mesh_index b,
                                                    mesh_index c) const {
    return tests.orientation({{tests.point(a), tests.point(b), tests.point(c), {}}});
  }

  /// Looks at the segment's next piece. If that is an edge, it returns it and the vertex that it
  /// `reaches`. If not, it sets the `way`. It may swap the ends, to search round the one that has
  /// fewer edges.
  TAUT_INLINE half_facet next_edge(open_segment& own, mesh_index& reaches) const {
    const half_facet first = edge_facing(own.from);
    const half_facet last = edge_facing(own.to);
    half_facet e = first;
    for (half_facet other = last;;) {
      if (apex(e, 1) == own.to || apex(other, 1) == own.from) {
        reaches = own.to;
        return turned(apex(e, 1) == own.to ? e : other, 2);
      }
      e = next_round(e);
      if (e == first) {
        return search_round(e, own, reaches);
      }
      other = next_round(other);
      if (other == last) {
        own = {own.to, own.from};
        return search_round(other, own, reaches);
      }
    }
  }

  /// Makes walls of the edges that the segment runs along, until it is in or crosses an edge.
  /// Others may do the same meanwhile.
  TAUT_INLINE void follow_edges(open_segment& own) const {
    while (!own.is_in()) {
      mesh_index reached = nowhere;
      const half_facet e = next_edge(own, reached);
      if (e == nowhere) {
        return;
      }
      add_wall(e);
      own.from = reached;
    }
  }

  /// Calls cross(e) for each edge in the segment's way, before it looks beyond it. Returns the
  /// first vertex on the segment, or `nowhere` as soon as that returns false.
  template <class Cross>
  TAUT_INLINE mesh_index walk(const open_segment& own, Cross cross) const {  // NOLINT(*-nodiscard)
    for (half_facet e = own.way; cross(e);) {
      const half_facet beyond = mesh.twin(e);
      const sign side = side_of(own, apex(beyond));
      if (side == sign::zero) {
        return apex(beyond);
      }
      e = turned(beyond, side == sign::positive ? 1 : 2);
    }
    return nowhere;
  }

  /// The same for a whole segment, which changes nothing. reach(from, to) gets each piece between
  /// two vertices on it, after its edges. Pieces come from either end.
  template <class Cross, class Reach>
  TAUT_INLINE void trace(open_segment own, Cross cross, Reach reach) const {
    for (mesh_index reached = 0; !own.is_in(); own.from = reached) {
      if (next_edge(own, reached) == nowhere) {
        reached = walk(own, cross);
      }
      if (reached == nowhere) {
        return;
      }
      reach(own.from, reached);
    }
  }

  /// Makes a wall up to the first vertex on the segment. Requires no wall in its way. It touches
  /// only the triangles that it crosses, and their neighbours.
  TAUT_INLINE void dig(open_segment& own) const {
    std::uint32_t depths[2] = {1, 1};  // The vertices on the right stack, and on the left one.
    for (half_facet e = own.way;;) {
      const mesh_index q = apex(mesh.twin(e));
      const sign side = side_of(own, q);
      const half_facet right = e / 4 * 4;
      const half_facet left = flip(e);
      if (side == sign::zero) {
        add_wall(right + 1);
      }
      TAUT_NO_UNROLL
      for (int chain = side == sign::positive ? 1 : 0; chain < (side == sign::negative ? 1 : 2);
           ++chain) {
        depths[chain] = 1 + cut_ears(chain == 1 ? left + 1 : right + 2, depths[chain], chain == 1);
      }
      if (side == sign::zero) {
        own.from = q;
        return;
      }
      e = side == sign::positive ? right : left;
    }
  }

  /// Lawson's flips, from an edge whose apex is new, round that apex.
  TAUT_INLINE void restore_delaunay(half_facet e) const {
    for (std::uint32_t open = 1;;) {
      if (should_flip(e)) {
        static_cast<void>(flip(e));
        e = e / 4 * 4;
        ++open;
      } else if (--open == 0) {
        return;
      } else {
        e = next_round(e);
      }
    }
  }

 private:
  [[nodiscard]] TAUT_INLINE sign side_of(const open_segment& own, mesh_index v) const {
    return v == own.to ? sign::zero : orientation(own.from, own.to, v);
  }

  /// An edge opposite the vertex.
  [[nodiscard]] TAUT_INLINE half_facet edge_facing(mesh_index v) const {
    half_facet e = 4 * starts[v];
    while (apex(e) != v) {
      ++e;
    }
    return e;
  }

  /// The next one, counter-clockwise round that vertex.
  [[nodiscard]] TAUT_INLINE half_facet next_round(half_facet e) const {
    return turned(mesh.twin(turned(e, 1)), 1);
  }

  TAUT_INLINE half_facet search_round(half_facet e, open_segment& own, mesh_index& reaches) const {
    for (;; e = next_round(e)) {
      if (apex(e, 1) == nowhere || apex(e, 2) == nowhere) {
        continue;
      }
      const sign right = side_of(own, apex(e, 1));
      if (right == sign::positive) {
        continue;
      }
      const sign left = side_of(own, apex(e, 2));
      if (left == sign::negative || left == right) {
        continue;
      }
      if (left != sign::zero && right != sign::zero) {
        own.way = e;
        return nowhere;
      }
      reaches = apex(e, right == sign::zero ? 1 : 2);
      return turned(e, right == sign::zero ? 2 : 1);
    }
  }

  TAUT_INLINE void add_wall(half_facet e) const {
    for (int side = 0; side < 2; ++side, e = mesh.twin(e)) {
      std::uint32_t& word = mesh.twins(e / 4).at[3];
      const std::uint32_t shift = 2 * (e % 4);
      for (std::uint32_t seen = 0, was = 1; was != seen;) {
        was = atomic_load(word);
        seen = compare_exchange(word, was, (was | (wall << shift)) ^ (odd << shift));
      }
    }
  }

  /// Triangles p x y and z y x, with e opposite p, become p x z and p z y. The first keeps e's
  /// slot. Returns the second's edge opposite p.
  [[nodiscard]] TAUT_INLINE half_facet flip(half_facet e) const {
    const half_facet f = mesh.twin(e);
    const std::uint32_t t = e / 4;
    const std::uint32_t u = f / 4;
    const mesh_index corners[] = {apex(e), apex(e, 1), apex(f), apex(e, 2)};
    const half_facet from[] = {turned(f, 1), turned(e, 2), turned(f, 2), turned(e, 1)};
    const half_facet to[] = {4 * t, (4 * t) + 2, 4 * u, (4 * u) + 1};
    half_facet outer[4];
    std::uint32_t kept[2] = {};
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < 4; ++k) {
      outer[k] = mesh.twin(from[k]);
      kept[k / 2] |= marks(from[k]) << (2 * (to[k] % 4));
    }
    mesh.corners(t) = {{corners[0], corners[1], corners[2], unlocked}};
    mesh.corners(u) = {{corners[0], corners[2], corners[3], unlocked}};
    mesh.twins(t) = {{outer[0], (4 * u) + 2, outer[1], kept[0]}};
    mesh.twins(u) = {{outer[2], outer[3], (4 * t) + 1, kept[1]}};
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < 4; ++k) {
      mesh.twin(outer[k]) = to[k];
      starts.set(corners[k], k == 3 ? u : t);
    }
    return 4 * u;
  }

  /// A chain has gained the vertex opposite e, which joins the start to the top of the stack.
  /// Returns how many vertices stay on the stack.
  [[nodiscard]] TAUT_INLINE std::uint32_t cut_ears(half_facet e, std::uint32_t depth,
                                                   bool is_left) const {
    for (; depth > 0; --depth) {
      const mesh_index top = apex(e, is_left ? 1 : 2);
      const mesh_index below = depth > 1 ? apex(mesh.twin(e)) : apex(e, is_left ? 2 : 1);
      if (orientation(apex(e), top, below) != (is_left ? sign::positive : sign::negative)) {
        break;
      }
      half_facet ear = e;
      if (depth > 1) {
        const half_facet first = e / 4 * 4;
        const half_facet second = flip(e);
        ear = is_left ? first : second;
        e = is_left ? second : first;
      }
      restore_delaunay(ear);
    }
    return depth;
  }

  /// Where a chain goes out along an edge and comes back, a triangle of the stack may lie beyond.
  [[nodiscard]] TAUT_INLINE bool should_flip(half_facet e) const {
    const half_facet f = mesh.twin(e);
    const mesh_index z = apex(f);
    return marks(e) == 0 && z != nowhere &&
           tests.conflicts(mesh.corners(e / 4), z, tests.plain(z)) &&
           vertex_tests<2>::orientation_with(tests, mesh.corners(f / 4), static_cast<int>(f % 4),
                                             z) == sign::positive;
  }
};

}  // namespace taut::detail
