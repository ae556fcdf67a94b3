#include "cli/solids.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <taut/geometry/enclose.hpp>
#include <taut/geometry/hull3/detail/calls.hpp>
#include <taut/geometry/hull_accumulator.hpp>

#include "cli/stored_hulls.hpp"
#include "cli/usage_error.hpp"
#include "formats/text_list.hpp"

namespace taut::cli {
namespace {

/// The hull of the points at these places. Wide 3D points always stay on the host.
hull3 solid_of_integers(cpu& host, const formats::scaled_integers& all, const point_set& points,
                        const std::vector<std::uint64_t>& places) {
  if (places.empty()) {
    return convex_hull(host, std::span<const point3<double>>{});
  }
  const formats::scaled_integers own = all.picked(places, 3);
  const std::uint64_t* const words = own.words.data();
  const std::size_t limbs = own.limbs;
  const wide_point3_view view{words,         words + limbs, words + (2 * limbs),
                              places.size(), 3 * limbs,     own.limbs};
  hull3 hull = hull3_on_host(host, any_host_points3{view}, detail::cpu_hull3_tuning,
                             detail::measure_units::of(own.exponent));
  detail::rename_vertices(hull, places);
  for (std::size_t f = 0; f < hull.planes.size(); ++f) {
    const point3<double> p = formats::in_space(points.nearest())[hull.facet(f)[0]];
    plane& facing = hull.planes[f];
    facing.offset = 0.0 - ((facing.x * p.x) + (facing.y * p.y) + (facing.z * p.z));
  }
  return hull;
}

std::vector<hull3> solids_of_integers(cpu& host, const formats::scaled_integers& all,
                                      const point_set& points) {
  std::vector<hull3> hulls;
  for (const std::vector<std::uint64_t>& places : points.members()) {
    hulls.push_back(solid_of_integers(host, all, points, places));
  }
  return hulls;
}

template <class T>
std::vector<hull3> solids_of_values(hull_stream& stream, const std::vector<T>& values) {
  const std::span points = formats::in_space(values);
  const formats::row_groups& groups = stream.points.groups;
  if (groups.names.empty()) {
    return {hull_on_either(stream.host(), stream.device(), points)};
  }
  const hull3_groups all = hulls_on_either(stream.host(), stream.device(), points, groups.labels);
  std::vector<hull3> hulls(all.size());
  for (std::size_t g = 0; g < hulls.size(); ++g) {
    hulls[g] = all.hull(g);
  }
  return hulls;
}

/// Doubles round a hull whose vertices are only nearest to `points`: each one's neighbours.
std::vector<point3<double>> with_margins(std::span<const point3<double>> points,
                                         const hull3& hull) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  std::vector<point3<double>> corners;
  for (const std::uint64_t index : hull.indices) {
    const point3<double> p = points[index];
    for (int corner = 0; corner < 8; ++corner) {
      corners.push_back({std::nextafter(p.x, (corner & 1) == 0 ? -endless : endless),
                         std::nextafter(p.y, (corner & 2) == 0 ? -endless : endless),
                         std::nextafter(p.z, (corner & 4) == 0 ? -endless : endless)});
    }
  }
  return corners;
}

enclosure enclosure_of(cpu& host, const formats::solid_report& report, const hull3& hull,
                       std::size_t budget) {
  if (report.exact == nullptr && report.read->in_doubles()) {
    return enclose(host, report.points(), hull, budget);
  }
  const std::vector<point3<double>> corners = with_margins(report.points(), hull);
  enclosure outer = enclose(host, corners, convex_hull(host, corners),
                            std::min(budget, std::max<std::size_t>(hull.indices.size(), 8)));
  outer.added_volume = outer.hull.volume - (std::isinf(hull.volume) ? 0 : hull.volume);
  return outer;
}

}  // namespace

formats::solid_report solids_of(hull_stream& stream) {
  const point_set& points = stream.points;
  formats::solid_report report{&points, {}, stream.device() != nullptr ? "gpu" : "cpu"};
  if (points.runs.size() == 1 && points.runs[0].is_plain()) {
    report.hulls = std::visit([&](const auto& values) { return solids_of_values(stream, values); },
                              points.runs[0].values);
  } else {
    stream.settle();  // Only the runs' vertices are worth wide arithmetic.
    report.hulls = solids_of_integers(stream.host(), exact_integers(points.runs), points);
  }
  return report;
}

formats::solid_report solid_of_decimals(const point_set& points,
                                        const formats::exact_decimals& decimals) {
  cpu host;
  return {&points, solids_of_integers(host, decimals.to_integers(), points), "cpu", &decimals};
}

void apply_budget(formats::solid_report& report, std::size_t max_vertices) {
  cpu host;
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    try {
      enclosure outer = enclosure_of(host, report, report.hulls[g], max_vertices);
      std::vector<std::uint64_t> names(outer.points.size());
      std::iota(names.begin(), names.end(), report.corners.size());
      detail::rename_vertices(outer.hull, names);
      report.hulls[g] = std::move(outer.hull);
      report.corners.insert(report.corners.end(), outer.points.begin(), outer.points.end());
      report.added_volumes.push_back(outer.added_volume);
    } catch (const invalid_input& fault) {
      const std::string group =
          report.grouped() ? ", group " + formats::joined(report.read->groups.keys[g], ", ") : "";
      throw usage_error{fmt::format("--max-vertices {}{}: {}", max_vertices, group, fault.what())};
    }
  }
  report.budgeted = true;
}

}  // namespace taut::cli
