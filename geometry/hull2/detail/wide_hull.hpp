// The hull of wide points on any back end. The points never move: a candidate is just its index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/hull2/detail/hull2_call.hpp>
#include <taut/geometry/hull2/detail/merged_chains.hpp>
#include <taut/geometry/hull2/detail/wide_calls.hpp>
#include <taut/geometry/hull2/detail/wide_cull.hpp>
#include <taut/geometry/hull2/detail/wide_measures.hpp>
#include <taut/geometry/predicates/detail/wide_columns.hpp>
#include <taut/sort/detail/sort_by.hpp>

namespace taut::detail {

template <>
struct candidate_list<limb_span> {
  wide_points input;
  const std::uint64_t* indices;
  std::size_t size;

  TAUT_INLINE wide_point operator[](std::size_t position) const { return input[indices[position]]; }
};

template <>
struct ring_output<limb_span> {
  std::uint64_t* indices;

  TAUT_INLINE void put(std::size_t place, const candidate_list<limb_span>& from,
                       std::size_t position) const {
    indices[place] = from.indices[position];
  }
};

/// Indices by their points' x, then y, then by themselves.
struct wide_order {
  wide_points points;

  TAUT_OUT_OF_LINE bool operator()(std::uint64_t i, std::uint64_t j) const {
    sign order = compare(points[i].x, points[j].x);
    order = order != sign::zero ? order : compare(points[i].y, points[j].y);
    return order != sign::zero ? order == sign::negative : i < j;
  }
};

/// A hull2 or device_hull2. make_indices(count) gives the result's array, in the back end's memory.
template <class Hull, backend Backend, class MakeIndices>
Hull wide_hull(Backend& backend, wide_points points, MakeIndices make_indices,
               const wide_hull_options& options) {
  if (points.size == 0) {
    return {};
  }
  auto kept = cull_wide(backend, points, options.tuning);
  sort_by(backend, kept, wide_order{points});
  const auto chains =
      merge_chains(backend, sorted_points<limb_span>{{points, kept.data(), kept.size()}});
  auto indices = make_indices(chains.vertices);
  write_ring(backend, chains, ring_output<limb_span>{indices.data()});
  kept = {};
  const ring_measures measures =
      measure_wide_ring(backend, points, indices.data(), chains.vertices, options.unit);
  return make_hull<Hull>(std::move(indices), measures);
}

}  // namespace taut::detail
