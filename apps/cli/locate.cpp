#include <vector>

#include <taut/geometry/locate.hpp>

#include "cli/commands.hpp"
#include "formats/output_file.hpp"

namespace taut::cli {

void locate_command::run() const {
  point_input asked = input;
  asked.files = {queries};
  if (!query_columns.empty()) {
    asked.table.columns = query_columns;
  }
  input.check(output, 2);
  asked.check(output, 2);
  require_one_standard_input(input.files.front(), queries);
  std::optional<gpu> device = demanded_gpu(backend);
  const point_set points = input.read(2);
  const point_set sought = asked.read(2, nullptr, points.groups);
  std::vector<sign> places(sought.size());
  with_executor(device, [&](auto& executor) {
    if (input.table.group_by.empty()) {
      locate(executor, points.in_plane(), convex_hull(executor, points.in_plane()),
             sought.in_plane(), places);
      return;
    }
    // A group that only the queries have gets an empty hull.
    hull2_groups hulls = convex_hulls_by_label(executor, points.in_plane(), points.groups.labels);
    hulls.offsets.resize(sought.groups.keys.size() + 1, hulls.indices.size());
    locate(executor, points.in_plane(), hulls, sought.in_plane(),
           std::span{sought.groups.labels}.subspan(points.size()), places);
  });
  formats::output_file out{output};
  for (const sign place : places) {
    out.print("{}\n", static_cast<int>(place));
  }
  out.commit();
}

}  // namespace taut::cli
