// The fence's map, and the margin that keeps every vertex outside the fence.
//
// In the error bounds, eps = 2^-53 and u = 2^-24, and terms of second order are left to the slack.
// The bounds need round-to-nearest, which standard_floats sets on the host. They hold whether or
// not a product and a sum are fused: the build fuses none, but fence_block.cpp does. Underflow errs
// by at most 2^-126 even if flushed, far below the margin. Overflow gives infinity or NaN, which
// fail the tests against image_map::reach.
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

/// A factor G such that, before it becomes floats, an image is within 8 eps G B of the exact one.
/// B is the largest of 1 and its coordinates' sizes. The map's members count as exact, so the exact
/// map is affine.
///
/// On an axis, the scaled offset is the result less the other terms. So no term or partial sum
/// exceeds B (1 + |shift| + the sizes of the earlier axes' factors). With the offset's own, the
/// three axes have 3, 5 and 7 roundings, and each inherits the earlier axes' errors times their
/// factors. So they are off by at most 3 eps B x, 5 eps B y and 7 eps B z, for x, y and z as below.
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

// The claim: if fence3::encloses passes a point's image p, the point lies strictly inside the hull
// of the points whose images are `outermost`.
//
// Let R = radius >= 1/2 and G = growth_of(map). K is the hull of the outermost images, rounded to
// multiples of `unit`. Its gauge g(p), the greatest dot(dual, p), is below 1 just inside K. With
// S = steepest, g changes by at most S d over a distance d, and |p| <= R g(p). `kept` > 3/4 ensures
// R S < 2^14. The walls' gauge is g / kept, and their greatest slope is s = S / kept.
//
// 1. A cell's plane has a gradient shorter than 4 s. cell_fitter works on the cube's face, where
//    the nodes are exact and at most sqrt(3) from the centre. Its two slopes along the face are
//    means of difference quotients of the gauge, so at most s, and the third is at most
//    (sqrt(3) + 2) s. Their squares add up to less than 15.93 s^2.
//
// 2. The gauge that fence3::encloses computes is at least g(p) / kept - 74 u s |p|. The gauge is
//    convex, so without rounding the plane would be at least g / kept all over its cell. In units
//    of u s |p|, the errors are:
//
//     2  The walls. Their normals are exact, being below 2^44. `height` cancels, but is off by less
//        than 2^-50 R S <= 2^-36 of itself. They are then rounded to floats.
//     6  A node's gauge. A dot product in floats is off by 3 u times its vectors' lengths.
//     4  The plane. It is fitted in doubles, and rounded to floats.
//    12  The test, which is a dot product in floats with that plane.
//    50  The wrong cell. The face is chosen exactly. A place on it, in [-1, 1], is off by 4 u from
//        the quotient (a device's is good to 2 ulps), u from the product and 2 u from the sum. So p
//        is within 7 sqrt(2) u |p| < 10 u |p| of its cell, and over that distance the plane and the
//        gauge part at a slope of at most 5 s. The quotient overflows only if |p| < 2^-120, and
//        then g(p) is next to 0 in any cell.
//
//    So a point that passes has g(p) < kept + 74 u S |p|. With |p| <= R g(p) and
//    kept <= 1 - 256 u R S, that gives g(p) < 1, and so |p| < R.
//
// 3. An image within R has B <= 2 R. So it is within d = (u + 2^-49 G) R of the exact image, and
//    that of p has a gauge below kept + 74 u R S + S d.
//
// 4. Rounding to `unit` moves an outermost image by sqrt(3) 2^-21 R < 14 u R. So each vertex of K
//    is within d + 14 u R of the exact images' hull. K reaches at least 1 / S in every direction,
//    so that hull contains all with a gauge up to 1 - S (d + 14 u R).
//
// The claim thus needs 1 - kept >= (90 u + 2^-48 G) R S, and 1 - kept is (256 u + 2^-46 G) R S.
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
