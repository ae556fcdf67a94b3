// The 2D hull on any back end: try_cull, then finish_hull.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/core/detail/call.hpp>
#include <taut/geometry/hull2/detail/cull.hpp>
#include <taut/geometry/hull2/detail/cull_pass_cpu.hpp>
#include <taut/geometry/hull2/detail/serial_hull.hpp>

#ifdef __CUDACC__
#include <taut/geometry/hull2/detail/cull_pass_cuda.cuh>
#include <taut/geometry/hull2/detail/measures_cuda.cuh>
#endif

namespace taut::detail {

struct hull2_call {
  static constexpr const char* name = "convex_hull";
  template <memory_space Space>
  using result = basic_hull2<Space>;
  static constexpr bool synchronizes = false;

  point_array points;  ///< Not wide.
  hull2_tuning tuning{};
  /// Whether they are instead what a cull on the host has left there: indexed_pairs, from axes[0].
  bool culled = false;
};

/// `points` are as find_ring takes them.
template <backend Backend, class Points>
basic_hull2<Backend::space> finish_hull(call<Backend>& on, Points& points,
                                        const hull2_tuning& tuning) {
  const auto make_indices = [&](std::size_t count) {
    return on.template make<std::uint64_t>(count);
  };
  auto ring = find_ring(on.backend, points, make_indices, tuning);
  return make_hull<Backend::space>(std::move(ring.indices), measure_ring(on.backend, ring.points));
}

template <backend Backend>
basic_hull2<Backend::space> run(call<Backend>& on, const hull2_call& asked) {
  return with_coordinate_type(asked.points.type, [&]<class T>(T /*number*/) {
    const strided_points<T> points = asked.points.plane<T>();
    if constexpr (std::same_as<Backend, cpu_backend>) {
      if (points.size != 0 && points.size <= asked.tuning.serial_points) {
        return serial_hull(on.backend.memory(), points);
      }
    }
    candidates<T> kept;
    if (asked.culled) {
      kept = allocate<indexed_pair<T>>(on.backend, points.size);
      on.backend.copy_from_host(
          kept.data(), static_cast<const indexed_pair<T>*>(asked.points.axes[0]), points.size);
    } else if (auto left = try_cull(on.backend, points, asked.tuning)) {
      kept = std::move(*left);
    } else if (points.size >> 32 == 0) {
      return finish_hull(on, points, asked.tuning);
    } else {
      kept = keep_all(on.backend, points);
    }
    return kept.size() == 0 ? basic_hull2<Backend::space>{} : finish_hull(on, kept, asked.tuning);
  });
}

/// Culls on the host, and uploads the survivors.
hull2 run_from_host(gpu& executor, const hull2_call& asked);

}  // namespace taut::detail
