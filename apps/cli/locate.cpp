#include <vector>

#include <taut/geometry/locate.hpp>

#include "cli/commands.hpp"
#include "cli/output_choice.hpp"
#include "cli/stopwatch.hpp"
#include "io/bytes/output_file.hpp"

namespace taut::cli {

namespace {

void pad_groups(hull2_groups& hulls, std::size_t count) {
  hulls.offsets.resize(count + 1, hulls.indices.size());
}

void pad_groups(hull3_groups& hulls, std::size_t count) {
  const std::uint64_t end = hulls.indices.size();
  hulls.parts.resize(count, {{end, end}, {}, {}, -1, 0, 0});
}

}  // namespace

void locate_command::run() const {
  point_input asked = input;
  asked.files = {queries};
  asked.options.format.clear();
  asked.options.skip_invalid = false;  // Each line of output answers one row.
  if (!query_columns.empty()) {
    asked.options.columns = query_columns;
  }
  require_plain_output(output);
  input.check(output, 3);
  asked.check(output, 3);
  require_one_standard_input(input.files.front(), queries);
  std::optional<gpu> device = demanded_gpu(backend);
  stopwatch watch{timing};
  const point_set points = input.read(3);
  const point_set sought = asked.read(3, points.groups);
  if (points.size() != 0 && sought.size() != 0 && points.dimension != sought.dimension) {
    throw usage_error{
        fmt::format("the points are {}D, but the queries are {}D: --dim 2 uses x and y",
                    points.dimension, sought.dimension)};
  }
  watch.lap("read");

  const bool alike =
      !points.runs.empty() && sought.runs.size() == 1 && points.runs[0].is_like(sought.runs[0]);
  const std::vector<double> image = alike ? points.exact_image() : std::vector<double>{};
  const std::vector<double> sought_image = image.empty() ? image : sought.exact_image();
  const std::span<const double> ours = image.empty() ? points.nearest() : image;
  const std::span<const double> theirs = image.empty() ? sought.nearest() : sought_image;
  std::vector<sign> places(sought.size());
  const auto find_places = [&](auto& executor, auto own, auto others) {
    if (input.options.group_by.empty()) {
      locate(executor, own, convex_hull(executor, own), others, places);
      return;
    }
    // A group that only the queries have gets an empty hull.
    auto hulls = convex_hulls_by_label(executor, own, points.groups.labels);
    pad_groups(hulls, sought.groups.keys.size());
    locate(executor, own, hulls, others, std::span{sought.groups.labels}.subspan(points.size()),
           places);
  };
  with_executor(device, [&](auto& executor) {
    if ((sought.size() != 0 ? sought : points).dimension == 2) {
      find_places(executor, io::in_plane(ours), io::in_plane(theirs));
    } else {
      find_places(executor, io::in_space(ours), io::in_space(theirs));
    }
  });
  watch.lap("locate");
  io::output_file out{output};
  for (const sign place : places) {
    out.print("{}\n", static_cast<int>(place));
  }
  out.commit();
  watch.lap("write");
}

}  // namespace taut::cli
