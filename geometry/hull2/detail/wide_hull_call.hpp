// The hull of wide points on any back end. The points never move: a candidate is just its index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/call.hpp>
#include <taut/geometry/hull2/detail/find_ring.hpp>
#include <taut/geometry/hull2/detail/merged_chains.hpp>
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

struct wide_hull_call {
  static constexpr const char* name = "convex_hull";
  template <memory_space Space>
  using result = basic_hull2<Space>;
  static constexpr bool synchronizes = false;

  point_array points;
  hull2_tuning tuning{};
  length_unit unit{};  ///< The measures are those of the points times this.
};

template <backend Backend>
basic_hull2<Backend::space> run(call<Backend>& on, const wide_hull_call& asked) {
  const wide_points points = asked.points.plane<limb_span>();
  if (points.size == 0) {
    return {};
  }
  auto kept = cull_wide(on.backend, points, asked.tuning);
  sort_by(on.backend, kept, wide_order{points});
  const auto chains =
      merge_chains(on.backend, sorted_points<limb_span>{{points, kept.data(), kept.size()}});
  auto indices = on.template make<std::uint64_t>(chains.vertices);
  write_ring(on.backend, chains, ring_output<limb_span>{indices.data()});
  kept = {};
  const ring_measures measures =
      measure_wide_ring(on.backend, points, indices.data(), chains.vertices, asked.unit);
  return make_hull<Backend::space>(std::move(indices), measures);
}

/// Culls on the host, and uploads the survivors.
hull2 run_from_host(gpu& executor, const wide_hull_call& asked);

}  // namespace taut::detail
