// Calls that stand on a triangulation, timed in either memory.
#pragma once

#include <concepts>
#include <cstddef>
#include <vector>

#include <taut/geometry/delaunay.hpp>

#include "bench/cpu_baselines.hpp"
#include "bench/inputs.hpp"
#include "bench/workload.hpp"

#ifdef TAUT_HAS_CUDA
#include "bench/gpu_baselines.hpp"
#endif

namespace taut::bench {

/// Times call(executor, points in its memory, what prepare(executor, those, place) gave), and holds
/// its result against check(that, on the host). The baseline reads the points.
template <class Executor, class Point, class Prepare, class Call, class Check>
measurement time_call(const std::vector<Point>& points, Prepare prepare, Call call, Check check) {
  Executor executor;
  constexpr bool is_host = std::same_as<Executor, cpu>;
  const auto place = [&](const auto& values) {
    if constexpr (is_host) {
      return values;
    } else {
      return device_buffer{executor, values};
    }
  };
  const auto own = place(points);
  const auto ready = prepare(executor, own, place);
  decltype(call(executor, own, ready)) found;
  measurement taken{
      .ms = median_wall_ms([&] { found = {}; }, [&] { found = call(executor, own, ready); }),
      .scratch_bytes = executor.peak_scratch_bytes(),
      .input_bytes = points.size() * sizeof(Point)};
  const std::size_t pairs = taken.input_bytes / sizeof(point);
  const auto* const first = reinterpret_cast<const point*>(own.data());
  if constexpr (is_host) {
    taken.verified = check(found);
    taken.baseline_ms = cpu_read_ms({first, pairs});
  } else {
#ifdef TAUT_HAS_CUDA
    taken.verified = check(found.to_host());
    taken.baseline_ms = gpu_read_ms(executor, device_points{first, pairs});
#endif
  }
  return taken;
}

inline constexpr auto triangulated = [](auto& on, const auto& points, auto /*place*/) {
  return delaunay(on, points);
};

}  // namespace taut::bench
