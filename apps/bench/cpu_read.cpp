#include "bench/cpu_baselines.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/cpu_read.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::bench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Something that depends on every value, but for a last part of a cache line.
double fold(const double* values, std::size_t count, std::size_t prefetch_distance) {
  constexpr std::size_t line = 8;
  const hn::CappedTag<double, line> d;
  auto folded = hn::Zero(d);
  for (std::size_t i = 0; i + line <= count; i += line) {
    __builtin_prefetch(values + i + prefetch_distance);
    for (std::size_t lane = 0; lane < line; lane += hn::Lanes(d)) {
      folded = hn::Xor(folded, hn::LoadU(d, values + i + lane));
    }
  }
  return hn::GetLane(hn::SumOfLanes(d, folded));
}

}  // namespace
}  // namespace taut::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::bench {

HWY_EXPORT(fold);

double cpu_read_ms(std::span<const point2<double>> points) {
  using range = tbb::blocked_range<std::size_t>;
  std::atomic<double> sink;
  double best = std::numeric_limits<double>::infinity();
  for (const std::size_t prefetch_distance : {0, 256, 1024}) {
    const auto read = [&](const range& part) {
      sink =
          HWY_DYNAMIC_DISPATCH(fold)(&points[part.begin()].x, 2 * part.size(), prefetch_distance);
    };
    best = std::min(
        best, median_wall_ms([&] { tbb::parallel_for(range{0, points.size(), 4096}, read); }));
  }
  return best;
}

}  // namespace taut::bench
#endif
