// A merge sort of items whose number only the back end knows. The host queues every step that the
// most items might need, and each step reads their number and does what is left for it.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/backend.hpp>
#include <taut/sort/detail/indexed_pair.hpp>
#include <taut/sort/detail/tile_merge.hpp>

namespace taut::detail {

/// f(i) for each i < count(), which is at most `most`.
template <backend Backend, class Count, class F>
void for_each_counted(Backend& backend, std::size_t most, Count count, F f) {
  constexpr std::size_t enough_threads = std::size_t{1} << 17;
  const std::size_t threads = detail::min(most, enough_threads);
  const auto stride = [=] TAUT_LAMBDA(std::size_t first) {
    for (std::size_t i = first, end = count(); i < end; i += threads) {
      f(i);
    }
  };
  constexpr std::size_t weight = 32;
  backend.for_each(threads, stride, weight);
}

/// Items that a merge sort moves to and fro between two arrays.
template <class W>
struct counted_pairs {
  static constexpr std::size_t tile = 1024;
  using merging = tile_merge<indexed_pair<W>, lexicographic_order, tile>;

  const std::uint64_t* count;
  const first_index* fault;  ///< If it has one, there are no items.
  indexed_pair<W>* even;
  indexed_pair<W>* odd;
  std::size_t* lefts;

  [[nodiscard]] TAUT_INLINE std::size_t size() const { return fault->found() ? 0 : *count; }

  /// None if a run has all the pairs already. A run of 0 stands for the sort of each tile.
  [[nodiscard]] TAUT_INLINE std::size_t tiles(std::size_t run) const {
    return run < size() ? divide_up(size(), std::size_t{tile}) : 0;
  }

  [[nodiscard]] TAUT_INLINE indexed_pair<W>* in_runs_of(std::size_t run) const {
    return run <= tile || bit_width((run - 1) / tile) % 2 == 0 ? even : odd;
  }

  [[nodiscard]] TAUT_INLINE merging step(std::size_t run) const {
    return {in_runs_of(run), in_runs_of(2 * run), size(), {}, run, lefts};
  }

  TAUT_INLINE void split(std::size_t run, std::size_t t) const {
    const indexed_pair<W>* const from = in_runs_of(run);
    lefts[t] = run_pair<std::size_t>::around(t * tile, run, size())
                   .left_at(t * tile, [from](std::size_t i, std::size_t j) {
                     return lexicographic_order{}(from[i], from[j]);
                   });
  }
};

template <class W>
struct counted_merge {
  static constexpr int threads = counted_pairs<W>::merging::threads;
  using shared = counted_pairs<W>::merging::shared;

  counted_pairs<W> pairs;
  std::size_t run;
  std::size_t teams;

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& memory, std::size_t first) const {
    for (std::size_t t = first; t < pairs.tiles(run); t += teams) {
      pairs.step(run)(team, memory, t);
    }
  }
};

/// There are at most `most` items, in `even`. They end in in_runs_of(size()).
template <backend Backend, class W>
void sort_counted(Backend& backend, counted_pairs<W> pairs, std::size_t most) {
  constexpr std::size_t enough_teams = 1024;
  const std::size_t tiles = divide_up(most, std::size_t{counted_pairs<W>::tile});
  const std::size_t teams = detail::min(tiles, enough_teams);
  backend.for_each_team(teams, counted_merge<W>{pairs, 0, teams});
  for (std::size_t run = counted_pairs<W>::tile; run < most; run *= 2) {
    for_each_counted(
        backend, tiles, [=] TAUT_LAMBDA() { return pairs.tiles(run); },
        [=] TAUT_LAMBDA(std::size_t t) { pairs.split(run, t); });
    backend.for_each_team(teams, counted_merge<W>{pairs, run, teams});
  }
}

}  // namespace taut::detail
