#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include <oneapi/tbb/parallel_sort.h>

#include <taut/sort/sort.hpp>

#include "bench/sort_inputs.hpp"
#include "bench/workload.hpp"

namespace taut::bench {
namespace {

using families::point;

double tbb_sort_ms(const std::vector<point>& points) {
  struct item {
    point key;
    std::uint32_t index;
  };
  std::vector<item> items(points.size());
  const auto refill = [&] {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
      items[i] = {points[i], i};
    }
  };
  return median_wall_ms(refill, [&] {
    tbb::parallel_sort(items.begin(), items.end(), [](const item& a, const item& b) {
      return a.key.x < b.key.x || (a.key.x == b.key.x && a.key.y < b.key.y);
    });
  });
}

measurement sort_points(std::size_t size) {
  const auto points = make_keys<point>(families::square, size);
  const std::vector<std::uint32_t> indices = first_indices(size);
  std::vector<point> sorted;
  std::vector<std::uint32_t> order;
  cpu executor;
  return {.ms = median_wall_ms([&] { std::tie(sorted, order) = std::tie(points, indices); },
                               [&] { sort_pairs(executor, sorted, order); }),
          .baseline_ms = tbb_sort_ms(points),
          .verified = is_stable_sort(points, sorted, order, size),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * (sizeof(point) + sizeof(std::uint32_t))};
}

}  // namespace

std::vector<workload> cpu_sort_workloads() {
  return {{"sort/cpu/points", 10'000'000, "tbb_parallel_sort", sort_points}};
}

}  // namespace taut::bench
