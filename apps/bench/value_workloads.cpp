// Interpolation at scattered queries and at a raster's cells.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

#include <taut/geometry/interpolate.hpp>

#include "bench/timed_call.hpp"
#include "support/cgal_delaunay.hpp"
#include "support/rational_values.hpp"

namespace taut::bench {
namespace {

/// Uniform points with rolling heights, and as many other uniform points.
struct terrain {
  std::vector<point> points;
  std::vector<point> queries;
  std::vector<double> heights;

  explicit terrain(std::size_t size)
      : points{point_vector<point>("uniform", 2 * size)}, heights(size) {
    queries.assign(points.begin() + static_cast<std::ptrdiff_t>(size), points.end());
    points.resize(size);
    std::ranges::transform(points, heights.begin(),
                           [](point at) { return std::sin(999 * at.x) * std::cos(777 * at.y); });
  }

  [[nodiscard]] std::vector<double> cgal_at(std::span<const point> places) const {
    return cgal_linear_values(numbers_of<point>(points), heights, numbers_of<point>(places));
  }

  /// From the points so near that no other can be a natural neighbour, away from the rim.
  [[nodiscard]] bool has_natural(point query, double found) const {
    const double reach = 9 / std::sqrt(static_cast<double>(points.size()));
    std::vector<point> near;
    std::vector<double> values;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (std::hypot(points[i].x - query.x, points[i].y - query.y) < reach) {
        near.push_back(points[i]);
        values.push_back(heights[i]);
      }
    }
    return std::min({query.x, query.y, 1 - query.x, 1 - query.y}) < reach / 2 ||
           std::fabs(found -
                     exact_natural(numbers_of<point>(near), values, {&query.x, 2}).value_or(NAN)) <
               1e-10;
  }
};

bool are_close(std::span<const double> found, std::span<const double> want) {
  return std::ranges::equal(found, want, [](double a, double b) {
    return std::isnan(a) ? std::isnan(b) : std::fabs(a - b) < 1e-7;
  });
}

/// `where(place)` gives the queries.
template <class Executor, class Where, class Check>
measurement time_values(const terrain& ground, interpolation method, Where where, Check check) {
  return time_call<Executor>(
      ground.points,
      [&](auto& on, const auto& own, auto place) {
        return std::tuple{delaunay(on, own), place(ground.heights), where(place)};
      },
      [&](auto& on, const auto& own, const auto& ready) {
        const auto& [mesh, values, queries] = ready;
        return interpolate(on, own, mesh, values, queries, {method});
      },
      check);
}

template <class Executor, interpolation Method>
measurement at_queries(std::size_t size) {
  const terrain ground{size};
  return time_values<Executor>(
      ground, Method, [&](auto place) { return place(ground.queries); },
      [&](const std::vector<double>& found) {
        return Method == interpolation::linear
                   ? are_close(found, ground.cgal_at(ground.queries))
                   : for_all(64, [&](std::size_t k) {
                       return ground.has_natural(ground.queries[k * size / 64],
                                                 found[k * size / 64]);
                     });
      });
}

/// Ten cells for each point. CGAL checks one in 97.
template <class Executor>
measurement at_cells(std::size_t size) {
  const terrain ground{std::max<std::size_t>(size / 10, 3)};
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(size)));
  const raster cells{1 / static_cast<double>(side), 0, static_cast<std::int64_t>(side), side, side};
  return time_values<Executor>(
      ground, interpolation::linear, [&](auto /*place*/) { return cells; },
      [&](const std::vector<double>& found) {
        std::vector<point> centres;
        std::vector<double> some;
        for (std::size_t i = 0; i < cells.size(); i += 97) {
          centres.push_back(cells.centre(i % side, i / side));
          some.push_back(found.at(i));
        }
        return are_close(some, ground.cgal_at(centres));
      });
}

measurement from_points(std::size_t size) {
  const terrain ground{size};
  cpu executor;
  std::vector<double> found;
  std::vector<double> want;
  const auto work = [&] {
    found = interpolate(executor, ground.points, delaunay(executor, ground.points), ground.heights,
                        ground.queries);
  };
  return {.ms = median_wall_ms([&] { found = {}; }, work),
          .baseline_ms =
              median_wall_ms([&] { want = {}; }, [&] { want = ground.cgal_at(ground.queries); }),
          .verified = are_close(found, want),
          .scratch_bytes = executor.peak_scratch_bytes(),
          .input_bytes = size * sizeof(point)};
}

}  // namespace

std::vector<workload> value_workloads() {
  constexpr std::size_t million = 1'000'000;
  return {
      {"interpolate/cpu/scattered", million, "cgal", from_points},
      {"interpolate/cpu/raster", 10 * million, "cpu_read", at_cells<cpu>},
      {"interpolate/cpu/natural", million, "cpu_read", at_queries<cpu, interpolation::natural>},
#ifdef TAUT_HAS_CUDA
      {"interpolate/gpu/scattered", 10 * million, "gpu_read",
       at_queries<gpu, interpolation::linear>},
      {"interpolate/gpu/raster", large, "gpu_read", at_cells<gpu>},
      {"interpolate/gpu/natural", 10 * million, "gpu_read",
       at_queries<gpu, interpolation::natural>},
#endif
  };
}

}  // namespace taut::bench
