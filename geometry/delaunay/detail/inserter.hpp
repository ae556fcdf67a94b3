// How a small team adds one point to a Delaunay triangulation (Bowyer and Watson): it walks to the
// point, locks the simplices whose spheres hold it, and replaces them by a cone.
//
// The triangulation is unique, so the order in which teams succeed does not matter.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/cavity_search.hpp>
#include <taut/geometry/delaunay/detail/slot_supply.hpp>

namespace taut::detail {

/// For each vertex that is in, a slot to start a walk from; for the others 0. A triangle's is kept
/// at its vertex. A tetrahedron has too many facets for that to pay, so its is from the start of
/// the level.
struct vertex_starts {
  std::uint32_t* slots;
  std::uint32_t vertices;

  [[nodiscard]] TAUT_INLINE std::uint32_t operator[](std::size_t v) const {
    return atomic_load(slots[v]);
  }

  TAUT_INLINE void set(mesh_index corner, std::uint32_t t) const {
    if (corner < vertices) {
      atomic_store(slots[corner], t);
    }
  }
};

/// Without `Shared`, nothing else works on the mesh.
template <int D, class Team, bool Shared>
class inserter {
 public:
  /// `number` is the team's own.
  TAUT_INLINE inserter(const locked_mesh<D>& mesh, const vertex_tests<D>& tests,
                       const cavity<D>& room, const slot_supply<D, Team>& supply,
                       vertex_starts starts, std::uint32_t number)
      : mesh_{mesh},
        tests_{tests},
        room_{room},
        supply_{supply},
        starts_{starts},
        holder_{2 * (number + 1)} {}

  /// Moves `t` towards q, across facets that q lies beyond, for at most so many steps.
  TAUT_ALWAYS_INLINE insertion walk(std::uint32_t& t, mesh_index q, const plain_point<D>& at,
                                    std::uint32_t steps, rigour allowed) const {
    for (std::uint32_t step = 0, last = nowhere; step < steps; ++step) {
      quad corners = atomic_load(mesh_.corners(t));
      const quad twins = atomic_load(mesh_.twins(t));
      int exit = ghost_of<D>(corners);
      if (exit > D) {
        exit = allowed == rigour::exact ? exact_exit(corners, q) : rough_exit(corners, at);
      } else if (ghost_of<D>(corners.with(exit, 0)) > D &&
                 (allowed == rigour::filter ||
                  vertex_tests<D>::orientation_with(tests_, corners, exit, q) == sign::positive)) {
        exit = D + 1;
      }
      // The team's threads may have seen different words.
      const std::uint32_t next = Team::broadcast(exit > D ? nowhere : twins[exit] / 4, 0);
      // Rounding may put a point that is on a facet beyond it from both sides.
      if (next == nowhere || next == 0 || (next == last && allowed != rigour::exact)) {
        return next == 0 ? insertion::contended : insertion::done;
      }
      last = t;
      t = next;
    }
    return insertion::too_far;
  }

  /// Replaces the cavity of q, to which `t` should belong. `t` is then a new simplex. The team
  /// expects to add `later` more points.
  TAUT_ALWAYS_INLINE insertion insert(std::uint32_t& t, mesh_index q, const plain_point<D>& at,
                                      std::uint32_t later, rigour allowed) {
    search found{mesh_, tests_, room_, holder_, allowed};
    insertion result = found.grow(t, q, at);
    const std::uint32_t wanted = detail::max(found.facets(), found.replaced()) - found.replaced();
    if (result == insertion::done &&
        !supply_.take(room_.slots + found.replaced(), wanted, q, later)) {
      result = insertion::no_slots;
    }
    if (result == insertion::done) {
      fill(q, found.facets());
      TAUT_NO_UNROLL
      for (std::uint32_t j = found.facets() + Team::rank(); D == 3 && j < found.replaced();
           j += Team::size) {
        room_.abandon(mesh_, j);
      }
      t = room_.slots[0];
      if constexpr (D == 2) {
        starts_.set(q, t);
      }
    }
    found.release(result == insertion::done ? found.facets() : found.replaced());
    return result;
  }

 private:
  using search = cavity_search<D, Team, Shared>;

  [[nodiscard]] TAUT_INLINE int rough_exit(const quad& corners, const plain_point<D>& at) const {
    const plain_point<D> a = tests_.offset(corners.at[0], at);
    const plain_point<D> b = tests_.offset(corners.at[1], at);
    const plain_point<D> c = tests_.offset(corners.at[2], at);
    std::uint32_t beyond = 1U << (D + 1);
    if constexpr (D == 2) {
      beyond |=
          (cross(b, c) < 0 ? 1U : 0U) | (cross(c, a) < 0 ? 2U : 0U) | (cross(a, b) < 0 ? 4U : 0U);
    } else {
      const plain_point<D> d = tests_.offset(corners.at[3], at);
      const point3<double> ab = cross_product(a, b);
      const point3<double> cd = cross_product(c, d);
      beyond |= (dot(b, cd) < 0 ? 1U : 0U) | (dot(a, cd) > 0 ? 2U : 0U) |
                (dot(d, ab) < 0 ? 4U : 0U) | (dot(c, ab) > 0 ? 8U : 0U);
    }
    return lowest_bit(beyond);
  }

  [[nodiscard]] TAUT_INLINE int exact_exit(const quad& corners, mesh_index q) const {
    int k = 0;
    while (k <= D && vertex_tests<D>::orientation_with(tests_, corners, k, q) != sign::negative) {
      ++k;
    }
    return k;
  }

  TAUT_INLINE void attach(std::uint32_t j, mesh_index q, const quad& across,
                          std::uint32_t holder) const {
    room_.attach(mesh_, j, q, across, holder);
    if constexpr (D == 2) {
      starts_.set(room_.facets[j].at[0], room_.slots[j]);
    }
  }

  /// Whether a quick way for a small cone applied.
  [[nodiscard]] TAUT_INLINE bool attach_few([[maybe_unused]] mesh_index q,
                                            [[maybe_unused]] std::uint32_t facets,
                                            [[maybe_unused]] std::uint32_t holder) const {
    if constexpr (search::in_blocks) {
      if (facets <= cavity<D>::few_facets) {
        cavity<D>::attach_few(room_, mesh_, facets, q, holder);
        return true;
      }
    } else if constexpr (D == 2) {
      if (facets <= Team::size) {
        if (const std::uint32_t j = Team::rank(); j < facets) {
          attach(j, q, room_.twins_in_ring(j, facets), holder);
        }
        return true;
      }
    }
    return false;
  }

  TAUT_ALWAYS_INLINE void fill(mesh_index q, std::uint32_t facets) const {
    constexpr bool alone = Team::size == 1;
    const std::uint32_t holder = search::marks ? holder_ : unlocked;
    Team::sync();
    if constexpr (search::in_order) {
      for (std::uint32_t j = 0, last = facets - 1; j < facets; last = j++) {
        const std::uint32_t next = j + 1 == facets ? 0 : j + 1;
        attach(j, q, {{(4 * room_.slots[next]) + 1, 4 * room_.slots[last], 0, 0}}, holder);
      }
    } else if (!attach_few(q, facets, holder)) {
      const int bits = room_.table_bits(facets);
      TAUT_NO_UNROLL
      for (std::uint32_t k = Team::rank(); k < 1U << bits; k += Team::size) {
        room_.table[k] = nowhere;
      }
      Team::sync();
      for (std::uint32_t j = Team::rank(); j < facets; j += Team::size) {
        room_.template enter_ridges<alone>(j, bits);
      }
      Team::sync();
      for (std::uint32_t j = Team::rank(); j < facets; j += Team::size) {
        attach(j, q, room_.twins(j, bits), holder);
      }
    }
  }

  locked_mesh<D> mesh_;
  vertex_tests<D> tests_;
  cavity<D> room_;
  slot_supply<D, Team> supply_;
  vertex_starts starts_;
  std::uint32_t holder_;
};

}  // namespace taut::detail
