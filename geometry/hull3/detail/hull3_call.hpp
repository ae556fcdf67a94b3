// 3D hulls on any back end. make(count, T{}) gives a result's array of T, in its memory.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/hull3/detail/measures.hpp>
#include <taut/geometry/hull3/detail/rounds.hpp>
#include <taut/geometry/hull3/detail/serial_growth.hpp>
#include <taut/geometry/mesh/detail/curve_order.hpp>
#include <taut/geometry/points/detail/labels.hpp>

namespace taut::detail {

/// A triangle mesh for each group. With `keeps_history`, replaced triangles stay in the pool.
template <backend Backend>
growing_hulls grow_hulls(Backend& backend, const mesh_points& points, segment_list groups,
                         const hull3_tuning& tuning, bool keeps_history) {
  growing_hulls hulls = seed_hulls(backend, points, groups);
  if constexpr (std::same_as<Backend, cpu_backend>) {
    if (points.size() <= tuning.serial_points) {
      serial_growth{backend, hulls}.finish(tuning);
      return hulls;
    }
  }
  grow_in_rounds(backend, hulls, tuning, keeps_history);
  return hulls;
}

/// A hull3_groups or device_hull3_groups. Requires offsets that are right.
template <class Hulls, backend Backend, class Make>
Hulls build_hulls(Backend& backend, cpu_backend& host, const mesh_points& points,
                  segment_list groups, Make make, const hull3_tuning& tuning,
                  length_unit unit = {}) {
  const bool reorders = groups.count == 1 && points.size() > tuning.cached_points;
  curve_order ordered =
      reorders ? order_along_curve(backend, points, tuning.sorting) : curve_order{};
  growing_hulls grown =
      grow_hulls(backend, reorders ? ordered.points : points, groups, tuning, false);
  outline traced = trace_outline(backend, grown, points.size(), ordered.origins.data());
  ordered = {};
  grown.pool = {};
  Hulls hulls;
  const scratch<fan_triangle> fans = write_facets(backend, points, groups, grown.seeds.data(),
                                                  traced, hulls, make, tuning.sorting);
  traced = {};
  hulls.planes = make(hulls.facet_offsets.size() - 1, plane{});
  measure_hulls(backend, host, points, groups, fans, hulls.parts.data(), hulls.planes.data(), unit);
  return hulls;
}

/// A hull3 or device_hull3, by way of such `Hulls`.
template <class Hull, class Hulls, backend Backend, class Make>
Hull build_hull(Backend& backend, cpu_backend& host, const mesh_points& points, Make make,
                const hull3_tuning& tuning, length_unit unit = {}) {
  auto only =
      build_hulls<Hulls>(backend, host, points, {nullptr, 1, points.size()}, make, tuning, unit);
  const hull3_part part = backend.read(only.parts.data());
  return {std::move(only), part.dimension, part.area, part.volume};
}

template <class Hulls, backend Backend, class Make>
Hulls hulls3_by_offsets(Backend& backend, cpu_backend& host, const point_layout& points,
                        integer_layout offsets, Make make, const hull3_tuning& tuning) {
  constexpr const char* call = "convex_hulls";
  const scratch<std::uint64_t> wide = widen(backend, offsets);
  const auto groups = segment_list::of(call, {wide.data(), wide.size()}, points.size);
  require_offsets(backend, call, groups);
  return build_hulls<Hulls>(backend, host,
                            gather_mesh_points(backend, call, points, nullptr, points.size), groups,
                            make, tuning);
}

template <class Hulls, backend Backend, class Make>
Hulls hulls3_by_labels(Backend& backend, cpu_backend& host, const point_layout& points,
                       integer_layout labels, Make make, const hull3_tuning& tuning) {
  constexpr const char* call = "convex_hulls_by_label";
  require_as_many(call, points.size, "points", labels.size, "labels");
  decltype(Hulls::labels) distinct;
  const labelled_groups sorted = group_by_label(backend, labels, distinct, make);
  auto hulls = build_hulls<Hulls>(
      backend, host, gather_mesh_points(backend, call, points, sorted.order.data(), points.size),
      sorted.groups(), make, tuning);
  hulls.labels = std::move(distinct);
  return hulls;
}

}  // namespace taut::detail
