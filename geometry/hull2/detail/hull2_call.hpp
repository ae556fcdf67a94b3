// The 2D hull on any back end: cull_interior, then finish_hull.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <taut/geometry/hull2/detail/cull.hpp>
#include <taut/geometry/hull2/detail/find_ring.hpp>
#include <taut/geometry/hull2/detail/measures.hpp>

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
  auto ring = find_ring(backend, kept, make_indices, tuning);
  return make_hull<Hull>(std::move(ring.indices), measure_ring(backend, ring.points));
}

}  // namespace taut::detail
