#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include <fmt/format.h>
#include <oneapi/tbb/parallel_sort.h>

#include <taut/sort/sort.hpp>

#include "bench/device_sort.hpp"
#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "support/certificates.hpp"

namespace taut::bench {
namespace {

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
  const auto points = point_vector<point>("square", size);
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

#ifdef TAUT_HAS_CUDA

template <class Key>
measurement pairs(std::vector<Key> keys, double (*baseline_ms)(gpu&, device_span<const Key>)) {
  const std::size_t size = keys.size();
  device_sort<Key> work{std::move(keys)};
  return {.ms = work.pairs_ms(),
          .baseline_ms = baseline_ms(work.executor, work.unsorted),
          .verified = work.is_sorted_in_groups_of(size),
          .scratch_bytes = work.executor.peak_scratch_bytes(),
          .input_bytes = size * (sizeof(Key) + sizeof(std::uint32_t))};
}

measurement doubles(std::string_view family, std::size_t size) {
  return pairs(make_keys(family, size), cub_radix_sort_ms);
}

measurement points(std::string_view family, std::size_t size) {
  return pairs(point_vector<point>(family, size), cub_merge_sort_ms);
}

/// The figures of the hard family with the highest ratio. All are reported on standard error.
measurement worst(std::size_t size) {
  measurement highest{.baseline_ms = 1};
  bool verified = true;
  for (const std::string_view family : std::span{key_families}.subspan(2)) {
    const measurement found = doubles(family, size);
    fmt::print(stderr, "  {:12} {:8.3f} ms, CUB {:8.3f} ms\n", family, found.ms, found.baseline_ms);
    verified = verified && found.verified;
    if (found.ms / found.baseline_ms > highest.ms / highest.baseline_ms) {
      highest = found;
    }
  }
  highest.verified = verified;
  return highest;
}

measurement floats(std::size_t size) {
  const std::vector<double> keys = make_keys("uniform", size);
  device_sort<float> work{{keys.begin(), keys.end()}};
  const double ms = work.ms([&] { sort(work.executor, work.keys); });
  tbb::parallel_sort(work.input.begin(), work.input.end());
  return {.ms = ms,
          .baseline_ms = cub_radix_sort_ms(work.executor, work.unsorted),
          .verified = work.keys.to_host() == work.input,
          .scratch_bytes = work.executor.peak_scratch_bytes(),
          .input_bytes = size * sizeof(float)};
}

measurement order_of_points(std::size_t size) {
  const auto input = point_vector<point>("square", size);
  gpu executor;
  const device_buffer keys{executor, input};
  device_buffer<std::uint64_t> order{executor, size};
  return {.ms = median_wall_ms([&] { argsort(executor, keys, order); }),
          .baseline_ms = cub_merge_sort_ms(executor, keys),
          .verified = is_stable_order(input, order.to_host(), size),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * (sizeof(point) + sizeof(std::uint64_t))};
}

#endif

}  // namespace

std::vector<workload> sort_workloads() {
  using std::bind_front;
  return {
      {"sort/cpu/points", 10'000'000, "tbb_parallel_sort", sort_points},
#ifdef TAUT_HAS_CUDA
      {"sort/gpu/uniform", large, "cub_radix_sort", bind_front(doubles, "uniform")},
      {"sort/gpu/gaussian", large, "cub_radix_sort", bind_front(doubles, "gaussian")},
      {"sort/gpu/worst", large, "cub_radix_sort", worst},
      {"sort/gpu/floats", 8'000'000, "cub_radix_sort", floats},
      {"sort/gpu/points", large, "cub_merge_sort", bind_front(points, "square")},
      {"sort/gpu/grid_points", large, "cub_merge_sort", bind_front(points, "grid")},
      {"sort/gpu/argsort_points", large, "cub_merge_sort", order_of_points},
#endif
  };
}

}  // namespace taut::bench
