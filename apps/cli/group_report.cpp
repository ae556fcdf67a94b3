#include "cli/group_report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "cli/stored_hulls.hpp"

namespace taut::cli {
namespace {

template <class Executor>
void measure_nearest(Executor& executor, io::group_report& report) {
  if (report.grouped()) {
    report.hulls = convex_hulls_by_label(executor, report.points, report.read->groups.labels);
  } else {
    hull2 hull = convex_hull(executor, report.points);
    report.hulls = {{0, hull.indices.size()}, std::move(hull.indices), {}};
  }
  report.measures = measure(executor, report.points, report.hulls);
}

/// Replaces the rings, areas and perimeters. The other measures stay those of the nearest doubles.
void use_exact_hulls(const std::vector<hull2>& hulls, io::group_report& report) {
  report.hulls = {{0}, {}, {}};
  for (std::size_t g = 0; g < hulls.size(); ++g) {
    std::vector<std::uint64_t>& indices = report.hulls.indices;
    indices.insert(indices.end(), hulls[g].indices.begin(), hulls[g].indices.end());
    report.hulls.offsets.push_back(indices.size());
    report.measures[g].area = hulls[g].area;
    report.measures[g].perimeter = hulls[g].perimeter;
  }
}

}  // namespace

io::group_report measure_groups(hull_stream& stream, bool all_measures) {
  const point_set& read = stream.points;
  const bool in_doubles = read.in_doubles();
  if (!in_doubles) {
    stream.settle();
  }
  io::group_report report{&read,       io::in_plane(read.nearest()), {}, {}, &stream.density,
                          all_measures};
  if (gpu* const device = stream.device()) {
    measure_nearest(*device, report);
  } else {
    measure_nearest(stream.host(), report);
  }
  if (!in_doubles) {
    use_exact_hulls(report.grouped()
                        ? hulls_of_groups(stream.host(), read)
                        : std::vector{hull_of_set(stream.host(), stream.device(), read)},
                    report);
    if (all_measures) {
      warn_if_rounded(read);
    }
  }
  warn_of_antimeridian(read, report.hulls.indices, report.hulls.offsets);
  return report;
}

void warn_of_antimeridian(const point_set& points, std::span<const std::uint64_t> indices,
                          std::span<const std::uint64_t> offsets) {
  std::size_t crossing = 0;
  for (std::size_t g = 0; points.geographic && g + 1 < offsets.size(); ++g) {
    const std::span all = io::in_plane(points.nearest());
    double west = 180;
    double east = -180;
    double latitude = 0;
    for (const std::uint64_t i : indices.subspan(offsets[g], offsets[g + 1] - offsets[g])) {
      west = std::min(west, all[i].x);
      east = std::max(east, all[i].x);
      latitude = std::max(latitude, std::fabs(all[i].y));
    }
    // Beyond these bounds, the points are projected or have been moved already.
    crossing += east - west > 180 && west > -181 && east < 181 && latitude < 91 ? 1 : 0;
  }
  if (crossing != 0) {
    warn(
        fmt::format("{} more than 180 degrees of longitude, and may cross the antimeridian. Hulls "
                    "are planar: to go that way round, add 360 to the negative longitudes",
                    points.groups.names.empty() ? "the points span"
                                                : fmt::format("{} of the groups span", crossing)));
  }
}

}  // namespace taut::cli
