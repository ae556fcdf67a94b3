#include <vector>

#include <taut/geometry/locate.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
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
  point_command asked = checked_queries();
  data::executors on{backend};
  stopwatch watch{timing};
  data::dataset points = read_all(on_console(input));
  asked.input.options.earlier = points.named_choice();
  const data::dataset sought = read_all(on_console(asked.input), points.groups);
  require_like_queries(points, points.dimension, sought);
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
