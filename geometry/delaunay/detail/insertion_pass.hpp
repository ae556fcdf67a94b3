// One pass over a level's new vertices, or over those that an earlier pass put off. A team takes a
// run of them along the curve, so each walk starts where the last one ended.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/prefetch.hpp>
#include <taut/geometry/delaunay/detail/inserter.hpp>
#include <taut/geometry/delaunay/detail/levels.hpp>

namespace taut::detail {

struct pass_tally {
  std::uint64_t used;  ///< Slots handed out. It may pass the mesh's capacity.
  std::uint32_t put_off;
  std::uint32_t contended;
  std::uint32_t too_costly;
};

/// A triangulation as it grows. Each group's simplices hang together, and touch no other's.
template <int D>
struct growing_mesh {
  locked_mesh<D> mesh;
  vertex_tests<D> tests;
  sample_tree tree;
  segment_list groups;
  const std::uint32_t* group_at;  ///< Each vertex's. Null if there is one group.
  vertex_starts starts;
  pass_tally* tally;

  [[nodiscard]] TAUT_INLINE std::uint32_t group_of(mesh_index v) const {
    return group_at != nullptr ? group_at[v] : 0;
  }

  void prefetch_vertex(mesh_index v) const {
    prefetch_on_host(tests.vertices + v);
    prefetch_on_host(starts.slots + v);
    mesh.prefetch(pair_of(v, groups.count));
  }

  /// A CPU's run will soon come to the vertices further along the curve, and to the simplices at
  /// them.
  TAUT_INLINE void prefetch_beyond([[maybe_unused]] mesh_index q, [[maybe_unused]] int h) const {
#ifndef __CUDA_ARCH__
    // In the plane, a point's neighbours are often hundreds of places further along.
    constexpr std::uint32_t nodes_ahead = D == 2 ? 512 : 8;
    if (const std::uint32_t node = (q >> (h + 1)) + nodes_ahead;
        node < tree.nodes_at(h + 1) && tree.vertices > 10'000) {
      const mesh_index v = tree.vertex(h + 1, node);
      if constexpr (D == 2) {
        prefetch_vertex(v);
        prefetch_vertex(detail::min(tree.newcomer(h, node), tree.vertices - 1));
      } else {
        prefetch_on_host(tests.vertices + v);
        prefetch_on_host(
            tests.vertices +
            detail::min<std::size_t>(v + (std::size_t{nodes_ahead} << (h + 1)), tree.vertices));
        mesh.prefetch(starts[v]);
      }
    }
#endif
  }

  /// At the nearest of those vertices that are close to q on the curve, for q new at height h.
  [[nodiscard]] TAUT_INLINE std::uint32_t start_for(mesh_index q, int h) const {
    const std::uint32_t group = group_of(q);
    std::uint32_t best = starts[groups.begin(group)];
    double least = 0x1p1023;
    for (std::uint32_t node = detail::max(q >> (h + 1), 1U) - 1;
         node < detail::min((q >> (h + 1)) + 2, tree.nodes_at(h + 1)); ++node) {
      const mesh_index v = tree.vertex(h + 1, node);
      const std::uint32_t start = starts[v];
      if (const double distance = tests.rough_distance(v, q);
          start != 0 && group_of(v) == group && !(distance > least)) {
        least = distance;
        best = start;
      }
    }
    return best;
  }
};

template <int D>
struct insertion_pass {
  /// A walk that takes more steps starts again, nearer and with exact tests.
  static constexpr std::uint32_t rough_steps = 40;

  /// In nanoseconds: each failure may make a pause longer by a good part of an attempt.
  static constexpr std::uint32_t pause_step = 4096;

  growing_mesh<D> all;
  int height;
  const mesh_index* listed;  ///< Null for the level's newcomers.
  std::uint32_t count;
  std::uint32_t run;       ///< So many for each team.
  std::uint32_t capacity;  ///< Of a team's cavity. Its walks are limited to match.
  std::uint32_t attempts;  ///< For each vertex, while others are in the way.
  mesh_index* put_off;

  [[nodiscard]] std::size_t teams() const { return divide_up(count, run); }

  template <class Team, bool Shared>
  TAUT_ALWAYS_INLINE void work(std::uint32_t team, quad* memory) const {
    inserter<D, Team, Shared> own{all.mesh,
                                  all.tests,
                                  cavity<D>::in(memory, capacity),
                                  {all.groups.count, &all.tally->used, all.mesh.capacity},
                                  all.starts,
                                  team};
    cursor next{detail::min(count, team * run), detail::min(count, (team + 1) * run)};
    if constexpr (Team::size > 1) {
      if (all.tests.has_doubles() && listed == nullptr) {
        insert_run<Team, true>(own, next);
      }
    }
    insert_run<Team, false>(own, next);
  }

 private:
  /// Where a team is in its run.
  struct cursor {
    std::uint32_t k;
    std::uint32_t end;
    std::uint32_t t = 0;            ///< Where its next walk starts,
    std::uint32_t group = nowhere;  ///< if the vertex is of this group.
    std::uint32_t failures = 0;
    bool exact = false;
  };

  /// The pass's vertex k, or `nowhere` if there is none or it is in already.
  [[nodiscard]] TAUT_INLINE mesh_index vertex_to_add(std::uint32_t k) const {
    const mesh_index q = listed != nullptr ? listed[k] : all.tree.newcomer(height, k);
    if (q == nowhere) {
      return q;
    }
    prefetch_on_device<2>(all.tests.vertices + q);
    return all.starts[q] == 0 ? q : nowhere;
  }

  /// With `Filtered`, it stops at the first vertex that needs more than the filter.
  template <class Team, bool Filtered, class Inserter>
  TAUT_ALWAYS_INLINE void insert_run(Inserter& own, cursor& next) const {
    mesh_index ahead = nowhere;  // Each thread has one of the vertices before `fetched`.
    for (std::uint32_t fetched = next.k; next.k < next.end;) {
      if (next.k == fetched) {
        ahead = next.k + Team::rank() < next.end ? vertex_to_add(next.k + Team::rank()) : nowhere;
        fetched += Team::size;
      }
      const mesh_index q = Team::broadcast(ahead, static_cast<int>(next.k + Team::size - fetched));
      if (q == nowhere) {
        ++next.k;
        continue;
      }
      const plain_point<D> at = all.tests.plain(q);
      all.prefetch_beyond(q, height);
      if (all.group_of(q) != next.group) {
        next.t = all.start_for(q, height);
        next.group = all.group_of(q);
      }
      const rigour settling =
          all.tests.has_doubles() && !next.exact ? rigour::rough_walk : rigour::exact;
      const rigour allowed = Filtered ? rigour::filter : settling;
      const bool is_first = !next.exact && listed == nullptr;
      insertion result =
          own.walk(next.t, q, at, is_first || allowed != rigour::exact ? rough_steps : 8 * capacity,
                   allowed);
      if (result == insertion::done) {
        result = own.insert(next.t, q, at, detail::min(next.end - next.k - 1, 256U), allowed);
      }
      if (Filtered && result != insertion::done && result != insertion::contended) {
        return;
      }
      advance<Team>(next, q, result);
    }
  }

  template <class Team>
  TAUT_ALWAYS_INLINE void advance(cursor& next, mesh_index q, insertion result) const {
    if ((result == insertion::missed || result == insertion::too_far) && !next.exact) {
      next.exact = true;
      next.group = result == insertion::too_far ? nowhere : next.group;
    } else if (met_others(result) && ++next.failures < attempts) {
      Team::pause(static_cast<std::uint32_t>(hash((std::uint64_t{q} << 8) + next.failures)) %
                  (pause_step * next.failures));
    } else {
      if (result != insertion::done && Team::rank() == 0) {
        defer(q, result);
      }
      const bool is_near = listed == nullptr && result == insertion::done;
      next = {next.k + 1, next.end, next.t, is_near ? next.group : nowhere};
    }
  }

  /// After an exact walk, only another team's work can make an insertion miss.
  TAUT_INLINE static bool met_others(insertion result) {
    return result == insertion::contended || result == insertion::missed;
  }

  TAUT_INLINE void defer(mesh_index q, insertion cause) const {
    put_off[atomic_add(all.tally->put_off, 1)] = q;
    if (cause != insertion::no_slots) {
      atomic_add(met_others(cause) ? all.tally->contended : all.tally->too_costly, 1);
    }
  }
};

/// A team's own room on the host. Larger cavities get scratch memory.
constexpr std::uint32_t host_cavity = 256;

template <int D, bool Shared>
[[gnu::flatten]] void work_on_host(const insertion_pass<D>& pass, std::uint32_t team,
                                   quad* memory) {
  quad own[cavity<D>::quads_for(host_cavity)];
  pass.template work<lone_thread, Shared>(team, memory != nullptr ? memory : &own[0]);
}

/// `memory` has a cavity for each team, or is null if the pass has the back end's first capacity.
template <int D, backend Backend>
  requires(Backend::space == memory_space::host)
void run_pass(Backend& backend, const insertion_pass<D>& pass, quad* memory) {
  const bool shared = pass.teams() > 1;
  const auto work = [&](std::size_t team) {
    quad* const own =
        memory != nullptr ? memory + (team * cavity<D>::quads_for(pass.capacity)) : nullptr;
    (shared ? work_on_host<D, true>
            : work_on_host<D, false>)(pass, static_cast<std::uint32_t>(team), own);
  };
  backend.for_each(pass.teams(), work, 100 * std::size_t{pass.run});
}

}  // namespace taut::detail

#ifdef __CUDACC__
#include <taut/geometry/delaunay/detail/insertion_pass_cuda.cuh>
#endif
