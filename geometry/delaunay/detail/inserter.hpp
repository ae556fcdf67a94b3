// How a small team adds one point to a Delaunay triangulation (Bowyer and Watson): it walks to the
// point, locks the simplices whose spheres hold it, and replaces them by a cone.
//
// It never waits for a lock. If it meets another's, it gives up its own and has changed nothing.
// The triangulation is unique, so the order in which teams succeed does not matter.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/small_team.hpp>
#include <taut/geometry/delaunay/detail/cavity.hpp>
#include <taut/geometry/delaunay/detail/vertex_tests.hpp>

namespace taut::detail {

enum class insertion : std::uint8_t {
  done,
  contended,
  missed,     ///< The walk ended at a simplex that the point does not replace.
  too_far,    ///< The walk has not ended yet.
  too_large,  ///< For the cavity's room.
  no_slots,
};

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
                                                    const rough_point<D>& at, std::uint32_t steps,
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
                                                      const rough_point<D>& at,
                                                      std::uint32_t later) {
    replaced_ = facets_ = outer_ = 0;
    insertion result = insertion::done;
    if constexpr (in_blocks) {
      result = grow_in_blocks(t, q);
    } else if constexpr (Team::size == 1) {
      result = grow_alone(t, q, at);
    } else {
      result = grow_together(t, q, at);
    }
    if (result == insertion::done && !find_slots(later)) {
      result = insertion::no_slots;
    }
    if (result == insertion::done) {
      fill(q);
      t = room_.slots[0];
    }
    release(result == insertion::done ? facets_ : replaced_);
    return result;
  }

 private:
  /// One thread finds the edges round a triangle's cavity in order. If it has the mesh to itself,
  /// it needs no marks either, since that cavity is a tree.
  static constexpr bool in_order = D == 2 && Team::size == 1;
#ifdef __CUDA_ARCH__
  static constexpr bool in_blocks = false;
#else
  static constexpr bool in_blocks = D == 3 && Team::size == 1;
#endif
  static constexpr bool marks = Shared || D == 3;

  /// The fewest slots that a point mostly adds.
  static constexpr std::uint32_t least_growth = D == 2 ? 2 : 5;

  [[nodiscard]] TAUT_INLINE int rough_exit(const quad& corners, const rough_point<D>& at) const {
    const rough_point<D> a = tests_.offset(corners.at[0], at);
    const rough_point<D> b = tests_.offset(corners.at[1], at);
    const rough_point<D> c = tests_.offset(corners.at[2], at);
    std::uint32_t beyond = 1U << (D + 1);
    if constexpr (D == 2) {
      beyond |=
          (cross(b, c) < 0 ? 1U : 0U) | (cross(c, a) < 0 ? 2U : 0U) | (cross(a, b) < 0 ? 4U : 0U);
    } else {
      const rough_point<D> d = tests_.offset(corners.at[3], at);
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

  [[nodiscard]] TAUT_INLINE std::uint32_t acquire(std::uint32_t t) const {
    if constexpr (Shared) {
      return mesh_.acquire(t, holder_);
    } else if constexpr (marks) {
      const std::uint32_t was = mesh_.lock(t);
      mesh_.lock(t) = was + ((holder_ - unlocked) * (was == unlocked ? 1 : 0));
      return was;
    } else {
      return unlocked;
    }
  }

  /// A lock of holder_ + 1 marks a simplex outside the cavity, which saves testing it again.
  [[gnu::always_inline]] TAUT_INLINE insertion grow_alone(std::uint32_t seed, mesh_index q,
                                                          const rough_point<D>& at) {
    if (acquire(seed) != unlocked) {
      return insertion::contended;
    }
    room_.slots[replaced_++] = seed;
    if (!tests_.conflicts(atomic_load(mesh_.corners(seed)), q, at)) {
      return insertion::missed;
    }
    half_facet* const open = room_.table;
    std::uint32_t first = 0;
    std::uint32_t end = D + 1;
    const quad around = atomic_load(mesh_.twins(seed));
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      open[k] = around.at[D - k];
      mesh_.prefetch(open[k] / 4);
    }
    while (first != end) {
      if (detail::max(replaced_, facets_) == room_.capacity) {
        return insertion::too_large;
      }
      const half_facet f = in_order ? open[--end] : open[first++];
      const std::uint32_t t = f / 4;
      const quad corners = atomic_load(mesh_.corners(t));
      const std::uint32_t was = acquire(t);
      if (was == unlocked && tests_.conflicts(corners, q, at)) {
        room_.slots[replaced_++] = t;
        const quad twins = atomic_load(mesh_.twins(t));
        TAUT_UNROLL_EVERYWHERE
        for (std::uint32_t step = D; step > 0; --step) {
          open[end] = twins[static_cast<int>(((f % 4) + step) % (D + 1))];
          mesh_.prefetch(open[end++] / 4);
        }
      } else if (was == unlocked || was == holder_ + 1) {
        room_.facets[facets_++] = boundary_facet<D>(corners, f);
        if (marks && was == unlocked) {
          room_.outer[outer_++] = t;
          atomic_store(mesh_.lock(t), holder_ + 1);
        }
      } else if (was != holder_) {
        return insertion::contended;
      }
    }
    return insertion::done;
  }

  /// Breadth first on a CPU, with few branches: it locks a block of tetrahedra, and then tests them
  /// in vectors. A lock of holder_ + 1 marks one outside the cavity.
  insertion grow_in_blocks(std::uint32_t seed, mesh_index q) {
    half_facet* const open = room_.table;
    open[0] = 4 * seed;
    std::uint32_t end = 1;
    for (std::uint32_t first = 0; first != end;) {
      half_facet taken[sphere_block_tests];
      std::uint32_t count = 0;
      bool lost = false;
      for (const std::uint32_t last = detail::min(end, first + sphere_block_tests); first != last;
           ++first) {
        const std::uint32_t was = acquire(open[first] / 4);
        taken[count] = open[first];
        count += was == unlocked ? 1 : 0;
        lost |= was != unlocked && was / 2 != holder_ / 2;
      }
      quad corners[sphere_block_tests + 3];
      corners[count] = corners[count + 1] = corners[count + 2] = {{q, q, q, q}};
      for (std::uint32_t k = 0; k < count; ++k) {
        corners[k] = atomic_load(mesh_.corners(taken[k] / 4));
      }
      const std::uint32_t inside = lost ? 0 : tests_.conflicts(corners, count, q);
      if (lost || detail::max(replaced_, outer_) + count > room_.capacity) {
        for (std::uint32_t k = 0; k < count; ++k) {
          mesh_.release(taken[k] / 4);
        }
        return lost ? insertion::contended : insertion::too_large;
      }
      for (std::uint32_t rest = ~inside & low_bits(static_cast<int>(count)); rest != 0;
           rest &= rest - 1) {
        const std::uint32_t t = room_.outer[outer_++] = taken[lowest_bit(rest)] / 4;
        atomic_store(mesh_.lock(t), holder_ + 1);
      }
      for (std::uint32_t rest = inside; rest != 0; rest &= rest - 1) {
        const half_facet f = taken[lowest_bit(rest)];
        room_.slots[replaced_++] = f / 4;
        for (std::uint32_t k = f == 4 * seed && end == 1 ? 0 : 1; k < 4; ++k) {
          open[end] = atomic_load(mesh_.twin(f ^ k));
          mesh_.prefetch(open[end++] / 4);
        }
      }
    }
    std::uint32_t count = 0;
    for (std::uint32_t k = 1; k < end; ++k) {
      open[count] = open[k];
      count += atomic_load(mesh_.lock(open[k] / 4)) % 2;
    }
    if (count == 0 || count > room_.capacity) {
      return count == 0 ? insertion::missed : insertion::too_large;
    }
    for (; facets_ < count; ++facets_) {
      room_.facets[facets_] = boundary_facet<D>(mesh_.corners(open[facets_] / 4), open[facets_]);
    }
    return insertion::done;
  }

  /// Breadth first, with a thread for each facet. All that reach one simplex test it, and the one
  /// that locks it lists it.
  [[gnu::always_inline]] TAUT_INLINE insertion grow_together(std::uint32_t seed, mesh_index q,
                                                             const rough_point<D>& at) {
    half_facet* const open = room_.table;
    const auto rank = static_cast<std::uint32_t>(Team::rank());
    const auto before = [rank](std::uint32_t threads) {
      return static_cast<std::uint32_t>(count_bits(threads & low_bits(static_cast<int>(rank))));
    };
    for (std::uint32_t first = 0, end = 1; first != end;) {
      const bool is_seed = first == 0;
      const bool active = first + rank < end;
      half_facet f = 4 * seed;
      quad corners{};
      quad twins{};
      std::uint32_t was = holder_;
      bool inside = false;
      if (active) {
        f = is_seed ? f : open[first + rank];
        corners = is_seed ? corners : atomic_load(mesh_.corners(f / 4));
        was = acquire(f / 4);
        corners = is_seed ? atomic_load(mesh_.corners(f / 4)) : corners;
        twins = atomic_load(mesh_.twins(f / 4));
        inside = (was == unlocked || was == holder_) && tests_.conflicts(corners, q, at);
      }
      const bool taken = was == unlocked;
      const std::uint32_t growing = Team::ballot(taken && inside);
      const std::uint32_t bordering = Team::ballot(active && !inside);
      const std::uint32_t outside = Team::ballot(taken && !inside);
      const bool lost = Team::ballot(!taken && was != holder_) != 0;
      if (lost || (is_seed && growing == 0) ||
          detail::max(replaced_ + count_bits(growing), facets_ + count_bits(bordering)) >
              room_.capacity) {
        if (taken) {
          mesh_.publish();
          mesh_.release(f / 4);
        }
        const insertion own_fault = is_seed ? insertion::missed : insertion::too_large;
        return lost ? insertion::contended : own_fault;
      }
      if (taken && inside) {
        room_.slots[replaced_ + before(growing)] = f / 4;
        TAUT_UNROLL_EVERYWHERE
        for (int k = 0; k < D; ++k) {
          open[end + (D * before(growing)) + k] =
              k == static_cast<int>(f % 4) ? twins.at[D] : twins.at[k];
        }
        if (is_seed) {
          open[end + D] = twins.at[0];
        }
      } else if (active && !inside) {
        room_.facets[facets_ + before(bordering)] = boundary_facet<D>(corners, f);
        if (taken) {
          room_.outer[outer_ + before(outside)] = f / 4;
        }
      }
      first = detail::min(first + Team::size, end);
      end += (D * count_bits(growing)) + (is_seed ? 1 : 0);
      replaced_ += count_bits(growing);
      facets_ += count_bits(bordering);
      outer_ += count_bits(outside);
      Team::sync();
    }
    return insertion::done;
  }

  /// The cone takes the cavity's slots first. The team keeps some more for its later points.
  TAUT_INLINE bool find_slots(std::uint32_t later) {
    const std::uint32_t wanted = detail::max(facets_, replaced_) - replaced_;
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
      room_.slots[replaced_ + k] = k < kept ? next_slot_ + k : fresh + k - kept;
    }
    next_slot_ = wanted > kept ? fresh + wanted - kept : next_slot_ + wanted;
    return true;
  }

  /// Whether the host's quick way for a small cone applied.
  [[nodiscard]] TAUT_INLINE bool attach_few([[maybe_unused]] mesh_index q,
                                            [[maybe_unused]] std::uint32_t holder) const {
    if constexpr (in_blocks) {
      if (facets_ <= cavity<D>::few_facets) {
        cavity<D>::attach_few(room_, mesh_, facets_, q, holder);
        return true;
      }
    }
    return false;
  }

  [[gnu::always_inline]] TAUT_INLINE void fill(mesh_index q) const {
    constexpr bool alone = Team::size == 1;
    const std::uint32_t holder = marks ? holder_ : unlocked;
    if constexpr (in_order) {
      for (std::uint32_t j = 0, last = facets_ - 1; j < facets_; last = j++) {
        const std::uint32_t next = j + 1 == facets_ ? 0 : j + 1;
        room_.attach(mesh_, j, q, {{(4 * room_.slots[next]) + 1, 4 * room_.slots[last], 0, 0}},
                     holder);
      }
    } else if (!attach_few(q, holder)) {
      const int bits = room_.table_bits(facets_);
      for (std::uint32_t k = Team::rank(); k < 1U << bits; k += Team::size) {
        room_.table[k] = nowhere;
      }
      Team::sync();
      for (std::uint32_t j = Team::rank(); j < facets_; j += Team::size) {
        room_.template enter_ridges<alone>(j, bits);
      }
      Team::sync();
      for (std::uint32_t j = Team::rank(); j < facets_; j += Team::size) {
        room_.attach(mesh_, j, q, room_.twins(j, bits), holder);
      }
    }
    for (std::uint32_t j = facets_ + Team::rank(); D == 3 && j < replaced_; j += Team::size) {
      room_.abandon(mesh_, j);
    }
  }

  TAUT_INLINE void release(std::uint32_t slots) const {
    if constexpr (marks) {
      Team::sync();
      mesh_.publish();
      for (std::uint32_t j = Team::rank(); j < slots; j += Team::size) {
        mesh_.release(room_.slots[j]);
      }
      for (std::uint32_t j = Team::rank(); j < outer_; j += Team::size) {
        mesh_.release(room_.outer[j]);
      }
      Team::sync();
    }
  }

  locked_mesh<D> mesh_;
  vertex_tests<D> tests_;
  cavity<D> room_;
  std::uint64_t* used_;
  std::uint32_t holder_;
  std::uint32_t next_slot_ = 0;
  std::uint32_t end_slot_ = 0;
  std::uint32_t replaced_ = 0;
  std::uint32_t facets_ = 0;
  std::uint32_t outer_ = 0;
};

}  // namespace taut::detail
