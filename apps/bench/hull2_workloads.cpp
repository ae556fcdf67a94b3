#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include <oneapi/tbb/parallel_sort.h>

#include <taut/geometry/convex_hull.hpp>

#include "bench/cpu_baselines.hpp"
#include "bench/gpu_baselines.hpp"
#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "support/certificates.hpp"

namespace taut::bench {
namespace {

double cgal_hull_ms(std::span<const point> points) {
  return cgal_hulls_ms(points, points.size());
}

measurement one_hull(std::string_view family, double (*baseline_ms)(std::span<const point>),
                     std::size_t size) {
  const point_array points{family, size};
  cpu executor;
  hull2 hull;
  return {.ms = median_wall_ms([&] { hull = convex_hull(executor, points.span()); }),
          .baseline_ms = baseline_ms(points.span()),
          .verified = confirms_hull(points.span(), hull),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.span().size_bytes()};
}

measurement tiny_hulls(std::size_t size) {
  constexpr std::size_t group = 20;
  const point_array points{"gaussian", size};
  const auto part = [&](std::size_t i) {
    return points.span().subspan(i * group, std::min(group, size - (i * group)));
  };
  cpu executor{1};
  std::vector<hull2> hulls((size + group - 1) / group);
  const double ms = median_wall_ms([&] {
    for (std::size_t i = 0; i < hulls.size(); ++i) {
      hulls[i] = convex_hull(executor, part(i));
    }
  });
  bool verified = true;
  for (std::size_t i = 0; i < hulls.size(); ++i) {
    verified = verified && confirms_hull(part(i), hulls[i]);
  }
  return {.ms = ms,
          .baseline_ms = cgal_hulls_ms(points.span(), group),
          .verified = verified,
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.span().size_bytes()};
}

#ifdef TAUT_HAS_CUDA

using hull_baseline = std::function<double(gpu&, device_points)>;

measurement device_hull_of(std::span<const point> points, const hull_baseline& baseline_ms) {
  gpu executor;
  const device_buffer uploaded{executor, points};
  device_hull2 hull;
  return {.ms = median_wall_ms([&] { hull = convex_hull(executor, uploaded); }),
          .baseline_ms = baseline_ms(executor, uploaded),
          .verified = confirms_hull(points, hull.to_host()),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.size_bytes()};
}

measurement device_hull(std::string_view family, const hull_baseline& baseline_ms,
                        std::size_t size) {
  return device_hull_of(point_array{family, size}.span(), baseline_ms);
}

measurement sorted_disk(std::size_t size) {
  const point_array points{"disk", size};
  tbb::parallel_sort(points.span().begin(), points.span().end(),
                     [](point a, point b) { return a.x < b.x; });
  return device_hull_of(points.span(), gpu_read_ms);
}

measurement small_disk(std::size_t size) {
  const point_array points{"disk", size};
  return device_hull_of(points.span(), [&](gpu& /*executor*/, device_points /*uploaded*/) {
    return cgal_hulls_ms(points.span(), size);
  });
}

measurement host_disk(std::size_t size) {
  const point_array points{"disk", size};
  gpu executor;
  hull2 hull;
  return {.ms = median_wall_ms([&] { hull = convex_hull(executor, points.span()); }),
          .baseline_ms = pinned_upload_ms(executor, device_buffer{executor, points.span()}),
          .verified = confirms_hull(points.span(), hull),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.span().size_bytes()};
}

workload against_reading(std::string_view name, std::string_view family) {
  return {name, large, "gpu_read", std::bind_front(device_hull, family, gpu_read_ms)};
}

#endif

}  // namespace

std::vector<workload> hull2_workloads() {
  using std::bind_front;
  return {
      {"hull2/cpu/disk", 100'000'000, "cpu_read", bind_front(one_hull, "disk", cpu_read_ms)},
      {"hull2/cpu/circle", 10'000'000, "cgal", bind_front(one_hull, "circle", cgal_hull_ms)},
      {"hull2/cpu/tiny", 1'000'000, "cgal", tiny_hulls},
#ifdef TAUT_HAS_CUDA
      against_reading("hull2/gpu/square", "square"),
      against_reading("hull2/gpu/disk", "disk"),
      against_reading("hull2/gpu/gaussian", "gaussian"),
      {"hull2/gpu/sorted_disk", large, "gpu_read", sorted_disk},
      against_reading("hull2/gpu/strip", "strip"),
      against_reading("hull2/gpu/grid", "grid"),
      {"hull2/gpu/circle", large, "cub_merge_sort",
       bind_front(device_hull, "circle", cub_merge_sort_ms)},
      {"hull2/gpu/small_disk", 1'000'000, "cgal", small_disk},
      {"hull2/gpu/host_disk", large, "pinned_upload", host_disk},
#endif
  };
}

}  // namespace taut::bench
