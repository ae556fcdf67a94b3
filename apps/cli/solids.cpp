#include "cli/solids.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <taut/geometry/enclose.hpp>
#include <taut/geometry/hull/detail/rename_vertices.hpp>
#include <taut/geometry/hull3/detail/calls.hpp>

#include "cli/stored_hulls.hpp"
#include "cli/usage_error.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::cli {
namespace {

/// The hull of the points at these places. Wide 3D points always stay on the host.
hull3 solid_of_integers(cpu& host, const io::scaled_integers& all,
                        const std::vector<std::uint64_t>& places) {
  if (places.empty()) {
    return convex_hull(host, std::span<const point3<double>>{});
  }
  const io::scaled_integers own = all.picked(places, 3);
  const std::uint64_t* const words = own.words.data();
  const std::size_t limbs = own.limbs;
  const wide_point3_view view{words,         words + limbs, words + (2 * limbs),
                              places.size(), 3 * limbs,     own.limbs};
  hull3 hull = hull3_on_host(host, any_host_points3{view}, detail::cpu_hull3_tuning, own.unit);
  detail::rename_vertices(hull, places);
  return hull;
}

std::vector<hull3> solids_of_integers(cpu& host, const io::scaled_integers& all,
                                      const point_set& points) {
  std::vector<hull3> hulls;
  for (const std::vector<std::uint64_t>& places : points.members()) {
    hulls.push_back(solid_of_integers(host, all, places));
  }
  return hulls;
}

template <class Values>
std::vector<hull3> solids_of_values(hull_stream& stream, const Values& values) {
  const std::span points = io::in_space(values);
  const io::row_groups& groups = stream.points.groups;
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

enclosure enclosure_of(cpu& host, const io::solid_report& report, const hull3& hull,
                       std::size_t budget) {
  const point_set& points = *report.read;
  if (report.exact == nullptr && points.in_doubles()) {
    return enclose(host, report.points(), hull, budget);
  }
  if (report.exact == nullptr && points.is_plain()) {
    return std::visit(
        [&](const auto& values) { return enclose(host, io::in_space(values), hull, budget); },
        points.runs[0].values);
  }
  std::vector<point3<double>> vertices;
  for (const std::uint64_t index : hull.indices) {
    vertices.push_back(report.points()[index]);
  }
  enclosure outer = detail::enclose_rounded(host, vertices, budget);
  outer.added_volume = outer.hull.volume - (std::isinf(hull.volume) ? 0 : hull.volume);
  return outer;
}

}  // namespace

io::solid_report solids_of(hull_stream& stream) {
  const point_set& points = stream.points;
  io::solid_report report{&points, {}, stream.device() != nullptr ? "gpu" : "cpu"};
  if (points.is_plain()) {
    report.hulls = std::visit([&](const auto& values) { return solids_of_values(stream, values); },
                              points.runs[0].values);
  } else if (points.in_doubles()) {
    report.hulls = solids_of_values(stream, points.nearest());
  } else {
    stream.settle();  // Only the runs' vertices are worth wide arithmetic.
    report.hulls = solids_of_integers(stream.host(), exact_integers(points.runs), points);
  }
  return report;
}

io::solid_report solid_of_decimals(const point_set& points, const io::exact_decimals& decimals) {
  cpu host;
  return {&points, solids_of_integers(host, decimals.to_integers(), points), "cpu", &decimals};
}

void apply_budget(io::solid_report& report, std::size_t max_vertices) {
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
          report.grouped() ? ", group " + io::joined(report.read->groups.keys[g], ", ") : "";
      throw usage_error{fmt::format("--max-vertices {}{}: {}", max_vertices, group, fault.what())};
    }
  }
  report.budgeted = true;
}

}  // namespace taut::cli
