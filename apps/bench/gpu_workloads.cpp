#include <cstddef>
#include <functional>
#include <vector>

#include <oneapi/tbb/parallel_sort.h>

#include <taut/geometry/convex_hull.hpp>

#include "bench/cgal.hpp"
#include "bench/gpu_baselines.hpp"
#include "bench/workload.hpp"

namespace taut::bench {
namespace {

using hull_baseline = std::function<double(gpu&, device_points)>;

measurement device_hull_of(std::span<const point> points, const hull_baseline& baseline_ms) {
  gpu executor;
  const device_buffer uploaded{executor, points};
  device_hull2 hull;
  return {.ms = median_wall_ms([&] { hull = convex_hull(executor, uploaded); }),
          .baseline_ms = baseline_ms(executor, uploaded),
          .verified = cgal_confirms(points, hull.to_host()),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.size_bytes()};
}

measurement device_hull(point_family family, const hull_baseline& baseline_ms, std::size_t size) {
  return device_hull_of(point_array{family, size}.span(), baseline_ms);
}

measurement sorted_disk(std::size_t size) {
  const point_array points{families::disk, size};
  tbb::parallel_sort(points.span().begin(), points.span().end(),
                     [](point a, point b) { return a.x < b.x; });
  return device_hull_of(points.span(), gpu_read_ms);
}

measurement small_disk(std::size_t size) {
  const point_array points{families::disk, size};
  return device_hull_of(points.span(), [&](gpu& /*executor*/, device_points /*uploaded*/) {
    return cgal_hulls_ms(points.span(), size);
  });
}

measurement host_disk(std::size_t size) {
  const point_array points{families::disk, size};
  gpu executor;
  hull2 hull;
  return {.ms = median_wall_ms([&] { hull = convex_hull(executor, points.span()); }),
          .baseline_ms = pinned_upload_ms(executor, device_buffer{executor, points.span()}),
          .verified = cgal_confirms(points.span(), hull),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.span().size_bytes()};
}

}  // namespace

std::vector<workload> gpu_workloads() {
  using std::bind_front;
  constexpr std::size_t large = 100'000'000;
  const auto against_reading = [](std::string_view name, point_family family) {
    return workload{name, large, "gpu_read", bind_front(device_hull, family, gpu_read_ms)};
  };
  return {
      against_reading("hull2/gpu/square", families::square),
      against_reading("hull2/gpu/disk", families::disk),
      against_reading("hull2/gpu/gaussian", families::gaussian),
      {"hull2/gpu/sorted_disk", large, "gpu_read", sorted_disk},
      against_reading("hull2/gpu/strip", families::strip),
      against_reading("hull2/gpu/grid", families::grid),
      {"hull2/gpu/circle", large, "cub_merge_sort",
       bind_front(device_hull, families::circle, cub_merge_sort_ms)},
      {"hull2/gpu/small_disk", 1'000'000, "cgal", small_disk},
      {"hull2/gpu/host_disk", large, "pinned_upload", host_disk},
  };
}

}  // namespace taut::bench
