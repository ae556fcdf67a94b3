#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include <libqhull_r/libqhull_r.h>

#include <taut/geometry/hull_groups.hpp>

#include "bench/cpu_baselines.hpp"
#include "bench/gpu_baselines.hpp"
#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "support/certificates.hpp"
#include "support/cgal_space.hpp"

namespace taut::bench {
namespace {

/// The reentrant library with its default options, without the time to free its memory.
double qhull_once_ms(std::span<space_point> points) {
  const auto state = std::make_unique<qhT>();
  char command[] = "qhull";
  qh_zero(state.get(), stderr);
  int status = 0;
  const double ms = wall_ms([&] {
    status = qh_new_qhull(state.get(), 3, static_cast<int>(points.size()), &points[0].x, 0, command,
                          nullptr, stderr);
  });
  int blocks = 0;
  int bytes = 0;
  qh_freeqhull(state.get(), 0);
  qh_memfreeshort(state.get(), &blocks, &bytes);
  if (status != 0) {
    throw std::runtime_error{"Qhull failed"};
  }
  return ms;
}

/// The faster of two runs, which take seconds. The CPU's and the GPU's workloads share it.
double qhull_ms(std::string_view family, std::vector<space_point>& points) {
  static std::map<std::pair<std::string_view, std::size_t>, double> known;
  const auto [entry, is_new] = known.try_emplace({family, points.size()});
  if (is_new) {
    entry->second = std::min(qhull_once_ms(points), qhull_once_ms(points));
  }
  return entry->second;
}

measurement solid_on_host(std::string_view family, std::size_t size) {
  std::vector<space_point> points = point_vector<space_point>(family, size);
  cpu executor;
  hull3 hull;
  return {.ms = median_wall_ms([&] { hull = convex_hull(executor, points); }),
          .baseline_ms = qhull_ms(family, points),
          .verified = cgal_objection(points, hull).empty(),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * sizeof(space_point)};
}

/// The worse of a parabola and a moment curve, whose last coordinates go from 2^-450 to 2^450.
measurement spread_exponents(std::size_t size) {
  std::mt19937_64 random{1};
  std::vector<point> parabola(size);
  std::vector<space_point> curve(size);
  for (std::size_t i = 0; i < size; ++i) {
    const double order = (static_cast<double>(random()) * 0x1p-64 * 900) - 450;
    const double s = std::exp2(order / 2);
    const double t = std::exp2(order / 3);
    parabola[i] = {s, s * s};
    curve[i] = {t, t * t, t * t * t};
  }
  cpu executor;
  hull2 ring;
  hull3 solid;
  const measurement plane{.ms = median_wall_ms([&] { ring = convex_hull(executor, parabola); }),
                          .baseline_ms = cgal_hulls_ms(parabola, size)};
  const measurement space{.ms = median_wall_ms([&] { solid = convex_hull(executor, curve); }),
                          .baseline_ms = cgal_solid_ms(curve)};
  measurement worse = plane.ms * space.baseline_ms > space.ms * plane.baseline_ms ? plane : space;
  worse.verified = confirms_hull(parabola, ring) && cgal_objection(curve, solid).empty();
  worse.scratch_bytes = executor.peak_scratch_bytes();
  worse.input_bytes = size * sizeof(space_point);
  return worse;
}

constexpr std::size_t group_points = 20;

/// Every group's hull has CGAL's certificate.
bool are_certified(const std::vector<space_point>& points, const hull3_groups& hulls) {
  const auto is_right = [&](std::size_t g) {
    hull3 own = hulls.hull(g);
    rename_all(own, [g](std::uint64_t index) { return index - (g * group_points); });
    return cgal_objection(std::span{points}.subspan(g * group_points, group_points), own).empty();
  };
  return hulls.size() * group_points == points.size() && for_all(hulls.size(), is_right);
}

measurement host_groups3(std::size_t size) {
  std::vector<space_point> points =
      point_vector<space_point>("gaussian", size / group_points * group_points);
  const std::vector<std::uint64_t> bounds = even_offsets(group_points, points.size());
  cpu executor{1};
  hull3_groups hulls;
  const auto qhull_all_ms = [&] {
    double sum = 0;
    for (std::size_t first = 0; first < points.size(); first += group_points) {
      sum += qhull_once_ms(std::span{points}.subspan(first, group_points));
    }
    return sum;
  };
  return {.ms = median_wall_ms([&] { hulls = convex_hulls(executor, points, bounds); }),
          .baseline_ms = std::min(qhull_all_ms(), qhull_all_ms()),
          .verified = are_certified(points, hulls),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * sizeof(space_point)};
}

#ifdef TAUT_HAS_CUDA

double reading_ms(gpu& executor, const device_buffer<space_point>& points) {
  return gpu_read_ms(executor, device_points{reinterpret_cast<const point*>(points.data()),
                                             3 * points.size() / 2});
}

measurement solid_on_device(std::string_view family, bool against_qhull, std::size_t size) {
  std::vector<space_point> points = point_vector<space_point>(family, size);
  gpu executor;
  const device_buffer uploaded{executor, points};
  device_hull3 hull;
  return {.ms = median_wall_ms([&] { hull = convex_hull(executor, uploaded); }),
          .baseline_ms = against_qhull ? qhull_ms(family, points) : reading_ms(executor, uploaded),
          .verified = cgal_objection(points, hull.to_host()).empty(),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * sizeof(space_point)};
}

measurement device_groups3(std::size_t size) {
  const std::vector<space_point> points =
      point_vector<space_point>("gaussian", size / group_points * group_points);
  gpu executor;
  const device_buffer uploaded{executor, points};
  const device_buffer bounds{executor, even_offsets(group_points, points.size())};
  device_hull3_groups hulls;
  const double ms = median_wall_ms([&] { hulls = convex_hulls(executor, uploaded, bounds); });
  return {.ms = ms,
          .baseline_ms = reading_ms(executor, uploaded),
          .verified = are_certified(points, hulls.to_host()),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * sizeof(space_point)};
}

#endif

}  // namespace

std::vector<workload> hull3_workloads() {
  using std::bind_front;
  return {
      {"hull3/cpu/ball", 10'000'000, "qhull", bind_front(solid_on_host, "ball")},
      {"hull3/cpu/sphere", 1'000'000, "qhull", bind_front(solid_on_host, "sphere")},
      {"solids/cpu/groups_of_20", 2'000'000, "qhull", host_groups3},
      {"tails/cpu/spread_exponents", 100'000, "cgal", spread_exponents},
#ifdef TAUT_HAS_CUDA
      {"hull3/gpu/cube", 100'000'000, "gpu_read", bind_front(solid_on_device, "cube", false)},
      {"hull3/gpu/ball", 10'000'000, "qhull", bind_front(solid_on_device, "ball", true)},
      {"hull3/gpu/sphere", 1'000'000, "qhull", bind_front(solid_on_device, "sphere", true)},
      {"hull3/gpu/grid", 10'000'000, "qhull", bind_front(solid_on_device, "grid", true)},
      {"solids/gpu/groups_of_20", 10'000'000, "gpu_read", device_groups3},
#endif
  };
}

}  // namespace taut::bench
