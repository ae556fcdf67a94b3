// The chains of many groups of sorted points at once: a chain_pair for each, in shared arrays.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull2/detail/merged_chains.hpp>
#include <taut/geometry/hull2/detail/octagons.hpp>

namespace taut::detail {

static_assert(leaf_points == chunk_items);

template <coordinate W>
struct chain_forest {
  const indexed_pair<W>* items;
  segment_list groups;
  chunk_map leaves;
  std::uint32_t* masks;
  bridge* bridges;
  std::uint64_t* places;

  [[nodiscard]] TAUT_INLINE chain_pair<W> pair_of(std::size_t group) const {
    const std::size_t first = 2 * leaves.first[group];
    return chain_pair<W>::over({{items + groups.begin(group), groups.size(group)}}, masks + first,
                               bridges + first, places + first);
  }

  /// Level 0 scans the leaves, and the others merge. `task` is below twice the number of leaves.
  TAUT_INLINE void grow(int level, std::size_t task) const {
    const auto [group, node] = leaves.find(task / 2);
    const chain_pair<W> pair = pair_of(group);
    if (level == 0) {
      if (task % 2 == 0) {
        pair.scan_leaf(node);
      }
    } else if (node < pair.lower.nodes(level)) {
      const chain_tree<W> tree = task % 2 == 0 ? pair.lower : pair.upper;
      tree.merge(level, node);
    }
  }

  /// Once `places` has its running sums.
  [[nodiscard]] TAUT_INLINE std::uint64_t vertices_before(std::size_t group) const {
    return places[2 * leaves.first[group]];
  }

  /// Writes a leaf's vertices. ring_of(group) is where that group's ring starts.
  template <class RingOf>
  TAUT_INLINE void write(std::size_t leaf, RingOf ring_of) const {
    const auto [group, own] = leaves.find(leaf);
    const chain_pair<W> pair = pair_of(group);
    std::uint64_t* const ring = ring_of(group);
    for (std::uint32_t left = pair.lower.masks[own] | pair.upper.masks[own]; left != 0;
         left &= left - 1) {
      const std::size_t position = (own * leaf_points) + lowest_bit(left);
      ring[pair.ring_place(position) - vertices_before(group)] = pair.lower.points.index(position);
    }
  }
};

/// The chains of every group's survivors, which it sorts and keeps.
template <coordinate W>
struct grown_forest {
  grouped_survivors<W> survivors;
  chunked_groups leaves;
  scratch<std::uint32_t> masks;
  scratch<std::uint64_t> places;
  chain_forest<W> forest;
};

template <backend Backend, coordinate W>
grown_forest<W> grow_forest(Backend& backend, grouped_survivors<W> survivors) {
  // The sort is stable, so of equal points the lowest index comes first.
  run_sort(backend, {.size = survivors.items.size(),
                     .keys = survivors.items.data(),
                     .key_bytes = sizeof(indexed_pair<W>),
                     .format = format_of_numbers<W>(2),
                     .offsets = {{survivors.offsets.data(), survivors.offsets.size()}}});
  const segment_list groups = survivors.groups();
  chunked_groups cut = cut_into_chunks(backend, groups, nullptr, groups.count);
  auto masks = allocate<std::uint32_t>(backend, 2 * cut.chunks);
  auto places = allocate_zeroed<std::uint64_t>(backend, (2 * cut.chunks) + 1);
  const auto bridges = allocate<bridge>(backend, 2 * cut.chunks);
  const chain_forest<W> forest{survivors.items.data(), groups,         cut.map(),
                               masks.data(),           bridges.data(), places.data()};
  for (int level = 0; (std::size_t{1} << level) / 2 < cut.longest; ++level) {
    backend.for_each(
        2 * cut.chunks, [=] TAUT_LAMBDA(std::size_t task) { forest.grow(level, task); },
        leaf_points);
  }
  const auto trim = [=] TAUT_LAMBDA(std::size_t leaf) {
    const chunk_map::place at = forest.leaves.find(leaf);
    forest.pair_of(at.group).trim_leaf(at.chunk);
  };
  backend.for_each(cut.chunks, trim, leaf_points);
  backend.exclusive_scan(places.data(), places.size());
  return {std::move(survivors), std::move(cut), std::move(masks), std::move(places), forest};
}

}  // namespace taut::detail
