// The rounds of rounds.hpp with no word to the host, in memory that is enough for any points.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/whole_team.hpp>
#include <taut/geometry/hull3/detail/rounds.hpp>

namespace taut::detail {

/// A task for as_one_team. It leaves every triangle of the pool either living or replaced.
struct queued_rounds {
  /// At most 2 n triangles live, and a cone has at most n + 1.
  static std::size_t room_for(std::size_t points) { return (3 * points) + seed_triangles; }

  hull_mesh hulls;
  std::size_t room;
  triangle_mesh spare;    ///< Room for the living triangles.
  std::uint32_t* places;  ///< For each of the pool's.
  conflict* conflicts;
  conflict* spare_conflicts;
  std::size_t points;
  work_limits usual;
  round_tally* tally;
  std::uint32_t* counter;

  TAUT_CALLS_ANYTHING
  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team) const {
    conflict* list = conflicts;
    std::size_t waiting = points;
    std::uint32_t used = seed_triangles;
    for (std::size_t round = 0, made = 0;; ++round) {
      const insertion_round now{hulls, used, room, tally, insertion_round::number_of(round), 0};
      if (now.number == 1) {
        team.for_each(used, [&](std::size_t t) { hulls.claims[t] = 0; });
      }
      team.for_each(now.contenders() + 1, [&](std::size_t k) { now.claim_cavity(k); });
      team.for_each(now.contenders(), [&](std::size_t k) { now.build(k); });
      const round_tally found = team.read(tally);
      if (found.wanted().cones == 0) {
        break;
      }
      team.for_each(found.built() + waiting, [&](std::size_t k) {
        now.settle(k, found.built(), list, usual.passed(round, made));
      });
      used += found.built();
      made += found.built();
      if (now.number % insertion_round::tidying_period == 0) {
        const conflict* const from = list;
        list = list == conflicts ? spare_conflicts : conflicts;
        waiting = number_off(team, waiting, is_waiting{from},
                             [&](std::size_t k, std::uint32_t place) { list[place] = from[k]; });
      }
      if (used + std::size_t{found.wanted().triangles} > room) {
        used = compact(team, used, list, waiting);
      }
    }
    team.for_each(room - used, [&](std::size_t k) { hulls.successor[used + k] = nowhere; });
  }

 private:
  /// put(i, place) for each i with keep(i), in any order. Returns their number.
  TAUT_CALLS_ANYTHING
  template <class Team, class Keep, class Put>
  [[nodiscard]] TAUT_INLINE std::uint32_t number_off(Team team, std::size_t count, Keep keep,
                                                     Put put) const {
    team.for_each(1, [&](std::size_t /*only*/) { *counter = 0; });
    team.for_each(count, [&](std::size_t i) {
      if (keep(i)) {
        put(i, atomic_add(*counter, 1));
      }
    });
    return team.read(counter);
  }

  /// Moves the living triangles to the front, and returns their number.
  TAUT_CALLS_ANYTHING
  template <class Team>
  TAUT_INLINE std::uint32_t compact(Team team, std::uint32_t used, conflict* list,
                                    std::size_t waiting) const {
    const std::uint32_t living =
        number_off(team, used, is_living{hulls.successor},
                   [&](std::size_t t, std::uint32_t place) { places[t] = place; });
    team.for_each(used, [&](std::size_t t) {
      if (hulls.lives(t)) {
        spare.adopt(hulls, t, places);
      }
    });
    team.for_each(living, [&](std::size_t t) {
      hulls.put(static_cast<std::uint32_t>(t), spare.simplices[t]);
      hulls.bids[t] = spare.bids[t];
    });
    team.for_each(waiting, [&](std::size_t k) { renumber(list[k], places); });
    return living;
  }
};

/// The mesh of one hull, with every triangle of its pool in use.
template <backend Backend>
growing_hulls queue_rounds(Backend& backend, const mesh_points& points, int patience) {
  const std::size_t size = points.size();
  if (queued_rounds::room_for(size) > most_simplices) {
    throw_too_large("points", (most_simplices - seed_triangles) / 3);
  }
  growing_hulls grown =
      seed_hulls(backend, points, {nullptr, 1, size}, queued_rounds::room_for(size));
  const std::size_t room = grown.pool.simplices.size();
  const hull_pool spare = hull_pool::of(backend, grown.pool.view, 0, 2 * size);
  const auto places = allocate<std::uint32_t>(backend, room);
  const auto spare_conflicts = allocate<conflict>(backend, size);
  const auto tally = allocate<round_tally>(backend, 1);
  const auto counter = allocate<std::uint32_t>(backend, 1);
  as_one_team(backend,
              queued_rounds{grown.pool.view, room, spare.view, places.data(),
                            grown.conflicts.data(), spare_conflicts.data(), size,
                            work_limits::of(size, patience), tally.data(), counter.data()});
  grown.pool.used = static_cast<std::uint32_t>(room);
  grown.conflicts = {};
  return grown;
}

}  // namespace taut::detail
