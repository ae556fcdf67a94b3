// 3D hulls on any back end.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/hull3/detail/cull.hpp>
#include <taut/geometry/hull3/detail/measures.hpp>
#include <taut/geometry/hull3/detail/rounds.hpp>
#include <taut/geometry/hull3/detail/serial_growth.hpp>
#include <taut/geometry/mesh/detail/curve_order.hpp>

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

/// Requires offsets that are right. The measures and planes of wide points are those of the points
/// times `unit`.
template <backend Backend>
basic_hull3_groups<Backend::space> build_hulls(call<Backend>& on, const mesh_points& points,
                                               segment_list groups, const hull3_tuning& tuning,
                                               length_unit unit) {
  Backend& backend = on.backend;
  const bool reorders = groups.count == 1 && points.size() > tuning.cached_points;
  curve_order ordered =
      reorders ? order_along_curve(backend, points, tuning.sorting) : curve_order{};
  growing_hulls grown =
      grow_hulls(backend, reorders ? ordered.points : points, groups, tuning, false);
  traced_sides traced = trace_outline(backend, grown, points.size(), ordered.origins.data());
  ordered = {};
  grown.pool = {};

  basic_hull3_groups<Backend::space> hulls;
  const scratch<fan_triangle> fans =
      write_facets(on, points, groups, grown.seeds.data(), traced, hulls, tuning.sorting);
  traced = {};
  hulls.planes = on.template make<plane>(hulls.facet_offsets.size() - 1);
  measure_hulls(backend, on.host, points, groups, fans, hulls.parts.data(), hulls.planes.data(),
                unit);
  return hulls;
}

device_hull3 to_device(gpu& executor, const hull3& hull);
device_hull3_groups to_device(gpu& executor, const hull3_groups& hulls);

/// Wide points must lie in host memory.
struct hull3_call {
  static constexpr const char* name = "convex_hull";
  template <memory_space Space>
  using result = basic_hull3<Space>;
  static constexpr bool synchronizes = false;

  point_array points;
  hull3_tuning tuning{};
  length_unit unit{};
  /// If set, the points have been culled already, and these are their indices.
  const std::uint64_t* origins = nullptr;
};

/// The hull of what a cull has left, in host memory.
hull3 finish_on_host(cpu_backend& host, const mesh_points& kept, const hull3_tuning& tuning);

template <backend Backend>
basic_hull3<Backend::space> finish_hull(call<Backend>& on, const mesh_points& kept,
                                        const hull3_tuning& tuning, length_unit unit = {}) {
  auto only = build_hulls(on, kept, {nullptr, 1, kept.size()}, tuning, unit);
  const hull3_part part = on.backend.read(only.parts.data());
  return {std::move(only), part.dimension, part.area, part.volume};
}

template <backend Backend>
basic_hull3<Backend::space> run(call<Backend>& on, const hull3_call& asked) {
  const std::size_t size = asked.points.size;
  const mesh_points kept =
      asked.origins == nullptr
          ? cull_space(on.backend, on.host, asked.points, asked.tuning)
          : gather_mesh_points(on.backend, on.name, asked.points, nullptr, size, asked.origins);
  if constexpr (Backend::space == memory_space::device) {
    // One host thread inserts a few points sooner than the rounds are launched.
    if (kept.size() <= asked.tuning.serial_points) {
      const mesh_points copy{kept.format, allocate<mesh_point>(on.host, kept.size()),
                             allocate<std::uint64_t>(on.host, kept.size())};
      on.backend.copy_to_host(copy.coordinates.data(), kept.coordinates.data(), kept.size());
      on.backend.copy_to_host(copy.indices.data(), kept.indices.data(), kept.size());
      return to_device(on.backend.executor(), finish_on_host(on.host, copy, asked.tuning));
    }
  }
  return finish_hull(on, kept, asked.tuning, asked.unit);
}

/// Culls on the host, and uploads the survivors.
hull3 run_from_host(gpu& executor, const hull3_call& asked);

}  // namespace taut::detail
