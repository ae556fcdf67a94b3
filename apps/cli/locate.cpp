#include <vector>

#include <taut/geometry/locate.hpp>

#include "cli/commands.hpp"
#include "cli/stopwatch.hpp"
#include "formats/output_file.hpp"

namespace taut::cli {

void locate_command::run() const {
  point_input asked = input;
  asked.files = {queries};
  asked.options.format.clear();
  asked.options.skip_invalid = false;  // Each line of output answers one row.
  if (!query_columns.empty()) {
    asked.options.columns = query_columns;
  }
  input.check(output, 2);
  asked.check(output, 2);
  require_one_standard_input(input.files.front(), queries);
  std::optional<gpu> device = demanded_gpu(backend);
  stopwatch watch{timing};
  const point_set points = input.read(2);
  const point_set sought = asked.read(2, points.groups);
  watch.lap("read");

  const bool alike =
      !points.runs.empty() && sought.runs.size() == 1 && points.runs[0].is_like(sought.runs[0]);
  const std::vector<double> image = alike ? points.exact_image() : std::vector<double>{};
  const std::vector<double> sought_image = image.empty() ? image : sought.exact_image();
  const std::span own = formats::in_plane(image.empty() ? points.nearest() : image);
  const std::span others = formats::in_plane(image.empty() ? sought.nearest() : sought_image);
  std::vector<sign> places(sought.size());
  with_executor(device, [&](auto& executor) {
    if (input.options.group_by.empty()) {
      locate(executor, own, convex_hull(executor, own), others, places);
      return;
    }
    // A group that only the queries have gets an empty hull.
    hull2_groups hulls = convex_hulls_by_label(executor, own, points.groups.labels);
    hulls.offsets.resize(sought.groups.keys.size() + 1, hulls.indices.size());
    locate(executor, own, hulls, others, std::span{sought.groups.labels}.subspan(points.size()),
           places);
  });
  watch.lap("locate");
  formats::output_file out{output};
  for (const sign place : places) {
    out.print("{}\n", static_cast<int>(place));
  }
  out.commit();
  watch.lap("write");
}

}  // namespace taut::cli
