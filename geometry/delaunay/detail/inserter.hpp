// How a small team adds one point to a Delaunay triangulation (Bowyer and Watson): it walks to the
// point, locks the simplices whose spheres hold it, and replaces them by a cone.
//
// The triangulation is unique, so the order in which teams succeed does not matter.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/cavity_search.hpp>

namespace taut::detail {

/// Without `Shared`, nothing else works on the mesh.
template <int D, class Team, bool Shared>
class inserter {
 public:
  /// `used` counts the mesh's slots that have been handed out. `number` is the team's own.
  TAUT_INLINE inserter(const locked_mesh<D>& mesh, const vertex_tests<D>& tests,
                       const cavity<D>& room, std::uint64_t* used, std::uint32_t number)
      : mesh_{mesh}, tests_{tests}, room_{room}, used_{used}, holder_{2 * (number + 1)} {}

  /// Moves `t` towards q, across facets that q lies beyond, for at most so many steps. Unless it is
  /// `exact`, it takes plain doubles, and may end beside the mark or go round in circles.
  [[gnu::always_inline]] TAUT_INLINE insertion walk(std::uint32_t& t, mesh_index q,
                                                    const plain_point<D>& at, std::uint32_t steps,
                                                    bool exact) const {
    for (std::uint32_t step = 0; step < steps; ++step) {
      quad corners = atomic_load(mesh_.corners(t));
      const quad twins = atomic_load(mesh_.twins(t));
      int exit = ghost_of<D>(corners);
      if (exit > D) {
        exit = exact ? exact_exit(corners, q) : rough_exit(corners, at);
      } else if (ghost_of<D>(corners.with(exit, 0)) > D &&
                 vertex_tests<D>::orientation_with(tests_, corners, exit, q) == sign::positive) {
        exit = D + 1;
      }
      // The team's threads may have seen different words.
      const std::uint32_t next = Team::broadcast(exit > D ? nowhere : twins[exit] / 4, 0);
      if (next == nowhere || next == 0) {
        return next == 0 ? insertion::contended : insertion::done;
      }
      t = next;
    }
    return insertion::too_far;
  }

  /// Replaces the cavity of q, to which `t` should belong. `t` is then a new simplex. The team
  /// expects to add `later` more points.
  [[gnu::always_inline]] TAUT_INLINE insertion insert(std::uint32_t& t, mesh_index q,
                                                      const plain_point<D>& at,
                                                      std::uint32_t later) {
    search found{mesh_, tests_, room_, holder_};
    insertion result = found.grow(t, q, at);
    if (result == insertion::done && !find_slots(found.replaced(), found.facets(), later)) {
      result = insertion::no_slots;
    }
    if (result == insertion::done) {
      fill(q, found.facets());
      for (std::uint32_t j = found.facets() + Team::rank(); D == 3 && j < found.replaced();
           j += Team::size) {
        room_.abandon(mesh_, j);
      }
      t = room_.slots[0];
    }
    found.release(result == insertion::done ? found.facets() : found.replaced());
    return result;
  }

 private:
  using search = cavity_search<D, Team, Shared>;

  /// The fewest slots that a point mostly adds.
  static constexpr std::uint32_t least_growth = D == 2 ? 2 : 5;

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

  /// The cone takes the cavity's slots first. The team keeps some more for its later points.
  TAUT_INLINE bool find_slots(std::uint32_t replaced, std::uint32_t facets, std::uint32_t later) {
    const std::uint32_t wanted = detail::max(facets, replaced) - replaced;
    const std::uint32_t kept = end_slot_ - next_slot_;
    std::uint32_t fresh = end_slot_;
    if (wanted > kept) {
      const std::uint32_t batch = wanted - kept + (least_growth * later);
      if (Team::rank() == 0) {
        const std::uint64_t first = atomic_add(*used_, batch);
        fresh = first + batch <= mesh_.capacity ? static_cast<std::uint32_t>(first) : 0;
      }
      fresh = Team::broadcast(fresh, 0);
      if (fresh == 0) {
        return false;
      }
      end_slot_ = fresh + batch;
    }
    for (std::uint32_t k = Team::rank(); k < wanted; k += Team::size) {
      room_.slots[replaced + k] = k < kept ? next_slot_ + k : fresh + k - kept;
    }
    next_slot_ = wanted > kept ? fresh + wanted - kept : next_slot_ + wanted;
    return true;
  }

  /// Whether the host's quick way for a small cone applied.
  [[nodiscard]] TAUT_INLINE bool attach_few([[maybe_unused]] mesh_index q,
                                            [[maybe_unused]] std::uint32_t facets,
                                            [[maybe_unused]] std::uint32_t holder) const {
    if constexpr (search::in_blocks) {
      if (facets <= cavity<D>::few_facets) {
        cavity<D>::attach_few(room_, mesh_, facets, q, holder);
        return true;
      }
    }
    return false;
  }

  [[gnu::always_inline]] TAUT_INLINE void fill(mesh_index q, std::uint32_t facets) const {
    constexpr bool alone = Team::size == 1;
    const std::uint32_t holder = search::marks ? holder_ : unlocked;
    if constexpr (search::in_order) {
      for (std::uint32_t j = 0, last = facets - 1; j < facets; last = j++) {
        const std::uint32_t next = j + 1 == facets ? 0 : j + 1;
        room_.attach(mesh_, j, q, {{(4 * room_.slots[next]) + 1, 4 * room_.slots[last], 0, 0}},
                     holder);
      }
    } else if (!attach_few(q, facets, holder)) {
      const int bits = room_.table_bits(facets);
      for (std::uint32_t k = Team::rank(); k < 1U << bits; k += Team::size) {
        room_.table[k] = nowhere;
      }
      Team::sync();
      for (std::uint32_t j = Team::rank(); j < facets; j += Team::size) {
        room_.template enter_ridges<alone>(j, bits);
      }
      Team::sync();
      for (std::uint32_t j = Team::rank(); j < facets; j += Team::size) {
        room_.attach(mesh_, j, q, room_.twins(j, bits), holder);
      }
    }
  }

  locked_mesh<D> mesh_;
  vertex_tests<D> tests_;
  cavity<D> room_;
  std::uint64_t* used_;
  std::uint32_t holder_;
  std::uint32_t next_slot_ = 0;
  std::uint32_t end_slot_ = 0;
};

}  // namespace taut::detail
