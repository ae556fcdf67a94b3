// Constrained triangulations, Voronoi cells and outlines.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>
#include <numeric>
#include <span>
#include <vector>

#include <taut/geometry/outline.hpp>
#include <taut/geometry/voronoi.hpp>

#include "bench/cpu_baselines.hpp"
#include "bench/inputs.hpp"
#include "bench/timed_call.hpp"
#include "support/cgal_regions.hpp"

namespace taut::bench {
namespace {

/// Each vertex is from a fifth to all of the way out, at even angles.
measurement star_polygons(std::size_t size) {
  constexpr std::size_t each = 100;
  std::vector<point> points =
      point_vector<point>("uniform", std::max(size / each, std::size_t{1}) * each);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i % each) / each;
    const double radius = 0.2 + (0.8 * points[i].x);
    const std::size_t star = i / each;
    points[i] = {static_cast<double>(2 * star) + (radius * std::cos(angle)),
                 radius * std::sin(angle)};
  }
  const std::vector<std::uint64_t> rings = even_offsets(each, points.size());
  const std::vector<std::uint32_t> polygons = first_indices(rings.size());
  const auto numbers = numbers_of<point>(points);
  cpu executor;
  triangulation_groups found;
  const auto agrees = [&](std::size_t p) {
    index_rows own{{}, 3};
    for (std::size_t k = 3 * found.offsets[p]; k < 3 * found.offsets[p + 1]; ++k) {
      own.values.push_back(found.all.simplices.values[k] - static_cast<std::int32_t>(rings[p]));
    }
    return set_of(own, 2) == cgal_polygon(numbers.subspan(2 * each * p, 2 * each));
  };
  return {.ms = median_wall_ms([&] { found = {}; },
                               [&] { found = fill_polygons(executor, points, rings, polygons); }),
          .baseline_ms = median_ms([&] { return cgal_polygons_ms(numbers, each); }),
          .verified = for_all(found.size(), agrees),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = numbers.size_bytes()};
}

/// A segment for each ten points, from the west to the east of a tile of their own. Tiles are four
/// times as long as they are wide, so that a segment goes through about ten triangles.
std::vector<index_pair> roads_among(std::span<const point> points) {
  const auto count = static_cast<double>(points.size()) / 10;
  const auto rows = static_cast<std::size_t>(std::ceil(std::sqrt(count * 4)));
  const auto columns = static_cast<std::size_t>(std::ceil(count / static_cast<double>(rows)));
  std::vector<index_pair> roads(rows * columns, {-1, -1});
  for (std::int32_t i = 0; i < std::ssize(points); ++i) {
    const auto cell = [](double at, std::size_t cells) {
      return static_cast<std::size_t>(at * static_cast<double>(cells));
    };
    auto& [west, east] = roads[(columns * cell(points[i].y, rows)) + cell(points[i].x, columns)];
    west = west < 0 || points[i].x < points[west].x ? i : west;
    east = east < 0 || points[i].x > points[east].x ? i : east;
  }
  std::erase(roads, index_pair{-1, -1});
  return roads;
}

template <class Executor>
measurement roads(std::size_t size) {
  const std::vector<point> points = point_vector<point>("uniform", size);
  const std::vector<index_pair> segments = roads_among(points);
  return time_call<Executor>(
      points, [&](auto& /*on*/, const auto& /*own*/, auto place) { return place(segments); },
      [](auto& on, const auto& own, const auto& ends) { return delaunay(on, own, ends); },
      [&](const triangulation& mesh) {
        std::vector<index_pair> walls;
        for (std::size_t e = 0; e < mesh.simplices.values.size(); ++e) {
          if ((mesh.walls[e / 3] >> (e % 3)) % 2 != 0) {
            walls.push_back(
                {mesh.simplices[e / 3][(e + 1) % 3], mesh.simplices[e / 3][(e + 2) % 3]});
          }
        }
        std::ranges::sort(walls);
        const auto is_wall = [&](index_pair ends) {
          return ends[0] == ends[1] || std::ranges::binary_search(walls, ends) ||
                 std::ranges::binary_search(walls, index_pair{ends[1], ends[0]});
        };
        return std::ranges::all_of(segments, is_wall) && walls.size() <= 2 * segments.size() &&
               objection_to(mesh, numbers_of<point>(points), 2).empty();
      });
}

/// The sizes must fill the box, and some cells must be those that fractions give among all sites
/// that are near enough to matter.
template <class Point>
bool are_unit_cells(const std::vector<Point>& points, const voronoi_diagram& cells) {
  constexpr int space = dimension_of<Point>;
  const auto numbers = numbers_of<Point>(points);
  const auto agrees = [&](std::size_t k) {
    const std::size_t site = k * points.size() / 16;
    const auto distance = [&](const double* at) {
      return std::sqrt(std::transform_reduce(at, at + space, &numbers[site * space], 0.0,
                                             std::plus{},
                                             [](double a, double b) { return (a - b) * (a - b); }));
    };
    double reach = 0;
    for (std::size_t f = cells.offsets[site]; f < cells.offsets[site + 1]; ++f) {
      for (const std::size_t v :
           cells.ring(space == 2 ? static_cast<std::int64_t>(site) : cells.rings[f])) {
        reach = std::max(reach, 2.001 * distance(&cells.vertices[v * space]));
      }
    }
    std::vector<double> near(&numbers[site * space], &numbers[site * space] + space);
    for (std::size_t i = 0; i < numbers.size(); i += space) {
      near.insert(near.end(), &numbers[i],
                  &numbers[i] + (distance(&numbers[i]) <= reach ? space : 0));
    }
    const exact_cell want = exact_cells(near, {}, cells.box, space, 1)[0];
    return want.faces.size() == cells.offsets[site + 1] - cells.offsets[site] &&
           std::fabs((cells.sizes[site] / want.size) - 1) < 1e-10;
  };
  return std::fabs(std::reduce(cells.sizes.begin(), cells.sizes.end()) - 1) < 1e-10 &&
         for_all(16, agrees);
}

template <class Executor, class Point>
measurement unit_cells(std::size_t size) {
  const std::vector<Point> points = point_vector<Point>("uniform", size);
  return time_call<Executor>(
      points, triangulated,
      [](auto& on, const auto& own, const auto& mesh) {
        return voronoi(on, own, mesh, clip_box{{}, {1, 1, 1}});
      },
      [&](const voronoi_diagram& cells) { return are_unit_cells(points, cells); });
}

/// The survey's lines are 1 apart, so this radius leaves a hole at each wide gap along one.
template <class Executor>
measurement survey_outline(std::size_t size) {
  const std::vector<point> points = point_vector<point>("survey", size);
  cpu host;
  const triangulation mesh = delaunay(host, points);
  const double radius = 0.55;
  return time_call<Executor>(
      points, triangulated,
      [&](auto& on, const auto& own, const auto& rows) {
        return alpha_shape(on, own, rows, radius);
      },
      [&](const outline& shape) {
        return is_alpha_shape(shape, mesh, numbers_of<point>(points), radius);
      });
}

}  // namespace

std::vector<workload> region_workloads() {
  constexpr std::size_t million = 1'000'000;
  return {
      {"constrained/cpu/polygons", 10 * million, "cgal_all_threads", star_polygons},
      {"constrained/cpu/roads", 10 * million, "cpu_read", roads<cpu>},
      {"voronoi/cpu/plane", 10 * million, "cpu_read", unit_cells<cpu, point>},
      {"voronoi/cpu/space", million, "cpu_read", unit_cells<cpu, space_point>},
      {"outline/cpu/survey", 10 * million, "cpu_read", survey_outline<cpu>},
#ifdef TAUT_HAS_CUDA
      {"constrained/gpu/roads", 10 * million, "gpu_read", roads<gpu>},
      {"voronoi/gpu/plane", 10 * million, "gpu_read", unit_cells<gpu, point>},
      {"voronoi/gpu/space", million, "gpu_read", unit_cells<gpu, space_point>},
      {"outline/gpu/survey", 10 * million, "gpu_read", survey_outline<gpu>},
#endif
  };
}

}  // namespace taut::bench
