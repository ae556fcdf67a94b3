// The chains of what a cull usually leaves: a few thousand points, none far inside.
//
// Every point that is not convex between its two neighbours goes, all at once, until none is left.
// That takes about ten rounds of one test each, where merging takes a hundred dependent steps. But
// a long arc hidden behind one far point goes a point a round, so the rounds are limited.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/sorted_points.hpp>

namespace taut::detail {

/// A team task, with a team for the lower chain and one for the upper.
template <coordinate T>
struct chain_pruning {
  static constexpr int threads = 1024;
  static constexpr int most_rounds = 32;
  using shared = nothing_shared;
  static_assert(team_select_limit <= 1 << 16, "positions are 16 bits");

  sorted_points<T> points;
  std::uint16_t* lists;  ///< For each chain, room for two lists of positions.
  int* lengths;          ///< For each chain; 0 if the rounds ran out.

  [[nodiscard]] TAUT_INLINE std::uint16_t* list(std::size_t chain, int round) const {
    return lists + (((2 * chain) + (round % 2)) * points.size);
  }

  /// A round that drops nothing leaves the finished chain in both lists.
  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& /*unused*/, std::size_t chain) const {
    const sign turn = chain == 0 ? sign::positive : sign::negative;
    int length = team.select(
        static_cast<int>(points.size),
        [&](int i) {
          const chain_membership in = points.membership(i);
          return chain == 0 ? in.lower : in.upper;
        },
        [&](int i, int place) { list(chain, 0)[place] = static_cast<std::uint16_t>(i); });
    int before = 0;
    for (int round = 0; round < most_rounds && length != before; ++round) {
      const std::uint16_t* const from = list(chain, round);
      before = length;
      length = team.select(
          before,
          [&](int i) {
            return i == 0 || i + 1 == before ||
                   orientation(points[from[i - 1]], points[from[i]], points[from[i + 1]]) == turn;
          },
          [&](int i, int place) { list(chain, round + 1)[place] = from[i]; });
    }
    team.for_each(1, [&](int) { lengths[chain] = length == before ? length : 0; });
  }
};

template <coordinate T>
struct pruned_chains {
  scratch<std::uint16_t> lists;
  chain_pruning<T> pruning;
  std::size_t lower_vertices;
  std::size_t vertices;
};

/// Requires at most team_select_limit points. Gives nothing if the rounds ran out.
template <backend Backend, coordinate T>
std::optional<pruned_chains<T>> prune_chains(Backend& backend, sorted_points<T> points) {
  auto lists = allocate<std::uint16_t>(backend, 4 * points.size);
  const auto lengths = allocate<int>(backend, 2);
  const chain_pruning<T> pruning{points, lists.data(), lengths.data()};
  backend.for_each_team(2, pruning);
  std::array<int, 2> found{};
  backend.copy_to_host(found.data(), lengths.data(), found.size());
  const auto [lower, upper] = found;
  if (lower == 0 || upper == 0) {
    return std::nullopt;
  }
  return pruned_chains<T>{.lists = std::move(lists),
                          .pruning = pruning,
                          .lower_vertices = static_cast<std::size_t>(lower),
                          .vertices = static_cast<std::size_t>(detail::max(lower + upper - 2, 1))};
}

template <backend Backend, coordinate T>
void write_ring(Backend& backend, const pruned_chains<T>& chains, ring_output<T> ring) {
  const sorted_points<T> points = chains.pruning.points;
  const std::uint16_t* const lower = chains.pruning.list(0, 0);
  const std::uint16_t* const upper = chains.pruning.list(1, 0);
  const std::size_t lower_vertices = chains.lower_vertices;
  const std::size_t vertices = chains.vertices;
  backend.for_each(vertices, [=] TAUT_LAMBDA(std::size_t place) {
    ring.put(place, points, place < lower_vertices ? lower[place] : upper[vertices - place]);
  });
}

}  // namespace taut::detail
