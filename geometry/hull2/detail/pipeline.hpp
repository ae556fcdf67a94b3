// The 2D hull on any back end: cull_interior, then finish_hull.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/hull2/detail/cull.hpp>
#include <taut/geometry/hull2/detail/measures.hpp>
#include <taut/geometry/hull2/detail/merged_chains.hpp>
#include <taut/geometry/hull2/detail/pruned_chains.hpp>
#include <taut/sort/detail/lexicographic_sort.hpp>

namespace taut::detail {

/// A hull2 or device_hull2.
template <class Hull, class Indices>
Hull make_hull(Indices indices, ring_measures measures) {
  const int dimension = static_cast<int>(std::min<std::size_t>(indices.size(), 3)) - 1;
  return {std::move(indices), dimension, measures.area, measures.perimeter};
}

/// The hull of `kept`. make_indices(count) gives the result's array, in the back end's memory.
template <class Hull, backend Backend, coordinate T, class MakeIndices>
Hull finish_hull(Backend& backend, candidates<T> kept, MakeIndices make_indices,
                 const hull2_tuning& tuning) {
  if (kept.size() == 0) {
    return {};
  }
  sort_lexicographic(backend, kept, tuning.sorting);
  const sorted_points<T> points{{kept.data(), kept.size()}};
  const auto hull_of = [&](const auto& chains) {
    auto indices = make_indices(chains.vertices);
    const auto ring = allocate<point2<T>>(backend, chains.vertices);
    write_ring(backend, chains, ring_output<T>{indices.data(), ring.data()});
    return make_hull<Hull>(std::move(indices), measure_ring(backend, ring));
  };
  const auto pruned =
      points.size <= tuning.pruned_points ? prune_chains(backend, points) : std::nullopt;
  return pruned ? hull_of(*pruned) : hull_of(merge_chains(backend, points));
}

}  // namespace taut::detail
