// A triangulation in the plane from its vertices' stars.
//
// The open vertices and their neighbours are triangulated by insertion. An open vertex has all its
// neighbours there, and so the star that it has in the whole. A triangle that has only open corners
// comes from that mesh. Any other belongs to the lowest corner that has a star.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/delaunay/detail/inserter.hpp>
#include <taut/geometry/delaunay/detail/simplex_pool.hpp>
#include <taut/geometry/delaunay/detail/star_pass.hpp>

namespace taut::detail {

/// A bit for each spoke of a star.
struct alignas(4) spoke_marks {
  std::uint16_t owned;  ///< The triangle after it.
  std::uint16_t open;   ///< Its far end.
};

struct star_links {
  /// One vertex in so many joins the open ones anyway. Across the empty middle, the rim of a grid
  /// would have cavities of thousands of triangles.
  static constexpr std::uint32_t sparse = 1024;

  star_table stars;
  spoke_marks* marks;
  std::uint32_t* firsts;  ///< The triangles that earlier vertices own.
  locked_mesh<2> mesh{};
  vertex_starts starts{};

  /// Sets a vertex's marks, and its own count in `firsts`. Returns whether it is to be inserted, as
  /// are those that are open or next to one.
  TAUT_INLINE bool operator()(std::size_t i) const {
    const auto v = static_cast<mesh_index>(i);
    const std::uint32_t size = stars.sizes[v];
    std::uint32_t open = 0;
    std::uint32_t yielding = 0;
    TAUT_UNROLL_EVERYWHERE
    for (std::uint32_t k = 0; k < star_table::most_spokes; ++k) {
      const mesh_index other = k < size ? stars.spoke(v, k) : v;
      open |= (stars.sizes[other] == 0 ? 1U : 0U) << k;
      yielding |= (other > v ? 1U : 0U) << k;
    }
    yielding = size == 0 ? 0 : yielding | open;
    const std::uint32_t owned = yielding & ((yielding | ((yielding % 2) << size)) >> 1);
    marks[v] = {static_cast<std::uint16_t>(owned), static_cast<std::uint16_t>(open)};
    firsts[v] = count_bits(owned);
    return open != 0 || v % sparse == 0;
  }

  /// The owner is a triangle's first corner. This is the edge opposite it, in the triangle after
  /// spoke k.
  [[nodiscard]] TAUT_INLINE half_facet owned_edge(mesh_index owner, std::uint32_t k) const {
    return 4 * (static_cast<std::uint32_t>(first_slots<2>(1)) + firsts[owner] +
                count_bits(marks[owner].owned & low_bits(static_cast<int>(k))));
  }

  /// The same after the spoke to `next`.
  [[nodiscard]] TAUT_INLINE half_facet edge_after(mesh_index owner, mesh_index next) const {
    const std::uint32_t owned = marks[owner].owned;
    std::uint32_t found = 0;
    TAUT_UNROLL_EVERYWHERE
    for (std::uint32_t k = 1; k < star_table::most_spokes; ++k) {
      found = (owned >> k) % 2 != 0 && stars.spoke(owner, k) == next ? k : found;
    }
    return owned_edge(owner, found);
  }

  /// Writes a star's own triangles, and the twins across its spokes.
  TAUT_INLINE void link(mesh_index v) const {
    const std::uint32_t size = stars.sizes[v];
    const spoke_marks own = marks[v];
    half_facet last = 0;
    TAUT_NO_UNROLL
    for (std::uint32_t step = 0; size != 0 && step <= size; ++step) {
      const std::uint32_t k = step == size ? 0 : step;
      const std::uint32_t next = k + 1 == size ? 0 : k + 1;
      const mesh_index a = stars.spoke(v, k);
      const mesh_index b = stars.spoke(v, next);
      const bool is_a_open = (own.open >> k) % 2 != 0;
      half_facet e = owned_edge(v, k);
      if ((own.owned >> k) % 2 != 0) {
        mesh.corners(e / 4) = {{v, a, b, unlocked}};
        mesh.twins(e / 4).at[3] = 0;
      } else {
        const bool is_a_owner = !is_a_open && (a < b || (own.open >> next) % 2 != 0);
        e = edge_after(is_a_owner ? a : b, is_a_owner ? b : v) + (is_a_owner ? 2 : 1);
      }
      if (step != 0) {
        mesh.twin(turned(e, 2)) = turned(last, 1);
      }
      if (step != 0 && is_a_open) {
        mesh.twin(turned(last, 1)) = turned(e, 2);
        starts.set(a, e / 4);
      }
      last = e;
    }
    starts.slots[v] = last / 4;
  }
};

/// The mesh of the open vertices and their neighbours. A ghost corner counts as open.
struct open_mesh {
  star_links links;
  locked_mesh<2> mesh;
  const std::uint64_t* names;  ///< Of its vertices, in the whole.
  index_set kept{};            ///< Its triangles that have only open corners,
  std::uint32_t first = 0;     ///< and the slot of the first.

  [[nodiscard]] TAUT_INLINE mesh_index corner(half_facet e) const {
    const mesh_index v = mesh.corners(e / 4).at[e % 4];
    return v == nowhere ? v : static_cast<mesh_index>(names[v]);
  }

  [[nodiscard]] TAUT_INLINE bool is_open(half_facet e) const {
    return corner(e) == nowhere || links.stars.sizes[corner(e)] == 0;
  }

  TAUT_INLINE bool operator()(std::size_t t) const {
    const auto e = static_cast<half_facet>(4 * t);
    return mesh.lives(t) && is_open(e) && is_open(e + 1) && is_open(e + 2);
  }

  /// Of an edge between two open corners.
  [[nodiscard]] TAUT_INLINE half_facet in_whole(half_facet e) const {
    return kept.has(e / 4)
               ? (4 * static_cast<std::uint32_t>(first + kept.count_before(e / 4))) + (e % 4)
               : links.edge_after(corner(e), corner(turned(e, 1)));
  }

  /// Writes what the stars do not: a triangle that is kept, and the twins between open corners.
  TAUT_INLINE void link(std::uint32_t t) const {
    for (half_facet e = 4 * t; e < (4 * t) + 3 && mesh.lives(t); ++e) {
      if (is_open(turned(e, 1)) && is_open(turned(e, 2))) {
        const half_facet own = in_whole(e);
        links.mesh.twin(own) = in_whole(mesh.twin(e));
        if (e == 4 * t && kept.has(t)) {
          links.mesh.corners(own / 4) = {{corner(e), corner(e + 1), corner(e + 2), unlocked}};
          links.mesh.twins(own / 4).at[3] = 0;
          for (half_facet other = e; other < e + 3; ++other) {
            links.starts.set(corner(other), own / 4);
          }
        }
      }
    }
  }
};

/// Whether the pass would leave few enough vertices open, by a sample of its runs.
template <backend Backend>
bool stars_pay(Backend& backend, star_pass pass, std::uint32_t most_open_percent) {
  constexpr std::uint32_t samples = 1024;
  pass.stride = divide_up(pass.teams(), samples) | 1;
  run_pass(backend, pass);
  const std::size_t count = std::size_t{pass.teams()} * box_tree::run;
  const selection open = select(backend, count, [=] TAUT_LAMBDA(std::size_t i) {
    const std::size_t v = (i / box_tree::run * pass.stride * box_tree::run) + (i % box_tree::run);
    return v < pass.tree.vertices && pass.stars.sizes[v] == 0;
  });
  return 100 * open.size <= most_open_percent * count;
}

/// The mesh of so many vertices, which have room after them for the extra ones.
using vertex_insertion = std::function<simplex_pool<2>(vertex_words<2>*, std::size_t)>;

/// Fills the pool and `starts`, or returns false if insertion would be quicker. The vertices are
/// doubles of one group.
template <backend Backend>
bool join_stars(Backend& backend, const vertex_tests<2>& tests, vertex_starts starts,
                std::uint32_t most_open_percent, simplex_pool<2>& pool,
                const vertex_insertion& insert) {
  const std::size_t count = starts.vertices;
  star_pass pass{{tests, starts.vertices}, {}};
  const auto boxes = pass.tree.build(backend);
  const auto spokes = allocate<mesh_index>(
      backend, std::size_t{pass.teams()} * box_tree::run * star_table::most_spokes);
  const auto sizes = allocate<std::uint8_t>(backend, count);
  pass.stars = {spokes.data(), sizes.data()};
  if (!stars_pay(backend, pass, most_open_percent)) {
    return false;
  }
  run_pass(backend, pass);
  const std::size_t first = first_slots<2>(1);
  pool.take_unwritten(backend, first + (2 * count) - 2);

  const auto marks = allocate<spoke_marks>(backend, count);
  const auto firsts = allocate<std::uint32_t>(backend, count);
  star_links links{pass.stars, marks.data(), firsts.data(), pool.view(), starts};
  const auto names = select_indices(backend, count, links);
  if (names.size() == count) {
    pool = {};
    return false;  // They may not even span the plane.
  }
  backend.exclusive_scan(firsts.data(), count);
  backend.zero(pool.records.data(), 2 * first);
  backend.for_each(count,
                   [=] TAUT_LAMBDA(std::size_t v) { links.link(static_cast<mesh_index>(v)); });

  const auto vertices = allocate<vertex_words<2>>(backend, names.size() + 3);
  const std::uint64_t* const listed = names.data();
  transform(backend, names.size(), vertices.data(),
            [=] TAUT_LAMBDA(std::size_t v) { return tests.vertices[listed[v]]; });
  const simplex_pool<2> rest = insert(vertices.data(), names.size());
  open_mesh open{links, rest.view(), listed};
  const selection kept = select(backend, rest.used, open);
  open.kept = kept.set();
  open.first = static_cast<std::uint32_t>(pool.used - kept.size);
  backend.for_each(rest.used,
                   [=] TAUT_LAMBDA(std::size_t t) { open.link(static_cast<std::uint32_t>(t)); });
  return true;
}

}  // namespace taut::detail
