#include "cli/group_report.hpp"

#include <cstdint>
#include <utility>

#include "cli/usage_error.hpp"

namespace taut::cli {

formats::output_format choose_format(const std::string& name, const std::string& output) {
  const std::string extension = formats::extension_of(output);
  for (std::uint8_t number = 0; const formats::format_name& format : formats::format_names) {
    if (name.empty() ? extension == format.extension : name == format.name) {
      return formats::output_format{number};
    }
    ++number;
  }
  if (!extension.empty()) {
    throw usage_error{"no output format has the extension " + extension +
                      ": name one with --format"};
  }
  return formats::output_format::summary;
}

formats::group_report measure_groups(const point_set& read, std::optional<gpu>& device,
                                     bool all_measures) {
  formats::group_report report{read.in_plane(), {}, {}, &read.groups, all_measures};
  with_executor(device, [&](auto& executor) {
    if (report.grouped()) {
      report.hulls = convex_hulls_by_label(executor, report.points, read.groups.labels);
    } else {
      hull2 hull = convex_hull(executor, report.points);
      report.hulls = {{0, hull.indices.size()}, std::move(hull.indices), {}};
    }
    report.measures = measure(executor, report.points, report.hulls);
  });
  return report;
}

}  // namespace taut::cli
