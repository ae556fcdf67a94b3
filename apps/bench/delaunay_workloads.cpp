#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include <taut/geometry/delaunay.hpp>

#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "support/cgal_delaunay.hpp"

#ifdef TAUT_HAS_CUDA
#include "bench/gpu_baselines.hpp"
#endif

namespace taut::bench {
namespace {

/// The baseline is the faster of two runs, which take seconds. CGAL has threads in 3D only.
template <class Point>
measurement mesh_on_host(std::string_view family, unsigned threads, std::size_t size) {
  const std::vector<Point> points = point_vector<Point>(family, size);
  const auto numbers = numbers_of<Point>(points);
  const auto cgal_ms = [&] { return cgal_delaunay_ms(numbers, dimension_of<Point>, threads == 0); };
  cpu executor{threads};
  triangulation mesh;
  return {.ms = median_wall_ms([&] { mesh = {}; }, [&] { mesh = delaunay(executor, points); }),
          .baseline_ms = std::min(cgal_ms(), cgal_ms()),
          .verified = objection_to(mesh, numbers, dimension_of<Point>).empty(),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = numbers.size_bytes()};
}

measurement tiny_meshes(std::size_t size) {
  constexpr std::size_t each = 100;
  const std::vector<point> points =
      point_vector<point>("uniform", std::max(size / each, std::size_t{1}) * each);
  const auto part = [&](std::size_t k) { return std::span{points}.subspan(k * each, each); };
  cpu executor{1};
  std::vector<triangulation> meshes(points.size() / each);
  const auto ours = [&] {
    for (std::size_t k = 0; k < meshes.size(); ++k) {
      meshes[k] = delaunay(executor, part(k));
    }
  };
  const auto theirs = [&] {
    double ms = 0;
    for (std::size_t k = 0; k < meshes.size(); ++k) {
      ms += cgal_delaunay_ms(numbers_of(part(k)), 2, false);
    }
    return ms;
  };
  const auto agrees = [&](std::size_t k) {
    return set_of(meshes[k].simplices, 2) == cgal_simplices(numbers_of(part(k)), 2);
  };
  return {.ms = median_wall_ms(ours),
          .baseline_ms = median_ms(theirs),
          .verified = for_all(meshes.size(), agrees),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = points.size() * sizeof(point)};
}

#ifdef TAUT_HAS_CUDA

using family_list = std::vector<std::string_view>;

/// The slowest of the families, all verified.
template <class Point>
measurement mesh_on_device(const family_list& families, std::size_t size) {
  measurement slowest;
  bool verified = true;
  for (const std::string_view family : families) {
    const std::vector<Point> points = point_vector<Point>(family, size);
    const auto numbers = numbers_of<Point>(points);
    gpu executor;
    const device_buffer uploaded{executor, points};
    device_triangulation mesh;
    const double ms =
        median_wall_ms([&] { mesh = {}; }, [&] { mesh = delaunay(executor, uploaded); });
    verified = verified && objection_to(mesh.to_host(), numbers, dimension_of<Point>).empty();
    if (ms > slowest.ms) {
      slowest = {.ms = ms,
                 .scratch_bytes = executor.peak_scratch_bytes(),
                 .input_bytes = numbers.size_bytes()};
      slowest.baseline_ms = gpu_read_ms(
          executor,
          device_points{reinterpret_cast<const point*>(uploaded.data()), numbers.size() / 2});
    }
  }
  slowest.verified = verified;
  return slowest;
}

template <class Point>
workload on_device(std::string_view name, std::size_t size, const family_list& families) {
  return {name, size, "gpu_read", std::bind_front(mesh_on_device<Point>, families)};
}

/// In 3D, without the two whose meshes are quadratic.
family_list all_shapes(int space) {
  family_list names{"uniform", "clusters", "grid",  "decimal-grid", "turned-grid", "staggered",
                    "survey",  "hub",      "rings", "twins",        "stretched"};
  const family_list others =
      space == 2 ? family_list{"circle", "curve", "two-lines"} : family_list{"sphere"};
  names.insert(names.end(), others.begin(), others.end());
  return names;
}

#endif

}  // namespace

std::vector<workload> delaunay_workloads() {
  using std::bind_front;
  constexpr std::size_t million = 1'000'000;
  return {
      {"delaunay2/cpu/uniform", 10 * million, "cgal",
       bind_front(mesh_on_host<point>, "uniform", 0)},
      {"delaunay2/cpu/serial", million, "cgal", bind_front(mesh_on_host<point>, "uniform", 1)},
      {"delaunay2/cpu/grid", million, "cgal", bind_front(mesh_on_host<point>, "decimal-grid", 0)},
      {"delaunay2/cpu/tiny", million, "cgal", tiny_meshes},
      {"delaunay3/cpu/uniform", million, "cgal_all_threads",
       bind_front(mesh_on_host<space_point>, "uniform", 0)},
      {"delaunay3/cpu/grid", million, "cgal_all_threads",
       bind_front(mesh_on_host<space_point>, "decimal-grid", 0)},
#ifdef TAUT_HAS_CUDA
      on_device<point>("delaunay2/gpu/uniform", 10 * million, {"uniform"}),
      on_device<point>("delaunay2/gpu/small", million, {"uniform"}),
      on_device<point>("delaunay2/gpu/large", large, {"uniform"}),
      on_device<point>("delaunay2/gpu/clusters", 10 * million, {"clusters"}),
      on_device<point>("delaunay2/gpu/grid", 10 * million, {"grid", "decimal-grid"}),
      on_device<point>("delaunay2/gpu/survey", 10 * million, {"survey"}),
      on_device<point>("delaunay2/gpu/worst", million, all_shapes(2)),
      on_device<space_point>("delaunay3/gpu/uniform", 10 * million, {"uniform"}),
      on_device<space_point>("delaunay3/gpu/small", million, {"uniform"}),
      on_device<space_point>("delaunay3/gpu/clusters", million, {"clusters"}),
      on_device<space_point>("delaunay3/gpu/grid", million, {"grid", "decimal-grid"}),
      on_device<space_point>("delaunay3/gpu/survey", million, {"survey"}),
      on_device<space_point>("delaunay3/gpu/worst", million, all_shapes(3)),
#endif
  };
}

}  // namespace taut::bench
