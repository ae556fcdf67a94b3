// The 2D hull with no wait for the back end, so that a CUDA graph can hold it.
//
// The host never learns how many points the cull has kept. See counted_sort.hpp.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <taut/geometry/hull2/detail/hull2_call.hpp>
#include <taut/sort/detail/counted_sort.hpp>

namespace taut::detail {

template <coordinate W>
struct counted_chains {
  counted_pairs<W> points;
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
void chain_counted(Backend& backend, counted_pairs<W> points, const queued_hull_call& asked) {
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
        const first_index fault = *points.fault;
        if (position == points.size()) {
          *status = {pair.places[2 * pair.lower.leaves], fault.found() ? fault.index() + 1 : 0};
        } else if (const std::uint64_t place = pair.ring_place(position); place < room) {
          indices[place] = pair.lower.points.index(position);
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
  counted_pairs<wide> points{&tally->kept, &tally->non_finite, even.data(), nullptr, nullptr};
  const indexed_pair<T>* const from = kept.data();
  for_each_counted(
      backend, size, [points] TAUT_LAMBDA() { return points.size(); },
      [points, from] TAUT_LAMBDA(std::size_t i) {
        points.even[i] = {static_cast<wide>(from[i].x), static_cast<wide>(from[i].y),
                          from[i].index};
      });
  kept = {};
  const auto odd = allocate<indexed_pair<wide>>(backend, size);
  const auto lefts = allocate<std::size_t>(backend, (size / counted_pairs<wide>::tile) + 1);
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
