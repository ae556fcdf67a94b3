// From sorted candidates to the ring of vertices, in O(log n) rounds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/backend.hpp>
#include <taut/geometry/hull2/detail/chain_tree.hpp>
#include <taut/geometry/hull2/detail/tuning.hpp>

namespace taut::detail {

/// Both chains of the same sorted points.
template <coordinate T>
struct chain_pair {
  chain_tree<T> lower;
  chain_tree<T> upper;
  std::size_t size;

  /// For each leaf in ring order, lower ones and then upper ones, its vertices and later their
  /// first place in the ring. One more entry ends up with the total.
  std::uint64_t* places;

  [[nodiscard]] TAUT_INLINE chain_tree<T> tree(std::size_t which) const {
    return which == 0 ? lower : upper;
  }

  [[nodiscard]] TAUT_INLINE std::uint64_t& upper_place(std::size_t leaf) const {
    return places[(2 * lower.leaves) - 1 - leaf];
  }

  /// The line between the first and the last point says which chain a point may be on; only those
  /// two are on both. Of equal points, just the first takes part, which has the lowest index.
  TAUT_INLINE void scan_leaf(std::size_t leaf) const {
    const point2<T> first = lower.at(0);
    const point2<T> last = lower.at(size - 1);
    const std::size_t base = leaf * leaf_points;
    const auto count = static_cast<int>(detail::min(size - base, std::size_t{leaf_points}));
    std::uint32_t below = 0;
    std::uint32_t above = 0;
    for (int bit = 0; bit < count; ++bit) {
      const point2<T> p = lower.at(base + bit);
      if (base + bit != 0 && coincide(p, lower.at(base + bit - 1))) {
        continue;
      }
      if (coincide(p, first) || coincide(p, last)) {
        below = lower.extend(leaf, below, bit, p);
        above = upper.extend(leaf, above, bit, p);
      } else if (const sign lies = orientation(first, last, p); lies != sign::zero) {
        // One call for both sides keeps a warp's threads together.
        const bool is_above = lies == sign::positive;
        const std::uint32_t mask =
            tree(is_above ? 1 : 0).extend(leaf, is_above ? above : below, bit, p);
        above = is_above ? mask : above;
        below = is_above ? below : mask;
      }
    }
    lower.masks[leaf] = below;
    upper.masks[leaf] = above;
  }

  /// Leaves just the hull's vertices in the leaf's masks, the two ends in the lower chain only.
  TAUT_INLINE void trim_leaf(std::size_t leaf) const {
    const std::uint32_t below = lower.surviving(leaf);
    const std::uint32_t above = upper.surviving(leaf) & ~below;
    lower.masks[leaf] = below;
    upper.masks[leaf] = above;
    places[leaf] = count_bits(below);
    upper_place(leaf) = count_bits(above);
    if (leaf == 0) {
      places[2 * lower.leaves] = 0;
    }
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

/// A team task, with a team for each chain: the top levels, which are too small for a launch each.
template <coordinate T>
struct merge_top_levels {
  static constexpr int threads = 256;
  using shared = nothing_shared;

  chain_pair<T> chains;
  int first_level;

  template <class Team>
  TAUT_HOST_DEVICE void operator()(Team team, shared& /*unused*/, std::size_t which) const {
    const chain_tree<T> tree = chains.tree(which);
    for (int level = first_level; tree.nodes(level) != 0; ++level) {
      team.for_each(static_cast<int>(tree.nodes(level)),
                    [&](int node) { tree.merge(level, node); });
    }
  }
};

/// Finished chains, with the memory that they lie in.
template <coordinate T>
struct hull_chains {
  scratch<std::uint32_t> masks;
  scratch<std::uint64_t> places;
  chain_pair<T> chains;
  std::size_t vertices;
};

/// Requires at least one candidate. The result refers to `sorted`.
template <backend Backend, coordinate T>
hull_chains<T> build_chains(Backend& backend, const candidates<T>& sorted,
                            const hull2_tuning& tuning) {
  const std::size_t leaves = divide_up(sorted.size(), leaf_points);
  auto masks = allocate<std::uint32_t>(backend, 2 * leaves);
  auto places = allocate<std::uint64_t>(backend, (2 * leaves) + 1);
  const auto bridges = allocate<bridge>(backend, 2 * leaves);
  const chain_pair<T> chains{
      .lower = {sorted.data(), leaves, masks.data(), bridges.data(), sign::positive},
      .upper = {sorted.data(), leaves, masks.data() + leaves, bridges.data() + leaves,
                sign::negative},
      .size = sorted.size(),
      .places = places.data()};

  backend.for_each(
      leaves, [=] TAUT_HOST_DEVICE(std::size_t leaf) { chains.scan_leaf(leaf); }, 4 * leaf_points);
  int level = 1;
  for (; chains.lower.nodes(level) > tuning.team_nodes; ++level) {
    const std::size_t nodes = chains.lower.nodes(level);
    backend.for_each(
        2 * nodes,
        [=] TAUT_HOST_DEVICE(std::size_t i) {
          chains.tree(i < nodes ? 0 : 1).merge(level, i < nodes ? i : i - nodes);
        },
        2 * leaf_points);
  }
  if (chains.lower.nodes(level) != 0) {
    backend.for_each_team(2, merge_top_levels<T>{chains, level});
  }
  backend.for_each(
      leaves, [=] TAUT_HOST_DEVICE(std::size_t leaf) { chains.trim_leaf(leaf); }, leaf_points);
  backend.exclusive_scan(places.data(), places.size());
  const std::size_t vertices = backend.read(places.data() + (2 * leaves));
  return {std::move(masks), std::move(places), chains, vertices};
}

/// Writes the vertices' input indices in ring order, and returns their points in the same order.
template <backend Backend, coordinate T>
scratch<point2<T>> write_ring(Backend& backend, const hull_chains<T>& built,
                              std::uint64_t* indices) {
  auto ring = allocate<point2<T>>(backend, built.vertices);
  point2<T>* const points = ring.data();
  const chain_pair<T> chains = built.chains;
  backend.for_each(chains.size, [=] TAUT_HOST_DEVICE(std::size_t position) {
    if (const std::uint64_t place = chains.ring_place(position); place != bridge::none) {
      const indexed_pair<T> vertex = chains.lower.sorted[position];
      indices[place] = vertex.index;
      points[place] = point_of(vertex);
    }
  });
  return ring;
}

}  // namespace taut::detail
