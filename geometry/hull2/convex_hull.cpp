// The public hull calls: which method each takes, and the CPU's pipeline.
#include <taut/geometry/convex_hull.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/core/detail/huge_pages.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/geometry/hull2/detail/cull_pass_cpu.hpp>
#include <taut/geometry/hull2/detail/hull2_call.hpp>
#include <taut/geometry/hull2/detail/serial_hull.hpp>
#include <taut/geometry/hull2/detail/tuned_calls.hpp>
#include <taut/geometry/hull2/detail/wide_calls.hpp>
#include <taut/geometry/hull_accumulator.hpp>

namespace taut {
namespace detail {
namespace {

/// Up to here the serial hull is done before the pipeline has built its first fence.
constexpr std::size_t serial_points = 8192;

constexpr hull2_tuning cpu_tuning{.cull_threshold = 4096,
                                  .sample_ratio = 512,
                                  .small_sample = 16384,
                                  .pruned_points = 8192,
                                  .exact_cull_threshold = 4096};
constexpr hull2_tuning gpu_tuning{};

/// The most device memory that a survivor of the host's cull takes, its index in the result
/// included.
template <coordinate T>
constexpr std::size_t survivor_bytes = (3 * sizeof(indexed_pair<T>)) + 8;

/// However small the budget, chunks are no shorter than this.
constexpr std::size_t shortest_chunk = 1024;

template <coordinate T>
hull2 hull_in_chunks(gpu& executor, strided_points<T> points, std::size_t chunk) {
  hull_accumulator<T> all;
  for (std::size_t first = 0; first < points.size; first += chunk) {
    const std::size_t at = first * points.stride;
    all.add(executor, point2_view{points.x + at, points.y + at,
                                  std::min(chunk, points.size - first), points.stride});
  }
  return all.hull();
}

template <coordinate T>
hull2 hull_on_host(cpu& executor, strided_points<T> points) {
  if (points.size == 0 || points.size > serial_points) {
    return pipeline_on_host(executor, points, cpu_tuning);
  }
  return serial_hull(executor_access::backend(executor).memory(), points);
}

template <coordinate T>
hull2 hull_from_host(gpu& executor, strided_points<T> points) {
  const std::size_t chunk = std::max(executor.memory_budget() / survivor_bytes<T>, shortest_chunk);
  if (points.size > chunk) {
    return hull_in_chunks(executor, points, chunk);
  }
  cpu_backend& host = host_of(executor);
  const candidates<T> kept = cull_interior(host, points, cpu_tuning);
  return finish_on_device<T>(executor, {kept.data(), kept.size()}, gpu_tuning).to_host();
}

/// built_in(points) or wide(points), each with their own type. A single limb is an int64, whose
/// pipeline is far faster.
template <class BuiltIn, class Wide>
auto by_type(const point_layout& points, BuiltIn built_in, Wide wide) {
  return host_call([&] {
    if (points.limbs > 1) {
      return wide(points.plane<limb_span>());
    }
    return with_coordinate_type(
        points.kind == coordinate_kind::wide ? coordinate_kind::int64 : points.kind,
        [&](auto type) { return built_in(points.plane<decltype(type)>()); });
  });
}

}  // namespace

template <coordinate T>
hull2 pipeline_on_host(cpu& executor, strided_points<T> points, const hull2_tuning& tuning) {
  cpu_backend& backend = executor_access::backend(executor);
  return finish_hull<hull2>(backend, cull_interior(backend, points, tuning),
                            make_vector<std::uint64_t>, tuning);
}

#define TAUT_INSTANTIATE(T) \
  template hull2 pipeline_on_host(cpu&, strided_points<T>, const hull2_tuning&);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace detail

using namespace detail;

hull2 convex_hull(cpu& executor, any_host_points2 points) {
  return by_type(
      points, [&](auto typed) { return hull_on_host(executor, typed); },
      [&](wide_points wide) { return wide_pipeline_on_host(executor, wide, {}); });
}

hull2 convex_hull(gpu& executor, any_host_points2 points) {
  return by_type(
      points, [&](auto typed) { return hull_from_host(executor, typed); },
      [&](wide_points wide) { return wide_pipeline_from_host(executor, wide, {}); });
}

device_hull2 convex_hull(gpu& executor, any_device_points2 points) {
  return by_type(
      points, [&](auto typed) { return pipeline_on_device(executor, typed, gpu_tuning); },
      [&](wide_points wide) { return wide_pipeline_on_device(executor, wide, {}); });
}

}  // namespace taut
