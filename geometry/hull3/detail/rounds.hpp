// Parallel insertion. In each round, every triangle's highest point claims what it sees; those that
// hold on to their claims build their cones; and the points above replaced triangles move on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/hull3/detail/seeds.hpp>
#include <taut/geometry/hull3/detail/tuning.hpp>

namespace taut::detail {

struct winner {
  std::uint32_t root;
  mesh_index point;
  std::uint32_t cone;  ///< From the round's first new triangle.
  std::uint32_t size;
};

struct insertion_round {
  /// A claim's rank is its round, so that stale claims always lose; the octave of its bid; and
  /// random bits, so that no chain of equal rivals is long. By chance alone, a point that sees much
  /// would seldom win, and would see ever more as its rivals refined the mesh beneath it.
  static constexpr int random_bits = 12;
  static constexpr std::uint32_t period = 1U << (32 - octave_bits - random_bits);

  hull_mesh hulls;
  std::uint32_t number;  ///< From 1, below `period`.

  /// Just one triangle in each 2^this takes part. Where points wait everywhere, all but one in
  /// fifty would lose anyway.
  int thinning;

  [[nodiscard]] TAUT_INLINE std::uint32_t random_rank(std::uint32_t key) const {
    const std::uint32_t mixed = (key + (number * 0x632be5abU)) * 0x9e3779b1U;
    return ((mixed ^ (mixed >> 15)) * 0x85ebca6bU) >> (32 - random_bits);
  }

  [[nodiscard]] TAUT_INLINE claim claim_of(std::uint32_t t) const {
    const auto octave = static_cast<std::uint32_t>(hulls.bids[t] >> (64 - octave_bits));
    return make_claim((((number << octave_bits) | octave) << random_bits) | random_rank(t), t);
  }

  /// The triangle that takes part from the kth such stretch.
  [[nodiscard]] TAUT_INLINE std::uint32_t contender(std::size_t k) const {
    const auto stretch = static_cast<std::uint32_t>(k);
    return (stretch << thinning) | (random_rank(~stretch) >> (random_bits - thinning));
  }

  /// A point that would lose to its neighbour's stays out, and so spoils nobody's claim.
  TAUT_INLINE void claim_cavity(std::uint32_t t) const {
    if (hulls.bids[t] == 0) {
      return;
    }
    const claim mine = claim_of(t);
    for (const half_edge over : hulls.simplices[t].twin) {
      if (thinning == 0 && hulls.bids[over / 4] != 0 && claim_of(over / 4) > mine) {
        return;
      }
    }
    hulls.claim_cavity(mine, bidder(hulls.bids[t]));
  }

  /// `tally` has the winners in its low half and their new triangles in its high one.
  TAUT_INLINE void judge(std::uint32_t t, std::uint64_t& tally, winner* winners) const {
    if (hulls.bids[t] == 0 || hulls.claims[t] != claim_of(t)) {
      return;
    }
    if (const std::uint32_t size = hulls.horizon(claim_of(t)); size != 0) {
      const std::uint64_t before = atomic_add(tally, (std::uint64_t{size} << 32) | 1);
      winners[static_cast<std::uint32_t>(before)] = {
          t, bidder(hulls.bids[t]), static_cast<std::uint32_t>(before >> 32), size};
    }
  }

  TAUT_INLINE void build(const winner& won, std::uint32_t first) const {
    hulls.build_cone(claim_of(won.root), won.point, first + won.cone, won.size,
                     [&](std::uint32_t t) { hulls.bids[t] = 0; });
    for (std::uint32_t k = 0; k < won.size; ++k) {
      hulls.record_area(first + won.cone + k);
    }
  }
};

struct round_yield {
  std::size_t cones = 0;
  std::size_t triangles = 0;
};

/// Builds the cones of some points that do not get in each other's way. With no thinning, there is
/// one unless no point waits.
template <backend Backend>
round_yield insert_round(Backend& backend, mesh_pool<hull_mesh>& pool, std::size_t waiting,
                         std::uint32_t number, int thinning) {
  const std::size_t contenders = pool.used >> thinning;
  const auto tally_word = allocate_zeroed<std::uint64_t>(backend, 1);
  const auto winner_array = allocate<winner>(backend, std::min(waiting, contenders));
  std::uint64_t* const tally = tally_word.data();
  winner* const winners = winner_array.data();
  const insertion_round before{pool.view, number, thinning};
  const std::size_t weight = waiting > pool.used / 8 ? test_weight : 1;
  const auto claim_cavity = [=]
      TAUT_LAMBDA(std::size_t k) { before.claim_cavity(before.contender(k)); };
  const auto judge = [=]
      TAUT_LAMBDA(std::size_t k) { before.judge(before.contender(k), *tally, winners); };
  backend.for_each(contenders, claim_cavity, weight);
  backend.for_each(contenders, judge, weight);
  const std::uint64_t totals = backend.read(tally);
  const round_yield made{static_cast<std::uint32_t>(totals), totals >> 32};
  const std::uint32_t first = extend(backend, pool, made.triangles);
  const insertion_round after{pool.view, number, thinning};
  const auto build = [=] TAUT_LAMBDA(std::size_t k) { after.build(winners[k], first); };
  backend.for_each(made.cones, build, 8 * test_weight);
  return made;
}

template <backend Backend>
void update_conflicts(Backend& backend, growing_hulls& growing, bool at_random) {
  const hull_mesh hulls = growing.pool.view;
  conflict* const conflicts = growing.conflicts.data();
  backend.for_each(growing.conflicts.size(), [=] TAUT_LAMBDA(std::size_t k) {
    const conflict own = conflicts[k];
    if (own.triangle != nowhere && !hulls.lives(own.triangle)) {
      conflicts[k].triangle =
          hulls.find_conflict(own.point, hulls.successor[own.triangle], at_random);
    }
  });
}

struct is_waiting {
  const conflict* conflicts;

  TAUT_INLINE bool operator()(std::size_t k) const { return conflicts[k].triangle != nowhere; }
};

/// Drops the conflicts that are inside.
template <backend Backend>
void drop_inner_points(Backend& backend, scratch<conflict>& conflicts) {
  const conflict* const from = conflicts.data();
  const selection waiting = select(backend, conflicts.size(), is_waiting{from});
  if (waiting.size < conflicts.size() - (conflicts.size() / 8)) {
    auto kept = allocate<conflict>(backend, waiting.size);
    conflict* const to = kept.data();
    for_each_dense_member(backend, waiting, [=] TAUT_LAMBDA(std::size_t k, std::uint64_t place) {
      to[place] = from[k];
    });
    conflicts = std::move(kept);
  }
}

template <backend Backend>
void sweep_with_conflicts(Backend& backend, growing_hulls& growing, const hull3_tuning& tuning) {
  const scratch<std::uint32_t> renumbered =
      sweep(backend, growing.pool, tuning.cached_points, tuning.sorting);
  const std::uint32_t* const places = renumbered.data();
  conflict* const conflicts = growing.conflicts.data();
  backend.for_each(growing.conflicts.size(), [=] TAUT_LAMBDA(std::size_t k) {
    if (const std::uint32_t t = conflicts[k].triangle; t != nowhere) {
      conflicts[k].triangle = places[t];
    }
  });
}

/// Inserts every point that waits. With `keeps_history`, replaced triangles stay in the pool.
template <backend Backend>
void grow_in_rounds(Backend& backend, growing_hulls& growing, const hull3_tuning& tuning,
                    bool keeps_history) {
  constexpr std::size_t worth_tidying = 1024;
  constexpr std::uint32_t compaction_period = 6;
  const std::size_t points = growing.conflicts.size();
  const std::size_t usual_rounds = std::size_t{24} * bit_width(points);
  const std::size_t usual_triangles = 6 * points;
  mesh_pool<hull_mesh>& pool = growing.pool;
  std::size_t made = 0;
  round_yield last;
  for (std::size_t round = 0; growing.conflicts.size() != 0; ++round) {
    const auto number = static_cast<std::uint32_t>(round % (insertion_round::period - 1)) + 1;
    if (number == 1 && round != 0) {
      backend.zero(pool.view.claims, pool.used);
    }
    if (!keeps_history && pool.used + (2 * last.triangles) > pool.simplices.size()) {
      sweep_with_conflicts(backend, growing, tuning);
    }
    const int thinning = pool.used <= tuning.unthinned_triangles
                             ? 0
                             : std::min(bit_width(last.cones * 1024 / pool.used), 3);
    last = insert_round(backend, pool, growing.conflicts.size(), number, thinning);
    if (last.cones == 0 && thinning == 0) {
      break;
    }
    made += last.triangles;
    update_conflicts(
        backend, growing,
        round >= tuning.patience * usual_rounds || made > tuning.patience * usual_triangles);
    if (number % compaction_period == 0 && growing.conflicts.size() > worth_tidying) {
      drop_inner_points(backend, growing.conflicts);
    }
  }
  growing.conflicts = {};
}

}  // namespace taut::detail
