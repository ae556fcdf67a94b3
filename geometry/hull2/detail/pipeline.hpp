// The 2D hull on any back end: cull_interior, then finish_hull.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/hull2/detail/cull.hpp>
#include <taut/geometry/hull2/detail/exact_cull.hpp>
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

template <class Indices, coordinate T>
struct hull_ring {
  Indices indices;
  scratch<point2<T>> points;
};

/// The vertices of at least one candidate, which it sorts. make_indices(count) gives their array.
template <backend Backend, coordinate T, class MakeIndices>
auto find_ring(Backend& backend, candidates<T>& kept, MakeIndices make_indices,
               const hull2_tuning& tuning) {
  sort_lexicographic(backend, kept, tuning.sorting);
  const sorted_points<T> points{{kept.data(), kept.size()}};
  const auto ring_of = [&](const auto& chains) {
    auto indices = make_indices(chains.vertices);
    auto ring = allocate<point2<T>>(backend, chains.vertices);
    write_ring(backend, chains, ring_output<T>{indices.data(), ring.data()});
    return hull_ring<decltype(indices), T>{std::move(indices), std::move(ring)};
  };
  const auto pruned =
      points.size <= tuning.pruned_points ? prune_chains(backend, points) : std::nullopt;
  return pruned ? ring_of(*pruned) : ring_of(merge_chains(backend, points));
}

/// Goes on while it halves the candidates. It gives up where most of a sample are vertices.
template <backend Backend, coordinate T>
void cull_exactly(Backend& backend, candidates<T>& kept, const hull2_tuning& tuning) {
  const auto make_indices = [&](std::size_t count) {
    return allocate<std::uint64_t>(backend, count);
  };
  for (std::size_t before = 2 * kept.size();
       kept.size() >= tuning.exact_cull_threshold && kept.size() <= before / 2;) {
    before = kept.size();
    candidates<T> sample = sample_with_far_points(
        backend, kept, std::min(before / tuning.exact_sample_ratio, tuning.largest_exact_sample));
    const auto ring = find_ring(backend, sample, make_indices, tuning);
    if (ring.points.size() <= sample.size() / 2) {
      kept = keep_beyond_hull(
          backend, kept,
          inner_hull<T>{ring.points.data(), ring.indices.data(), ring.points.size()});
    }
  }
}

/// The hull of `kept`. make_indices(count) gives the result's array, in the back end's memory.
template <class Hull, backend Backend, coordinate T, class MakeIndices>
Hull finish_hull(Backend& backend, candidates<T> kept, MakeIndices make_indices,
                 const hull2_tuning& tuning) {
  if (kept.size() == 0) {
    return {};
  }
  cull_exactly(backend, kept, tuning);
  auto ring = find_ring(backend, kept, make_indices, tuning);
  return make_hull<Hull>(std::move(ring.indices), measure_ring(backend, ring.points));
}

}  // namespace taut::detail
