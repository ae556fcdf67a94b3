#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <oneapi/tbb/parallel_sort.h>

#include "bench/device_sort.hpp"

namespace taut::bench {
namespace {

using families::point;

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
  return pairs(make_keys<double>(families::key_family(family).make, size), cub_radix_sort_ms);
}

measurement points(point (*family)(const families::draw&), std::size_t size) {
  return pairs(make_keys<point>(family, size), cub_merge_sort_ms);
}

/// The figures of the hard family with the highest ratio. All are reported on standard error.
measurement worst(std::size_t size) {
  measurement highest{.baseline_ms = 1};
  bool verified = true;
  for (const auto& family : std::span{families::of_keys}.subspan(2)) {
    const measurement found = doubles(family.name, size);
    fmt::print(stderr, "  {:12} {:8.3f} ms, CUB {:8.3f} ms\n", family.name, found.ms,
               found.baseline_ms);
    verified = verified && found.verified;
    if (found.ms / found.baseline_ms > highest.ms / highest.baseline_ms) {
      highest = found;
    }
  }
  highest.verified = verified;
  return highest;
}

measurement floats(std::size_t size) {
  device_sort<float> work{make_keys<float>(families::key_family("uniform").make, size)};
  const double ms = work.ms([&] { sort(work.executor, work.keys); });
  tbb::parallel_sort(work.input.begin(), work.input.end());
  return {.ms = ms,
          .baseline_ms = cub_radix_sort_ms(work.executor, work.unsorted),
          .verified = work.keys.to_host() == work.input,
          .scratch_bytes = work.executor.peak_scratch_bytes(),
          .input_bytes = size * sizeof(float)};
}

measurement order_of_points(std::size_t size) {
  const auto input = make_keys<point>(families::square, size);
  gpu executor;
  const device_buffer keys{executor, input};
  device_buffer<std::uint64_t> order{executor, size};
  return {.ms = median_wall_ms([&] { argsort(executor, keys, order); }),
          .baseline_ms = cub_merge_sort_ms(executor, keys),
          .verified = is_stable_order(input, order.to_host(), size),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * (sizeof(point) + sizeof(std::uint64_t))};
}

}  // namespace

std::vector<workload> gpu_sort_workloads() {
  using std::bind_front;
  constexpr std::size_t large = 100'000'000;
  return {
      {"sort/gpu/uniform", large, "cub_radix_sort", bind_front(doubles, "uniform")},
      {"sort/gpu/gaussian", large, "cub_radix_sort", bind_front(doubles, "gaussian")},
      {"sort/gpu/worst", large, "cub_radix_sort", worst},
      {"sort/gpu/floats", 8'000'000, "cub_radix_sort", floats},
      {"sort/gpu/points", large, "cub_merge_sort", bind_front(points, families::square)},
      {"sort/gpu/grid_points", large, "cub_merge_sort", bind_front(points, families::grid)},
      {"sort/gpu/argsort_points", large, "cub_merge_sort", order_of_points},
  };
}

}  // namespace taut::bench
