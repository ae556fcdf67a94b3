#include <vector>

#include <taut/geometry/locate.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "cli/stopwatch.hpp"
#include "dataset/charted_points.hpp"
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
  point_command asked = *this;
  asked.input.files = {queries};
  // Each line of output answers one row, so none is left out.
  const io::read_options& shared = input.options;
  asked.input.options = {.dimension = shared.dimension,
                         .columns = query_columns.empty() ? shared.columns : query_columns,
                         .group_by = shared.group_by,
                         .delimiter = shared.delimiter,
                         .decimal = shared.decimal,
                         .header = query_header,
                         .footer = query_footer,
                         .hash_rows = shared.hash_rows,
                         .quotes = shared.quotes,
                         .axis = shared.axis,
                         .keep_withheld = true};
  require_plain_output(output);
  check();
  asked.check();
  require_one_standard_input(input.files.front(), queries);
  data::executors on{backend};
  stopwatch watch{timing};
  data::dataset points = read_all(on_console(input));
  asked.input.options.earlier = points.named_choice();
  const data::dataset sought = read_all(on_console(asked.input), points.groups);
  if (points.count != 0 && sought.count != 0 && points.dimension != sought.dimension) {
    throw usage_error{
        fmt::format("the points are {}D, but the queries are {}D: --dim 2 uses x and y",
                    points.dimension, sought.dimension)};
  }
  require_like_systems(points, sought, "queries", input.systems.planar);
  watch.lap("read");

  points.dimension = points.count == 0 ? sought.dimension : points.dimension;
  if (points.geographic) {
    points.hold_only(
        places::possible_vertices(on.pick().host(), points.exact(), points.points.labels));
  }
  const data::charted_points plane{points};
  const data::charted_points moved{sought, plane};

  std::vector<sign> sides(sought.count);
  const auto find_places = [&](auto own) {
    if (!points.grouped()) {
      locate(on.pick(), own, convex_hull(on.pick(), own), moved.exact(), sides);
      return;
    }
    // A group that only the queries have gets an empty hull.
    auto hulls = convex_hulls_by_label(on.pick(), own, points.points.labels);
    pad_groups(hulls, sought.groups.keys.size());
    locate(on.pick(), own, hulls, moved.exact(), sought.points.labels, sides);
  };
  if (!sides.empty()) {
    sought.dimension == 2 ? find_places(any_host_points2{plane.exact()})
                          : find_places(any_host_points3{plane.exact()});
  }
  for (const places::edge_point own : plane.edge_points(sought)) {
    sides[own.query] = sign::zero;
  }
  watch.lap("locate");

  io::output_file out{output};
  for (const sign place : sides) {
    out.print("{}\n", static_cast<int>(place));
  }
  out.commit();
  watch.lap("write");
}

}  // namespace taut::cli
