// How a small team finds and locks the simplices whose spheres hold a point.
//
// If another's lock stays in its way, it gives up its own and has changed nothing.
#pragma once

#include <cstdint>

#include <taut/core/detail/small_team.hpp>
#include <taut/geometry/delaunay/detail/cavity.hpp>
#include <taut/geometry/delaunay/detail/vertex_tests.hpp>

namespace taut::detail {

enum class insertion : std::uint8_t {
  done,
  contended,
  missed,     ///< The walk ended at a simplex that the point does not replace.
  undecided,  ///< By the filter alone.
  too_far,    ///< The walk has not ended yet.
  too_large,  ///< For the cavity's room.
  no_slots,
};

/// Which tests an insertion may use.
enum class rigour : std::uint8_t {
  filter,      ///< The filter on doubles alone. That needs no calls, and so few registers.
  rough_walk,  ///< The walk takes plain doubles, and may end beside the mark or go round in
               ///< circles.
  exact,
};

/// Without `Shared`, nothing else works on the mesh.
template <int D, class Team, bool Shared>
class cavity_search {
 public:
  /// One thread finds the edges round a triangle's cavity in order. If it has the mesh to itself,
  /// it needs no marks either, since that cavity is a tree.
  static constexpr bool in_order = D == 2 && Team::size == 1;
  static constexpr bool in_blocks = D == 3 && Team::size == 1;
  static constexpr bool marks = Shared || D == 3;

  TAUT_INLINE cavity_search(const locked_mesh<D>& mesh, const vertex_tests<D>& tests,
                            const cavity<D>& room, std::uint32_t holder, rigour allowed)
      : mesh_{mesh},
        tests_{tests},
        room_{room},
        holder_{holder},
        settles_{allowed != rigour::filter} {}

  /// Lists the cavity of q in the room, from a simplex that should belong to it. Whatever the
  /// outcome, `release` must follow.
  TAUT_ALWAYS_INLINE insertion grow(std::uint32_t seed, mesh_index q, const plain_point<D>& at) {
    if constexpr (in_blocks) {
      return grow_in_blocks(seed, q);
    } else if constexpr (in_order) {
      return grow_in_order(seed, q, at);
    } else {
      if constexpr (D == 2) {
        if (const insertion result = grow_then_lock(seed, q, at);
            result != insertion::too_large || !settles_) {
          return result;
        }
      }
      return grow_together(seed, q, at);
    }
  }

  [[nodiscard]] TAUT_INLINE std::uint32_t replaced() const { return replaced_; }
  [[nodiscard]] TAUT_INLINE std::uint32_t facets() const { return facets_; }

  /// Unlocks the room's first slots, and the simplices round the cavity.
  TAUT_INLINE void release(std::uint32_t slots) const {
    if constexpr (marks) {
      Team::sync();
      mesh_.publish();
      TAUT_NO_UNROLL
      for (std::uint32_t j = Team::rank(); j < slots; j += Team::size) {
        mesh_.release(room_.slots[j]);
      }
      TAUT_NO_UNROLL
      for (std::uint32_t j = Team::rank(); j < outer_; j += Team::size) {
        mesh_.release(room_.outer[j]);
      }
      Team::sync();
    }
  }

 private:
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

  /// The edges that are yet to be looked across: each one's far side, and the vertex that it ends
  /// at.
  struct edge_stack {
    std::uint32_t* top;
    mesh_index from = nowhere;  ///< Where the top one starts.
  };

  TAUT_INLINE void push(edge_stack& edges, half_facet f, mesh_index to) const {
    mesh_.prefetch(f / 4);
    edges.top[0] = f;
    edges.top[1] = to;
    edges.top += 2;
  }

  /// Depth first, so the boundary comes in order.
  TAUT_ALWAYS_INLINE insertion grow_in_order(std::uint32_t seed, mesh_index q,
                                             const plain_point<D>& at) {
    edge_stack edges{room_.table};
    insertion result = open_seed(edges, seed, q, at);
    while (result == insertion::done && edges.top != room_.table) {
      result = cross_edge(edges, q, at);
    }
    return result;
  }

  TAUT_ALWAYS_INLINE insertion open_seed(edge_stack& edges, std::uint32_t seed, mesh_index q,
                                         const plain_point<D>& at) {
    if (acquire(seed) != unlocked) {
      return insertion::contended;
    }
    room_.slots[replaced_++] = seed;
    const quad own = atomic_load(mesh_.corners(seed));
    const quad around = atomic_load(mesh_.twins(seed));
    push(edges, around.at[2], own.at[1]);
    push(edges, around.at[1], own.at[0]);
    push(edges, around.at[0], own.at[2]);
    edges.from = own.at[1];
    return tests_.conflicts(own, q, at) ? insertion::done : insertion::missed;
  }

  /// A lock of holder_ + 1 marks a simplex outside the cavity, which saves testing it again.
  TAUT_ALWAYS_INLINE insertion cross_edge(edge_stack& edges, mesh_index q,
                                          const plain_point<D>& at) {
    if (facets_ + ((edges.top - room_.table) / 2) > room_.capacity) {
      return insertion::too_large;
    }
    edges.top -= 2;
    const half_facet f = edges.top[0];
    const mesh_index to = edges.top[1];
    const std::uint32_t t = f / 4;
    const mesh_index apex = atomic_load(mesh_.corners(t).at[f % 4]);
    const std::uint32_t was = acquire(t);
    if (was != unlocked && was != holder_ + 1) {
      return insertion::contended;
    }
    const std::uint32_t next = (0b00'10'01U >> (2 * (f % 4))) % 4;  // The next corner of three.
    const half_facet first = atomic_load(mesh_.twins(t).at[next]);
    const half_facet second = atomic_load(mesh_.twins(t).at[3 - next - (f % 4)]);
    // With q for a ghost, the filter cannot tell.
    const auto offset = [&](mesh_index v) { return tests_.offset(v == nowhere ? q : v, at); };
    if (was == unlocked &&
        tests_.conflicts(quick_sphere_side(offset(apex), offset(to), offset(edges.from)),
                         {{apex, to, edges.from, 0}}, q)) {
      room_.slots[replaced_++] = t;
      push(edges, second, to);
      push(edges, first, apex);
    } else {
      room_.facets[facets_++] = {{edges.from, to, 0, f}};
      edges.from = to;
      if (marks && was == unlocked) {
        room_.outer[outer_++] = t;
        atomic_store(mesh_.lock(t), holder_ + 1);
      }
    }
    return insertion::done;
  }

  /// Breadth first on a CPU, with few branches: it locks a block of tetrahedra, and then tests them
  /// in vectors. The marks are as above.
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
        count += static_cast<std::uint32_t>(was == unlocked);
        lost |= was != unlocked && was / 2 != holder_ / 2;
      }
      if (lost || detail::max(replaced_, outer_) + count > room_.capacity) {
        for (std::uint32_t k = 0; k < count; ++k) {
          mesh_.release(taken[k] / 4);
        }
        return lost ? insertion::contended : insertion::too_large;
      }
      end = test_block(taken, count, q, end);
    }
    return list_boundary(end);
  }

  /// Lists each tetrahedron as inside or outside. The facets beyond those inside join the open
  /// ones, whose new end it returns.
  std::uint32_t test_block(const half_facet* taken, std::uint32_t count, mesh_index q,
                           std::uint32_t end) {
    quad corners[sphere_block_tests + 3];
    corners[count] = corners[count + 1] = corners[count + 2] = {{q, q, q, q}};
    for (std::uint32_t k = 0; k < count; ++k) {
      corners[k] = atomic_load(mesh_.corners(taken[k] / 4));
    }
    const std::uint32_t inside = tests_.conflicts(corners, count, q);
    for (std::uint32_t rest = ~inside & low_bits(static_cast<int>(count)); rest != 0;
         rest &= rest - 1) {
      const std::uint32_t t = room_.outer[outer_++] = taken[lowest_bit(rest)] / 4;
      atomic_store(mesh_.lock(t), holder_ + 1);
    }
    half_facet* const open = room_.table;
    for (std::uint32_t rest = inside; rest != 0; rest &= rest - 1) {
      const half_facet f = taken[lowest_bit(rest)];
      room_.slots[replaced_++] = f / 4;
      for (std::uint32_t k = end == 1 ? 0 : 1; k < 4;
           ++k) {  // The seed was not entered by a facet.
        open[end] = atomic_load(mesh_.twin(f ^ k));
        mesh_.prefetch(open[end++] / 4);
      }
    }
    return end;
  }

  /// The boundary is those open facets whose tetrahedra are marked as outside.
  insertion list_boundary(std::uint32_t end) {
    half_facet* const open = room_.table;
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

  static constexpr int lock_waits = 16;

  /// What one thread finds beyond an open facet.
  struct probe {
    half_facet entry = nowhere;
    quad corners{};
    quad twins{};
    bool taken = false;  ///< This thread has locked the simplex.
    bool lost = false;   ///< Another team has.
    bool undecided = false;
    bool inside = false;
    bool outside = false;
  };

  /// How many of these threads, a bit for each, come before the caller.
  TAUT_INLINE static std::uint32_t threads_before(std::uint32_t threads) {
    return static_cast<std::uint32_t>(count_bits(threads & low_bits(Team::rank())));
  }

  /// Of two that meet, the lower holder waits a little for the higher to give up. So one goes on,
  /// and no waits form a circle.
  TAUT_INLINE void lock(probe& own) const {
    std::uint32_t was = acquire(own.entry / 4);
    TAUT_NO_UNROLL
    for (int left = lock_waits; left > 0 && was > holder_; --left) {
      was = acquire(own.entry / 4);
    }
    own.taken = was == unlocked;
    own.lost = !own.taken && was != holder_;
  }

  /// For a lock that is in no list.
  TAUT_INLINE void give_up(const probe& own) const {
    if (own.taken) {
      mesh_.publish();
      mesh_.release(own.entry / 4);
    }
  }

  TAUT_ALWAYS_INLINE void test(probe& own, mesh_index q, const plain_point<D>& at) const {
    const double side =
        settles_ ? tests_.side_in_line(own.corners, at) : tests_.quick_side(own.corners, at);
    own.undecided = !settles_ && side == 0;
    own.inside = settles_ ? tests_.conflicts(side, own.corners, q) : side > 0;
  }

  /// The facets of a simplex in the cavity, but for the one that it was entered by.
  TAUT_INLINE static void list_beyond(const probe& own, bool is_seed, half_facet* open) {
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < D; ++k) {
      open[k] = k == static_cast<int>(own.entry % 4) ? own.twins.at[D] : own.twins.at[k];
    }
    if (is_seed) {
      open[D] = own.twins.at[0];
    }
  }

  /// A neighbour's corners may be read while its lock is on the way, but the seed's only after.
  [[nodiscard]] TAUT_ALWAYS_INLINE probe look_beyond(half_facet f, bool is_seed, mesh_index q,
                                                     const plain_point<D>& at) const {
    probe found{f};
    found.corners = is_seed ? found.corners : atomic_load(mesh_.corners(f / 4));
    lock(found);
    found.corners = is_seed ? atomic_load(mesh_.corners(f / 4)) : found.corners;
    found.twins = atomic_load(mesh_.twins(f / 4));
    if (!found.lost) {
      test(found, q, at);
    }
    found.outside = !found.inside;
    return found;
  }

  /// For a cavity of triangles, which is a tree, if there is a thread for each of its triangles and
  /// edges. It is read without locks, and then locked at once and read again. Taking a lock empties
  /// the cache of a whole multiprocessor, so few rounds of that are quicker than many.
  TAUT_ALWAYS_INLINE insertion grow_then_lock(std::uint32_t seed, mesh_index q,
                                              const plain_point<D>& at) {
    const auto rank = static_cast<std::uint32_t>(Team::rank());
    probe own{4 * seed};
    std::uint32_t inside = 0;  // A bit for each thread.
    std::uint32_t end = 1;
    for (std::uint32_t first = 0; first != end;) {
      const bool is_next = rank >= first && rank < end;
      if (is_next) {
        own.entry = rank == 0 ? own.entry : room_.table[rank];
        own.corners = atomic_load(mesh_.corners(own.entry / 4));
        own.twins = atomic_load(mesh_.twins(own.entry / 4));
        test(own, q, at);
      }
      inside = Team::ballot(own.inside);
      if (Team::ballot(own.undecided) != 0 || inside == 0) {
        return settles_ ? insertion::missed : insertion::undecided;
      }
      first = end;
      end = 2 + (2 * count_bits(inside));
      if (end > detail::min<std::uint32_t>(Team::size, room_.capacity)) {
        return insertion::too_large;
      }
      if (is_next && own.inside) {
        list_beyond(own, rank == 0,
                    room_.table + (rank == 0 ? 1 : 2 + (2 * threads_before(inside))));
      }
      Team::sync();
    }
    if (rank < end) {
      lock_if_unchanged(own);
    }
    if (Team::ballot(own.lost) != 0) {
      give_up(own);
      return insertion::contended;
    }
    list_locked(own, rank, end, inside);
    return insertion::done;
  }

  /// The threads before `end` each have a triangle, which is of the cavity or beyond an edge of it.
  TAUT_ALWAYS_INLINE void list_locked(const probe& own, std::uint32_t rank, std::uint32_t end,
                                      std::uint32_t inside) {
    const std::uint32_t outer = Team::ballot(own.taken && !own.inside);
    if (own.inside) {
      room_.slots[threads_before(inside)] = own.entry / 4;
    } else if (rank < end) {
      room_.facets[rank - threads_before(inside)] = boundary_facet<D>(own.corners, own.entry);
      if (own.taken) {
        room_.outer[threads_before(outer)] = own.entry / 4;
      }
    }
    replaced_ = count_bits(inside);
    facets_ = replaced_ + 2;
    outer_ = count_bits(outer);
  }

  TAUT_INLINE void lock_if_unchanged(probe& own) const {
    lock(own);
    const quad corners = atomic_load(mesh_.corners(own.entry / 4));
    const quad twins = atomic_load(mesh_.twins(own.entry / 4));
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k <= D; ++k) {
      own.lost |=
          corners.at[k] != own.corners.at[k] || (own.inside && twins.at[k] != own.twins.at[k]);
    }
  }

  /// Breadth first, with a thread for each facet. All that reach one simplex test it, and the one
  /// that locks it lists it.
  TAUT_ALWAYS_INLINE insertion grow_together(std::uint32_t seed, mesh_index q,
                                             const plain_point<D>& at) {
    const auto rank = static_cast<std::uint32_t>(Team::rank());
    for (std::uint32_t first = 0, end = 1; first != end;) {
      const bool is_seed = first == 0;
      probe own;
      if (first + rank < end) {
        own = look_beyond(is_seed ? 4 * seed : room_.table[first + rank], is_seed, q, at);
      }
      first = detail::min(first + Team::size, end);
      if (const insertion result = list_together(own, is_seed, end); result != insertion::done) {
        give_up(own);
        return result;
      }
      Team::sync();
    }
    return insertion::done;
  }

  /// Adds the team's probes to the lists, and moves the end of the open facets. If it fails, it
  /// adds none.
  TAUT_ALWAYS_INLINE insertion list_together(const probe& own, bool is_seed, std::uint32_t& end) {
    const std::uint32_t growing = Team::ballot(own.taken && own.inside);
    const std::uint32_t bordering = Team::ballot(own.outside);
    const std::uint32_t outer = Team::ballot(own.taken && own.outside);
    if (Team::ballot(own.lost || own.undecided) != 0) {
      return Team::ballot(own.lost) != 0 ? insertion::contended : insertion::undecided;
    }
    if (is_seed && growing == 0) {
      return insertion::missed;
    }
    if (detail::max(replaced_ + count_bits(growing), facets_ + count_bits(bordering)) >
        room_.capacity) {
      return insertion::too_large;
    }
    if (own.taken && own.inside) {
      room_.slots[replaced_ + threads_before(growing)] = own.entry / 4;
      list_beyond(own, is_seed, room_.table + end + (D * threads_before(growing)));
    } else if (own.outside) {
      room_.facets[facets_ + threads_before(bordering)] = boundary_facet<D>(own.corners, own.entry);
      if (own.taken) {
        room_.outer[outer_ + threads_before(outer)] = own.entry / 4;
      }
    }
    end += (D * count_bits(growing)) + (is_seed ? 1 : 0);
    replaced_ += count_bits(growing);
    facets_ += count_bits(bordering);
    outer_ += count_bits(outer);
    return insertion::done;
  }

  locked_mesh<D> mesh_;
  vertex_tests<D> tests_;
  cavity<D> room_;
  std::uint32_t holder_;
  bool settles_;  ///< What the filter leaves open.
  std::uint32_t replaced_ = 0;
  std::uint32_t facets_ = 0;
  std::uint32_t outer_ = 0;
};

}  // namespace taut::detail
