#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <numeric>
#include <random>
#include <vector>

#include "bench/cpu_baselines.hpp"
#include "bench/gpu_baselines.hpp"
#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "support/certificates.hpp"

namespace taut::bench {
namespace {

constexpr std::size_t small_group = 20;

std::vector<std::uint64_t> small_offsets(std::size_t size) {
  return even_offsets(small_group, size);
}

measurement groups_on_cpu(std::size_t size) {
  const point_array points{"gaussian", size};
  const std::vector<std::uint64_t> offsets = small_offsets(size);
  cpu executor;
  cpu checker;
  hull2_groups hulls;
  return {.ms = median_wall_ms([&] { hulls = convex_hulls(executor, points.span(), offsets); }),
          .baseline_ms = cgal_parallel_hulls_ms(points.span(), small_group),
          .verified = confirms_groups(points.span(), offsets, hulls,
                                      measure(checker, points.span(), hulls)),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.span().size_bytes()};
}

#ifdef TAUT_HAS_CUDA

/// The k-th largest group has a tenth of the points over k^1.07. For 10^8 points, that reaches 1
/// just as they run out. The groups are in a random order.
std::vector<std::uint64_t> zipf_offsets(std::size_t size) {
  std::vector<std::uint64_t> offsets{0};
  for (std::size_t left = size; left != 0; left -= offsets.back()) {
    const double share = 0.1 * static_cast<double>(size) / std::pow(offsets.size(), 1.07);
    offsets.push_back(std::clamp<std::size_t>(static_cast<std::size_t>(share), 1, left));
  }
  std::shuffle(offsets.begin() + 1, offsets.end(), std::mt19937_64{1});
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  return offsets;
}

measurement groups_on_gpu(std::vector<std::uint64_t> (*cut)(std::size_t), bool rectangles,
                          std::size_t size) {
  const point_array points{"gaussian", size};
  const std::vector<std::uint64_t> offsets = cut(size);
  gpu executor;
  const device_buffer uploaded{executor, points.span()};
  const device_buffer bounds{executor, offsets};
  device_hull2_groups hulls;
  device_buffer<hull_measures> measures;
  const double ms = median_wall_ms([&] {
    hulls = convex_hulls(executor, uploaded, bounds);
    if (rectangles) {
      measures = measure(executor, uploaded, hulls);
    }
  });
  const std::size_t scratch = executor.peak_scratch_bytes();
  const hull2_groups found = hulls.to_host();
  const auto measured =
      rectangles ? measures.to_host() : measure(executor, uploaded, hulls).to_host();
  return {.ms = ms,
          .baseline_ms = gpu_read_ms(executor, uploaded),
          .verified = confirms_groups(points.span(), offsets, found, measured) &&
                      (!rectangles || confirms_rectangles(points.span(), found, measured)),
          .scratch_bytes = scratch,
          .input_bytes = points.span().size_bytes()};
}

/// Every point occurs twice, at unrelated places.
point_array repeated_points(std::size_t size) {
  const point_array distinct{"square", (size + 1) / 2};
  point_array points{"grid", size};
  const double side = std::ceil(std::sqrt(static_cast<double>(size)));
  tbb::parallel_for(std::size_t{0}, size, [&](std::size_t i) {
    point& cell = points.span()[i];
    cell = distinct.span()[static_cast<std::size_t>((cell.y * side) + cell.x) / 2];
  });
  return points;
}

measurement unique_on_gpu(std::size_t size) {
  const point_array points = repeated_points(size);
  gpu executor;
  const device_buffer uploaded{executor, points.span()};
  device_unique_points found;
  return {.ms = median_wall_ms([&] { found = unique(executor, uploaded); }),
          .baseline_ms = cub_merge_sort_ms(executor, uploaded),
          .verified = confirms_unique(points.span(), found.to_host()),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.span().size_bytes()};
}

/// The hull is the regular polygon that just fits the queries' square.
measurement locate_on_gpu(std::size_t size) {
  constexpr int vertices = 1000;
  std::vector<point> ring;
  for (int k = 0; k < vertices; ++k) {
    const double angle = 2 * std::numbers::pi * k / vertices;
    ring.push_back({0.5 - (0.5 * std::cos(angle)), 0.5 - (0.5 * std::sin(angle))});
  }
  const point_array queries{"square", size};
  gpu executor;
  const device_buffer corners{executor, ring};
  const device_hull2 hull = convex_hull(executor, corners);
  const device_buffer uploaded{executor, queries.span()};
  device_buffer<sign> places{executor, size};
  return {.ms = median_wall_ms([&] { locate(executor, corners, hull, uploaded, places); }),
          .baseline_ms = gpu_read_ms(executor, uploaded),
          .verified = confirms_places(ring, queries.span(), places.to_host()),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = queries.span().size_bytes()};
}

#endif

}  // namespace

std::vector<workload> pipeline_workloads() {
  using std::bind_front;
  return {
      {"pipeline/cpu/groups_of_20", 10'000'000, "cgal_all_threads", groups_on_cpu},
#ifdef TAUT_HAS_CUDA
      {"pipeline/gpu/groups_of_20", large, "gpu_read",
       bind_front(groups_on_gpu, small_offsets, false)},
      {"pipeline/gpu/groups_skewed", large, "gpu_read",
       bind_front(groups_on_gpu, zipf_offsets, false)},
      {"pipeline/gpu/rectangles", large, "gpu_read",
       bind_front(groups_on_gpu, small_offsets, true)},
      {"pipeline/gpu/unique", large, "cub_merge_sort", unique_on_gpu},
      {"pipeline/gpu/locate", large, "gpu_read", locate_on_gpu},
#endif
  };
}

}  // namespace taut::bench
