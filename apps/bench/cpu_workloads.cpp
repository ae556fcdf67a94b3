#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include <taut/geometry/convex_hull.hpp>

#include "bench/cgal.hpp"
#include "bench/cpu_read.hpp"
#include "bench/workload.hpp"

namespace taut::bench {
namespace {

double cgal_hull_ms(std::span<const point> points) {
  return cgal_hulls_ms(points, points.size());
}

measurement one_hull(point_family family, double (*baseline_ms)(std::span<const point>),
                     std::size_t size) {
  const point_array points{family, size};
  cpu executor;
  hull2 hull;
  return {.ms = median_wall_ms([&] { hull = convex_hull(executor, points.span()); }),
          .baseline_ms = baseline_ms(points.span()),
          .verified = cgal_confirms(points.span(), hull),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.span().size_bytes()};
}

measurement tiny_hulls(std::size_t size) {
  constexpr std::size_t group = 20;
  const point_array points{families::gaussian, size};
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
    verified = verified && cgal_confirms(part(i), hulls[i]);
  }
  return {.ms = ms,
          .baseline_ms = cgal_hulls_ms(points.span(), group),
          .verified = verified,
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.span().size_bytes()};
}

}  // namespace

std::vector<workload> cpu_workloads() {
  using std::bind_front;
  return {
      {"hull2/cpu/disk", 100'000'000, "cpu_read",
       bind_front(one_hull, families::disk, cpu_read_ms)},
      {"hull2/cpu/circle", 10'000'000, "cgal",
       bind_front(one_hull, families::circle, cgal_hull_ms)},
      {"hull2/cpu/tiny", 1'000'000, "cgal", tiny_hulls},
  };
}

}  // namespace taut::bench
