// 3D hulls on any back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <taut/geometry/hull3/detail/build_hulls.hpp>

namespace taut::detail {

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

/// Gives hulls the planes and measures of other `vertices`, one for each of their indices, whose
/// hulls have the same facets.
void remeasure(cpu& executor, const point_array& vertices, length_unit unit,
               basic_polytope<memory_space::host>& hulls, std::span<hull3_part> parts);

/// Culls on the host, and uploads the survivors.
hull3 run_from_host(gpu& executor, const hull3_call& asked);

}  // namespace taut::detail
