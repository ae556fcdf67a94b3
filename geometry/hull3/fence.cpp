#include <taut/geometry/hull3/detail/fence.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include <taut/geometry/hull3/detail/serial_growth.hpp>

namespace taut::detail {
namespace {

double mean_product(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size());
}

/// How much larger the map's rounding errors can be than those of an image's own size. Each axis
/// meets at most five roundings of its terms, and inherits those of the earlier axes.
double growth_of(const image_map& map) {
  const double x = 1 + std::fabs(map.shift.x);
  const double y = 1 + std::fabs(map.shift.y) + (std::fabs(map.y_by_x) * (1 + x));
  const double z = 1 + std::fabs(map.shift.z) + (std::fabs(map.z_by_x) * (1 + x)) +
                   (std::fabs(map.z_by_y) * (1 + y));
  return x + y + z;
}

}  // namespace

// Gram-Schmidt on the sample's columns: each is centred, freed of the earlier ones, and scaled.
std::optional<image_map> image_map::fit(const point_format& format,
                                        std::span<const mesh_point> sample) {
  std::array<std::vector<double>, 3> columns;
  for (const mesh_point s : sample) {
    const point3<double> offset = format.offset(s, sample[0]);
    columns[0].push_back(offset.x);
    columns[1].push_back(offset.y);
    columns[2].push_back(offset.z);
  }
  const std::vector<double> ones(sample.size(), 1.0);
  std::array<std::array<double, 4>, 3> rows{};  // Scale, shift, and the earlier images' shares.
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double>& column = columns[axis];
    std::array<double, 4>& row = rows[axis];
    const auto scale = [&](double factor) {
      std::ranges::for_each(column, [&](double& value) { value *= factor; });
      std::ranges::for_each(row, [&](double& value) { value *= factor; });
    };
    row[0] = 1;
    scale(1 / std::fabs(std::ranges::max(column, {}, [](double v) { return std::fabs(v); })));
    for (int earlier = -1; earlier < axis; ++earlier) {
      const std::vector<double>& other = earlier < 0 ? ones : columns[earlier];
      const double share = row[earlier + 2] = -mean_product(column, other);
      std::ranges::transform(column, other, column.begin(),
                             [&](double own, double theirs) { return own + (share * theirs); });
    }
    scale(1 / std::sqrt(mean_product(column, column)));
  }
  const image_map map{.origin = sample[0],
                      .scale = {rows[0][0], rows[1][0], rows[2][0]},
                      .shift = {rows[0][1], rows[1][1], rows[2][1]},
                      .y_by_x = rows[1][2],
                      .z_by_x = rows[2][2],
                      .z_by_y = rows[2][3]};
  const bool usable = growth_of(map) < 0x1p38 && is_finite(map.scale.x + map.scale.y + map.scale.z);
  return usable ? std::optional{map} : std::nullopt;
}

// Let the outermost images lie within R >= 1/2 of the centre, and their hull contain the ball of
// radius r. Then no gauge changes by more than d / r over a distance d, so all errors are shares of
// R / r:
//
// - An image within R is at most 2^-48 R growth from the exact one in doubles, and 2^-23 R more as
//   a float. That moves both the outermost images and the point under test.
// - The outermost images are rounded to a grid of 2^-20 R, on which the normals are exact.
// - A cell's plane has coefficients below 4 / r. The nodes' gauges, the plane and the test are each
//   within 2^-20 R / r in floats, and so is the harm from a direction put in the wrong cell.
//
// Together they are below (2^-16 + 2^-46 growth) R / r.
std::vector<half_space> walls_round(cpu_backend& host, const image_map& map,
                                    std::span<const fence_image> outermost) {
  double radius = 0;
  for (const fence_image p : outermost) {
    radius = std::max(radius, std::sqrt(double{dot(p, p)}));
  }
  if (outermost.size() < 4 || radius < 0.5) {
    return {};
  }
  const double unit = 0x1p-20 * radius;
  std::vector<point3<double>> whole;
  whole.reserve(outermost.size());
  for (const fence_image p : outermost) {
    whole.push_back({std::rint(p.x / unit), std::rint(p.y / unit), std::rint(p.z / unit)});
  }
  const mesh_points points =
      gather_mesh_points(host, "convex_hull", any_host_points3{whole}, nullptr, whole.size());
  growing_hulls grown = seed_hulls(host, points, {nullptr, 1, whole.size()});
  if (grown.seeds.data()->dimension < 3) {
    return {};
  }
  serial_growth{host, grown}.finish({});

  const hull_mesh hull = grown.pool.view;
  std::vector<point3<double>> duals;
  double steepest = 0;
  for (std::uint32_t t = 0; t < grown.pool.used; ++t) {
    if (hull.lives(t)) {
      const mesh_index* const corner = hull.simplices[t].corner;
      const point3<double> normal = cross_product(
          hull.format.offset(hull.coordinates[corner[1]], hull.coordinates[corner[0]]),
          hull.format.offset(hull.coordinates[corner[2]], hull.coordinates[corner[0]]));
      const double height = dot(normal, whole[corner[0]]) * unit;
      if (height <= 0) {
        return {};
      }
      duals.push_back({normal.x / height, normal.y / height, normal.z / height});
      steepest = std::max(steepest, std::sqrt(dot(duals.back(), duals.back())));
    }
  }
  const double kept = 1 - ((0x1p-16 + (0x1p-46 * growth_of(map))) * radius * steepest);
  std::vector<half_space> walls;
  for (std::size_t k = 0; k < duals.size() && kept > 0.75; ++k) {
    walls.push_back({static_cast<float>(duals[k].x / kept), static_cast<float>(duals[k].y / kept),
                     static_cast<float>(duals[k].z / kept)});
  }
  return walls;
}

}  // namespace taut::detail
