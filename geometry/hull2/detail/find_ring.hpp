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

/// The vertices of sorted points. make_indices(count) gives their array.
template <backend Backend, coordinate T, class MakeIndices>
auto ring_of_sorted(Backend& backend, sorted_points<T> points, MakeIndices make_indices,
                    const hull2_tuning& tuning) {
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

/// The same for at least one candidate, which it sorts.
template <backend Backend, coordinate T, class MakeIndices>
auto find_ring(Backend& backend, candidates<T>& kept, MakeIndices make_indices,
               const hull2_tuning& tuning) {
  sort_lexicographic(backend, kept, tuning.sorting);
  return ring_of_sorted(backend, sorted_points<T>{{kept.data(), kept.size()}}, make_indices,
                        tuning);
}

template <coordinate T>
struct sorted_input {
  scratch<point2<T>> points;
  scratch<std::uint32_t> rows;
};

/// Of at most 2^32 finite points. They are in the order of their indices, so a stable sort need
/// only carry those along, in 32 bits.
template <backend Backend, coordinate T>
sorted_input<T> sort_input(Backend& backend, strided_points<T> input, const sort_tuning& sorting) {
  auto point_array = allocate<point2<T>>(backend, input.size);
  auto row_array = allocate<std::uint32_t>(backend, input.size);
  point2<T>* const points = point_array.data();
  std::uint32_t* const rows = row_array.data();
  backend.for_each(input.size, [=] TAUT_LAMBDA(std::size_t i) {
    aligned_point(points, i) = input[i];
    rows[i] = static_cast<std::uint32_t>(i);
  });
  run_sort(backend, {.size = input.size,
                     .keys = points,
                     .key_bytes = sizeof(*points),
                     .format = format_of_numbers<T>(2),
                     .values = rows,
                     .value_bytes = sizeof(*rows),
                     .tuning = sorting});
  return {std::move(point_array), std::move(row_array)};
}

/// The vertices of a whole input, as sort_input takes it. Requires a point.
template <backend Backend, coordinate T, class MakeIndices>
auto find_ring(Backend& backend, strided_points<T> input, MakeIndices make_indices,
               const hull2_tuning& tuning) {
  const sorted_input<T> all = sort_input(backend, input, tuning.sorting);
  return ring_of_sorted(backend,
                        sorted_points<T>{{nullptr, input.size, all.points.data(), all.rows.data()}},
                        make_indices, tuning);
}

}  // namespace taut::detail
