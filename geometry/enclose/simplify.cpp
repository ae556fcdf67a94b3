#include <taut/geometry/simplify.hpp>

#include <algorithm>
#include <cmath>

#include <taut/geometry/enclose/detail/coarse_polytopes.hpp>
#include <taut/geometry/hull/detail/rename_vertices.hpp>
#include <taut/geometry/hull/detail/rings.hpp>

namespace taut {
namespace detail {

vertex_list points_at(const vertex_list& points, const std::vector<std::uint64_t>& rows) {
  vertex_list some(rows.size());
  std::ranges::transform(rows, some.begin(), [&](std::uint64_t i) { return points[i]; });
  return some;
}

box3 box_round(const vertex_list& points) {
  box3 box{points.front(), points.front()};
  for (const vector3 p : points) {
    box = box.with({p, p});
  }
  return box;
}

namespace {

/// Requires a polygon or a solid.
simplified_hull simplified(cpu& executor, const any_host_points3& points, const hull3& hull,
                           double tolerance) {
  const point_buffer exact =
      kept_hulls::of<memory_space::host>(executor, "simplify", points, any_host_hulls{hull})
          .vertices;
  vertex_list local = nearest_points(executor, exact);
  if (!all_finite(local)) {
    return {hull};
  }
  const box3 box = box_round(local);
  const int exponent = std::ilogb(largest_component(box.half()) + 0x1p-1000) + 2;
  for (vector3& p : local) {
    p = std::ldexp(1, 1 - exponent) * ((0.5 * p) - (0.5 * box.low));
  }
  // A coordinate that is no double was off by up to two ulps, at either end of a distance.
  const double largest = std::max(largest_component(box.low), largest_component(box.high));
  const double rounding =
      distance_rounding +
      (points.fits_doubles() && points.frame.is_plain() ? 0 : std::ldexp(largest, -49 - exponent));
  const double reach = std::min((std::ldexp(tolerance, -exponent) * (1 - 0x1p-48)) - rounding, 2.0);
  if (!(reach > 0)) {
    return {hull};
  }
  const kept_vertices kept = drop_vertices(executor, local, reach);
  const point_buffer fewer = gather(executor, exact, kept.rows);
  simplified_hull found{convex_hull(executor, any_host_points3{fewer.view()})};
  rename_vertices(found.hull, kept.rows);
  const double depth = join_facets(local, {1, 1, 1}, reach, found.hull);
  rename_vertices(found.hull, hull.indices);
  if (found.hull.indices.size() != hull.indices.size() ||
      found.hull.planes.size() != hull.planes.size()) {
    const double bound = (std::max(kept.distance, depth) + rounding) * (1 + 0x1p-49);
    found.distance = std::min(std::nextafter(std::ldexp(bound, exponent), HUGE_VAL), tolerance);
  }
  return found;
}

}  // namespace
}  // namespace detail

simplified_hull simplify(cpu& executor, any_host_points3 points, const hull3& hull,
                         double tolerance) {
  return detail::host_call("simplify", [&] {
    if (!(tolerance >= 0)) {
      throw invalid_input{"simplify: the tolerance is a length, of 0 or more"};
    }
    return hull.dimension < 2 || hull.indices.empty()
               ? simplified_hull{hull}
               : detail::simplified(executor, points, hull, tolerance);
  });
}

}  // namespace taut
