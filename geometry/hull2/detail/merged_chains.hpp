// The chains of any number of sorted points, by merging neighbours in O(log n) rounds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/spread.hpp>
#include <taut/geometry/hull2/detail/chain_tree.hpp>

namespace taut::detail {

/// Both chains of the same sorted points.
template <any_coordinate T>
struct chain_pair {
  chain_tree<T> lower;
  chain_tree<T> upper;

  /// For each leaf in ring order, lower ones and then upper ones, its vertices and later their
  /// first place in the ring. One more entry ends up with the total.
  std::uint64_t* places;

  /// Each array has two entries for each leaf.
  TAUT_INLINE static chain_pair over(sorted_points<T> points, std::uint32_t* masks, bridge* bridges,
                                     std::uint64_t* places) {
    const std::size_t leaves = divide_up(points.size, std::size_t{leaf_points});
    return {{points, leaves, masks, bridges, sign::positive},
            {points, leaves, masks + leaves, bridges + leaves, sign::negative},
            places};
  }

  [[nodiscard]] TAUT_INLINE std::uint64_t& upper_place(std::size_t leaf) const {
    return places[(2 * lower.leaves) - 1 - leaf];
  }

  /// Both chains in one pass, since a GPU's caches cannot hold the leaves of all its threads.
  TAUT_INLINE void scan_leaf(std::size_t leaf) const {
    const std::size_t base = leaf * leaf_points;
    const auto count =
        static_cast<int>(detail::min(lower.points.size - base, std::size_t{leaf_points}));
    typename chain_tree<T>::leaf_scan below;
    typename chain_tree<T>::leaf_scan above;
    // On a GPU each thread's load is a line of its own, so no point is loaded twice.
    point2<T> p = lower.points.before(base);
    point2<T> next = lower.points[base];
    TAUT_NO_UNROLL
    for (int bit = 0; bit < count; ++bit) {
      const point2<T> previous = p;
      p = next;
      next = lower.points[base + detail::min(bit + 1, count - 1)];
      const chain_membership in = lower.points.membership(base + bit, p, previous);
      if (in.lower) {
        lower.extend(below, base, bit, p);
      }
      if (in.upper) {
        upper.extend(above, base, bit, p);
      }
    }
    lower.masks[leaf] = below.stack;
    upper.masks[leaf] = above.stack;
  }

  /// Leaves just the hull's vertices in the leaf's masks, the two ends in the lower chain only.
  TAUT_INLINE void trim_leaf(std::size_t leaf) const {
    const std::uint32_t below = lower.surviving(leaf);
    const std::uint32_t above = upper.surviving(leaf) & ~below;
    lower.masks[leaf] = below;
    upper.masks[leaf] = above;
    places[leaf] = count_bits(below);
    upper_place(leaf) = count_bits(above);
  }

  /// The place in the ring of the point at `position`, or bridge::none.
  [[nodiscard]] TAUT_INLINE std::uint64_t ring_place(std::size_t position) const {
    const std::size_t leaf = position / leaf_points;
    const auto bit = static_cast<int>(position % leaf_points);
    if (((lower.masks[leaf] >> bit) & 1U) != 0) {
      return places[leaf] + count_bits(lower.masks[leaf] & low_bits(bit));
    }
    if (((upper.masks[leaf] >> bit) & 1U) != 0) {
      return upper_place(leaf) + count_bits(upper.masks[leaf] & ~low_bits(bit + 1));
    }
    return bridge::none;
  }
};

template <any_coordinate T>
struct merged_chains {
  scratch<std::uint32_t> masks;
  scratch<std::uint64_t> places;
  chain_pair<T> pair;
  std::size_t vertices;
};

template <backend Backend, any_coordinate T>
merged_chains<T> merge_chains(Backend& backend, sorted_points<T> points) {
  const std::size_t leaves = divide_up(points.size, leaf_points);
  auto masks = allocate<std::uint32_t>(backend, 2 * leaves);
  auto places = allocate<std::uint64_t>(backend, (2 * leaves) + 1);
  const auto bridges = allocate<bridge>(backend, 2 * leaves);
  const auto pair = chain_pair<T>::over(points, masks.data(), bridges.data(), places.data());

  const auto scan = [=] TAUT_LAMBDA(std::size_t leaf) { pair.scan_leaf(leaf); };
  backend.for_each(leaves, scan, 4 * leaf_points);
  for (int level = 1; pair.lower.nodes(level) != 0; ++level) {
    const auto merge = [=] TAUT_LAMBDA(std::size_t i) {
      const chain_tree<T> tree = i % 2 == 0 ? pair.lower : pair.upper;
      tree.merge(level, i / 2);
    };
    for_each_apart(backend, 2 * pair.lower.nodes(level), merge, leaf_points);
  }
  const auto trim = [=] TAUT_LAMBDA(std::size_t leaf) {
    pair.trim_leaf(leaf);
    if (leaf == 0) {
      pair.places[2 * leaves] = 0;
    }
  };
  backend.for_each(leaves, trim, leaf_points);
  backend.exclusive_scan(places.data(), places.size());
  const std::size_t vertices = backend.read(places.data() + (2 * leaves));
  return {std::move(masks), std::move(places), pair, vertices};
}

template <backend Backend, any_coordinate T>
void write_ring(Backend& backend, const merged_chains<T>& chains, ring_output<T> ring) {
  const chain_pair<T> pair = chains.pair;
  backend.for_each(pair.lower.points.size, [=] TAUT_LAMBDA(std::size_t position) {
    if (const std::uint64_t place = pair.ring_place(position); place != bridge::none) {
      ring.put(place, pair.lower.points, position);
    }
  });
}

}  // namespace taut::detail
