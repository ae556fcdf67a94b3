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
  position point;
  std::uint32_t cone;  ///< From the round's first new triangle.
  std::uint32_t size;
};

struct insertion_round {
  /// A claim's rank is its round and then random bits, so that stale claims always lose and no
  /// chain of rivals is long.
  static constexpr int random_bits = 20;
  static constexpr std::uint32_t period = 1U << (32 - random_bits);

  mesh hulls;
  std::uint32_t number;  ///< From 1, below `period`.

  [[nodiscard]] TAUT_INLINE claim claim_of(std::uint32_t t) const {
    const std::uint32_t mixed = (t + (number * 0x632be5abU)) * 0x9e3779b1U;
    const std::uint32_t luck = ((mixed ^ (mixed >> 15)) * 0x85ebca6bU) >> (32 - random_bits);
    return make_claim((number << random_bits) | luck, t);
  }

  /// A point that would lose to its neighbour's stays out, and so spoils nobody's claim.
  TAUT_INLINE void stake(std::uint32_t t) const {
    if (hulls.bids[t] == 0) {
      return;
    }
    const claim mine = claim_of(t);
    for (const half_edge over : hulls.triangles[t].twin) {
      if (claim_of(over / 4) > mine && hulls.bids[over / 4] != 0) {
        return;
      }
    }
    hulls.stake(mine, bidder(hulls.bids[t]));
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
  }
};

/// Builds the cones of some points that do not get in each other's way. Returns how many triangles
/// that took, which is 0 only if no point waits.
template <backend Backend>
std::size_t insert_round(Backend& backend, mesh_pool& pool, std::size_t waiting,
                         std::uint32_t number) {
  const auto tally_word = allocate_zeroed<std::uint64_t>(backend, 1);
  const auto winner_array = allocate<winner>(backend, std::min<std::size_t>(waiting, pool.used));
  std::uint64_t* const tally = tally_word.data();
  winner* const winners = winner_array.data();
  const insertion_round before{pool.view, number};
  const std::size_t weight = waiting > pool.used / 8 ? test_weight : 1;
  backend.for_each(
      pool.used,
      [=] TAUT_HOST_DEVICE(std::size_t t) { before.stake(static_cast<std::uint32_t>(t)); }, weight);
  backend.for_each(
      pool.used,
      [=] TAUT_HOST_DEVICE(std::size_t t) {
        before.judge(static_cast<std::uint32_t>(t), *tally, winners);
      },
      weight);
  const std::uint64_t totals = backend.read(tally);
  const std::uint32_t first = extend(backend, pool, totals >> 32);
  const insertion_round after{pool.view, number};
  backend.for_each(
      static_cast<std::uint32_t>(totals),
      [=] TAUT_HOST_DEVICE(std::size_t k) { after.build(winners[k], first); }, 8 * test_weight);
  return totals >> 32;
}

template <backend Backend>
void move_lodgers(Backend& backend, growing_hulls& growing, bool at_random) {
  const mesh hulls = growing.pool.view;
  lodger* const lodgers = growing.lodgers.data();
  backend.for_each(growing.lodgers.size(), [=] TAUT_HOST_DEVICE(std::size_t k) {
    const lodger own = lodgers[k];
    if (own.triangle != none && !hulls.lives(own.triangle)) {
      lodgers[k].triangle = hulls.lodge(own.point, hulls.successor[own.triangle], at_random);
    }
  });
}

struct is_waiting {
  const lodger* lodgers;

  TAUT_INLINE bool operator()(std::size_t k) const { return lodgers[k].triangle != none; }
};

/// Drops the lodgers that are inside.
template <backend Backend>
void evict(Backend& backend, scratch<lodger>& lodgers) {
  const lodger* const from = lodgers.data();
  const selection waiting = select(backend, lodgers.size(), is_waiting{from});
  if (waiting.size < lodgers.size() - (lodgers.size() / 8)) {
    auto kept = allocate<lodger>(backend, waiting.size);
    lodger* const to = kept.data();
    const index_set set = waiting.set();
    backend.for_each(lodgers.size(), [=] TAUT_HOST_DEVICE(std::size_t k) {
      if (set.has(k)) {
        to[set.count_before(k)] = from[k];
      }
    });
    lodgers = std::move(kept);
  }
}

template <backend Backend>
void sweep_under_lodgers(Backend& backend, growing_hulls& growing) {
  const selection living = sweep(backend, growing.pool);
  const index_set set = living.set();
  lodger* const lodgers = growing.lodgers.data();
  backend.for_each(growing.lodgers.size(), [=] TAUT_HOST_DEVICE(std::size_t k) {
    if (const std::uint32_t t = lodgers[k].triangle; t != none) {
      lodgers[k].triangle = static_cast<std::uint32_t>(set.count_before(t));
    }
  });
}

/// Inserts every point that waits. With `keeps_history`, replaced triangles stay in the pool.
template <backend Backend>
void grow_in_rounds(Backend& backend, growing_hulls& growing, const hull3_tuning& tuning,
                    bool keeps_history) {
  constexpr std::size_t worth_tidying = 1024;
  constexpr std::uint32_t eviction_period = 6;
  const std::size_t points = growing.lodgers.size();
  const std::size_t usual_rounds = std::size_t{8} * bit_width(points);
  const std::size_t usual_triangles = 6 * points;
  mesh_pool& pool = growing.pool;
  std::size_t made = 0;
  std::size_t added = 0;
  for (std::size_t round = 0; growing.lodgers.size() != 0; ++round) {
    const auto number = static_cast<std::uint32_t>(round % (insertion_round::period - 1)) + 1;
    if (number == 1 && round != 0) {
      backend.zero(pool.view.claims, pool.used);
    }
    if (!keeps_history && pool.used + (2 * added) > pool.triangles.size()) {
      sweep_under_lodgers(backend, growing);
    }
    added = insert_round(backend, pool, growing.lodgers.size(), number);
    if (added == 0) {
      break;
    }
    made += added;
    move_lodgers(
        backend, growing,
        round >= tuning.patience * usual_rounds || made > tuning.patience * usual_triangles);
    if (number % eviction_period == 0 && growing.lodgers.size() > worth_tidying) {
      evict(backend, growing.lodgers);
    }
  }
  growing.lodgers = {};
}

}  // namespace taut::detail
