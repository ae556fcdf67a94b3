// From candidates to vertices: the sort, and then the chains.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include <taut/geometry/hull2.hpp>
#include <taut/geometry/hull2/detail/measures.hpp>
#include <taut/geometry/hull2/detail/merged_chains.hpp>
#include <taut/geometry/hull2/detail/point_source.hpp>
#include <taut/geometry/hull2/detail/pruned_chains.hpp>
#include <taut/geometry/hull2/detail/tuning.hpp>
#include <taut/sort/detail/lexicographic_sort.hpp>

namespace taut::detail {

template <memory_space Space>
basic_hull2<Space> make_hull(array_in<Space, std::uint64_t> indices, ring_measures measures) {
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

}  // namespace taut::detail
