// Parallel insertion. In each round, every triangle's highest point claims what it sees; those that
// hold on to their claims build their cones; and the points above replaced triangles move on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/spread.hpp>
#include <taut/geometry/hull3/detail/seeds.hpp>
#include <taut/geometry/hull3/detail/tuning.hpp>

namespace taut::detail {

/// Some winners, and the triangles of their cones.
struct round_yield {
  std::uint32_t cones = 0;
  std::uint32_t triangles = 0;
};

/// What a round's winners ask for, in turn. Those that find no room wait for a later round.
struct round_tally {
  std::uint64_t asked = 0;  ///< A round_yield, with the triangles in the high half.
  first_index refused;      ///< The first triangle that was not built.

  [[nodiscard]] TAUT_INLINE round_yield wanted() const {
    return {static_cast<std::uint32_t>(asked), static_cast<std::uint32_t>(asked >> 32)};
  }
  [[nodiscard]] TAUT_INLINE std::uint32_t built() const {
    return refused.found() ? static_cast<std::uint32_t>(refused.index()) : wanted().triangles;
  }
};

/// The farthest point goes in first until the work passes these limits. See hull3_tuning::patience.
struct work_limits {
  std::size_t rounds;
  std::size_t triangles;

  static work_limits of(std::size_t points, int patience) {
    return {std::size_t{24} * patience * bit_width(points), std::size_t{6} * patience * points};
  }

  [[nodiscard]] TAUT_INLINE bool passed(std::size_t round, std::size_t made) const {
    return round >= rounds || made > triangles;
  }
};

struct insertion_round {
  /// A claim's rank is its round, so that stale claims always lose; the octave of its bid; and
  /// random bits, so that no chain of equal rivals is long. By chance alone, a point that sees much
  /// would seldom win, and would see ever more as its rivals refined the mesh beneath it.
  static constexpr int random_bits = 12;
  static constexpr std::uint32_t period = 1U << (32 - octave_bits - random_bits);

  /// The conflicts that are inside are dropped once in so many rounds.
  static constexpr std::uint32_t tidying_period = 6;

  /// From 1, below `period`. The claims must be cleared when it is 1 again.
  TAUT_INLINE static std::uint32_t number_of(std::size_t round) {
    return static_cast<std::uint32_t>(round % (period - 1)) + 1;
  }

  hull_mesh hulls;
  std::uint32_t used;  ///< Of the pool's triangles,
  std::size_t room;    ///< of which there are so many.
  round_tally* tally;
  std::uint32_t number;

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

  [[nodiscard]] TAUT_INLINE std::size_t contenders() const { return used >> thinning; }

  /// The triangle that takes part from the kth such stretch.
  [[nodiscard]] TAUT_INLINE std::uint32_t contender(std::size_t k) const {
    const auto stretch = static_cast<std::uint32_t>(k);
    return (stretch << thinning) | (random_rank(~stretch) >> (random_bits - thinning));
  }

  /// For each k <= contenders(). A point that would lose to its neighbour's stays out, and so
  /// spoils nobody's claim.
  TAUT_INLINE void claim_cavity(std::size_t k) const {
    if (k == contenders()) {
      *tally = {};
      return;
    }
    const std::uint32_t t = contender(k);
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

  /// For each k < contenders(), once all have claimed. A winner builds its cone at once, while its
  /// cavity is in the cache. Only it touches the bids there.
  TAUT_INLINE void build(std::size_t k) const {
    const std::uint32_t t = contender(k);
    const claim mine = hulls.claims[t];
    if (static_cast<half_edge>(mine) != (4 * t) + 3 || hulls.bids[t] == 0 || mine != claim_of(t)) {
      return;
    }
    const std::uint32_t size = hulls.horizon(mine);
    if (size == 0) {
      return;
    }
    const auto before =
        static_cast<std::uint32_t>(atomic_add(tally->asked, (std::uint64_t{size} << 32) | 1) >> 32);
    if (std::size_t{before} + size > room - used) {
      tally->refused.report(before);
      return;
    }
    hulls.build_cone<true>(mine, bidder(hulls.bids[t]), used + before, size,
                           [&](std::uint32_t old) { hulls.bids[old] = 0; });
  }

  /// Once all have built. The first `linkers` values of k link the cones, and each later one moves
  /// a conflict on, which needs no links.
  TAUT_INLINE void settle(std::size_t k, std::size_t linkers, conflict* conflicts,
                          bool at_random) const {
    if (k < linkers) {
      for (std::size_t t = k, built = tally->built(); t < built; t += linkers) {
        hulls.link(used + static_cast<std::uint32_t>(t));
      }
    } else if (const conflict was = conflicts[k - linkers];
               was.triangle != nowhere && !hulls.lives(was.triangle)) {
      conflicts[k - linkers].triangle =
          hulls.find_conflict(was.point, hulls.successor[was.triangle], at_random);
    }
  }
};

/// Inserts some points that do not get in each other's way. With no thinning, one wins unless no
/// point waits. The cones are linked by `linkers` threads, best about one for each triangle.
template <backend Backend>
round_tally insert_round(Backend& backend, growing_hulls& growing, const insertion_round round,
                         std::size_t linkers, bool at_random) {
  const std::size_t waiting = growing.conflicts.size();
  conflict* const conflicts = growing.conflicts.data();
  const std::size_t weight = waiting > round.used / 8 ? test_weight : 1;
  const auto claim_cavity = [=] TAUT_LAMBDA(std::size_t k) { round.claim_cavity(k); };
  const auto build = [=] TAUT_LAMBDA(std::size_t k) { round.build(k); };
  const auto settle = [=]
      TAUT_LAMBDA(std::size_t k) { round.settle(k, linkers, conflicts, at_random); };
  for_each_apart(backend, round.contenders() + 1, claim_cavity, weight);
  for_each_apart(backend, round.contenders(), build, weight);
  const round_tally made =
      backend.read_before(round.tally, [&] { backend.for_each(linkers + waiting, settle); });
  growing.pool.used += made.built();
  return made;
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

TAUT_INLINE void renumber(conflict& own, const std::uint32_t* places) {
  if (own.triangle != nowhere) {
    own.triangle = places[own.triangle];
  }
}

template <backend Backend>
void compact_with_conflicts(Backend& backend, growing_hulls& growing, const hull3_tuning& tuning) {
  const scratch<std::uint32_t> renumbered =
      compact(backend, growing.pool, tuning.cached_points, tuning.sorting);
  const std::uint32_t* const places = renumbered.data();
  conflict* const conflicts = growing.conflicts.data();
  backend.for_each(growing.conflicts.size(),
                   [=] TAUT_LAMBDA(std::size_t k) { renumber(conflicts[k], places); });
}

/// Inserts every point that waits. With `keeps_history`, replaced triangles stay in the pool.
template <backend Backend>
void grow_in_rounds(Backend& backend, growing_hulls& growing, const hull3_tuning& tuning,
                    bool keeps_history) {
  constexpr std::size_t worth_tidying = 1024;
  const work_limits usual = work_limits::of(growing.conflicts.size(), tuning.patience);
  const auto tally = allocate<round_tally>(backend, 1);
  hull_pool& pool = growing.pool;
  std::size_t made = 0;
  round_yield last;
  for (std::size_t round = 0; growing.conflicts.size() != 0; ++round) {
    const std::uint32_t number = insertion_round::number_of(round);
    if (number == 1 && round != 0) {
      backend.zero(pool.view.claims, pool.used);
    }
    if (!keeps_history && pool.used + (std::size_t{2} * last.triangles) > pool.simplices.size()) {
      compact_with_conflicts(backend, growing, tuning);
    }
    reserve(backend, pool, last.triangles);
    const int thinning = pool.used <= tuning.unthinned_triangles
                             ? 0
                             : std::min(bit_width(std::size_t{1024} * last.cones / pool.used), 3);
    const round_tally found = insert_round(
        backend, growing,
        {pool.view, pool.used, pool.simplices.size(), tally.data(), number, thinning},
        std::max<std::size_t>(last.triangles, (pool.used / 16) + 32), usual.passed(round, made));
    last = found.wanted();
    if (last.cones == 0 && thinning == 0) {
      break;
    }
    made += found.built();
    if (number % insertion_round::tidying_period == 0 && growing.conflicts.size() > worth_tidying) {
      drop_inner_points(backend, growing.conflicts);
    }
  }
  growing.conflicts = {};
}

}  // namespace taut::detail
