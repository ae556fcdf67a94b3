// The 2D hull with no wait for the back end, so that a CUDA graph can hold it.
//
// The host never learns how many points the cull has kept. It queues every step that all of them
// might need, and each step reads their number and does what is left for it.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <taut/geometry/hull2/detail/hull2_call.hpp>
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
  backend.for_each(threads, stride, leaf_points);
}

/// The survivors, which a merge sort moves to and fro between two arrays.
template <coordinate W>
struct counted_points {
  static constexpr std::size_t tile = 1024;
  using merging = tile_merge<indexed_pair<W>, lexicographic_order, tile>;

  const cull_tally* tally;
  indexed_pair<W>* even;
  indexed_pair<W>* odd;
  std::size_t* lefts;

  [[nodiscard]] TAUT_INLINE std::size_t size() const {
    return tally->non_finite.found() ? 0 : tally->kept;
  }

  /// None if a run has all the points already. A run of 0 stands for the sort of each tile.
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

template <coordinate W>
struct counted_merge {
  static constexpr int threads = counted_points<W>::merging::threads;
  using shared = counted_points<W>::merging::shared;

  counted_points<W> points;
  std::size_t run;
  std::size_t teams;

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& memory, std::size_t first) const {
    for (std::size_t t = first; t < points.tiles(run); t += teams) {
      points.step(run)(team, memory, t);
    }
  }
};

template <backend Backend, coordinate W>
void sort_counted(Backend& backend, counted_points<W> points, std::size_t most) {
  constexpr std::size_t enough_teams = 1024;
  const std::size_t tiles = divide_up(most, std::size_t{counted_points<W>::tile});
  const std::size_t teams = detail::min(tiles, enough_teams);
  backend.for_each_team(teams, counted_merge<W>{points, 0, teams});
  for (std::size_t run = counted_points<W>::tile; run < most; run *= 2) {
    for_each_counted(
        backend, tiles, [=] TAUT_LAMBDA() { return points.tiles(run); },
        [=] TAUT_LAMBDA(std::size_t t) { points.split(run, t); });
    backend.for_each_team(teams, counted_merge<W>{points, run, teams});
  }
}

template <coordinate W>
struct counted_chains {
  counted_points<W> points;
  std::uint32_t* masks;
  bridge* bridges;
  std::uint64_t* places;

  [[nodiscard]] TAUT_INLINE chain_pair<W> pair() const {
    return chain_pair<W>::over({{points.in_runs_of(points.size()), points.size()}}, masks, bridges,
                               places);
  }
};

struct queued_hull_call {
  static constexpr const char* name = "convex_hull_async";
  template <memory_space Space>
  using result = void;
  static constexpr bool synchronizes = false;

  point_array points;  ///< Not wide.
  std::span<std::uint64_t> indices;
  hull_status* status;
  hull2_tuning tuning{};
};

/// As merge_chains and write_ring.
template <backend Backend, coordinate W>
void chain_counted(Backend& backend, counted_points<W> points, const queued_hull_call& asked) {
  const std::size_t most = divide_up(asked.points.size, leaf_points);
  const auto masks = allocate<std::uint32_t>(backend, 2 * most);
  const auto bridges = allocate<bridge>(backend, 2 * most);
  const auto places = allocate_zeroed<std::uint64_t>(backend, (2 * most) + 1);
  const counted_chains<W> chains{points, masks.data(), bridges.data(), places.data()};
  const auto leaves = [=] TAUT_LAMBDA() { return chains.pair().lower.leaves; };
  for_each_counted(backend, most, leaves,
                   [=] TAUT_LAMBDA(std::size_t leaf) { chains.pair().scan_leaf(leaf); });
  for (int level = 1; std::size_t{1} << (level - 1) < most; ++level) {
    for_each_counted(
        backend, 2 * divide_up(most, std::size_t{1} << level),
        [=] TAUT_LAMBDA() { return 2 * chains.pair().lower.nodes(level); },
        [=] TAUT_LAMBDA(std::size_t i) {
          const chain_tree<W> tree = i % 2 == 0 ? chains.pair().lower : chains.pair().upper;
          tree.merge(level, i / 2);
        });
  }
  for_each_counted(backend, most, leaves,
                   [=] TAUT_LAMBDA(std::size_t leaf) { chains.pair().trim_leaf(leaf); });
  backend.exclusive_scan(places.data(), places.size());

  std::uint64_t* const indices = asked.indices.data();
  const std::size_t room = asked.indices.size();
  hull_status* const status = asked.status;
  for_each_counted(
      backend, asked.points.size + 1, [=] TAUT_LAMBDA() { return points.size() + 1; },
      [=] TAUT_LAMBDA(std::size_t position) {
        const chain_pair<W> pair = chains.pair();
        const first_index fault = points.tally->non_finite;
        if (position == points.size()) {
          *status = {pair.places[2 * pair.lower.leaves], fault.found() ? fault.index() + 1 : 0};
        } else if (const std::uint64_t place = pair.ring_place(position); place < room) {
          indices[place] = pair.lower.points.items[position].index;
        }
      });
}

/// The cull's survivors become doubles or int64, so that all the rest is compiled only for those.
template <backend Backend, coordinate T>
void queue_hull(Backend& backend, strided_points<T> input, const queued_hull_call& asked) {
  using wide = std::conditional_t<std::same_as<T, std::int64_t>, T, double>;
  const std::size_t size = input.size;
  const auto tally_word = allocate_zeroed<cull_tally>(backend, 1);
  cull_tally* const tally = tally_word.data();
  auto kept = allocate<indexed_pair<T>>(backend, size);
  cull_pass<T> pass{{input}, nullptr, nullptr, kept.data(), size, tally};
  if (size < asked.tuning.cull_threshold) {
    backend.for_each(size, [pass, size] TAUT_LAMBDA(std::size_t i) {
      pass.keep(pass.source.points[i], i, i);
      if (i == 0) {
        pass.tally->kept = size;
      }
    });
  } else {
    const auto state = draw_fence(backend, point_sample<T>{input, asked.tuning.first_sample(size)});
    pass.frame = &state.data()->frame;
    pass.bounds = &state.data()->built;
    run_cull_pass(backend, pass);
  }
  const auto even = allocate<indexed_pair<wide>>(backend, size);
  counted_points<wide> points{tally, even.data(), nullptr, nullptr};
  const indexed_pair<T>* const from = kept.data();
  for_each_counted(
      backend, size, [points] TAUT_LAMBDA() { return points.size(); },
      [points, from] TAUT_LAMBDA(std::size_t i) {
        points.even[i] = {static_cast<wide>(from[i].x), static_cast<wide>(from[i].y),
                          from[i].index};
      });
  kept = {};
  const auto odd = allocate<indexed_pair<wide>>(backend, size);
  const auto lefts = allocate<std::size_t>(backend, (size / counted_points<wide>::tile) + 1);
  points.odd = odd.data();
  points.lefts = lefts.data();
  sort_counted(backend, points, size);
  chain_counted(backend, points, asked);
}

template <backend Backend>
void run(call<Backend>& on, const queued_hull_call& asked) {
  with_coordinate_type(asked.points.type, [&]<class T>(T /*number*/) {
    queue_hull(on.backend, asked.points.plane<T>(), asked);
  });
}

}  // namespace taut::detail
