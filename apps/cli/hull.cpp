#include <algorithm>

#include "cli/commands.hpp"
#include "cli/group_report.hpp"
#include "cli/output_choice.hpp"
#include "cli/solids.hpp"
#include "cli/stored_hulls.hpp"
#include "io/points/exact_decimals.hpp"
#include "io/write/hull_writers.hpp"

namespace taut::cli {
namespace {

using io::output_format;

void write_solids(const hull_command& command, io::solid_report report, output_format form,
                  stopwatch& watch) {
  watch.lap("hull");
  if (command.max_vertices) {
    apply_budget(report, *command.max_vertices);
    watch.lap("enclose");
  }
  const auto has_no_face = [](const hull3& hull) {
    return hull.dimension == 0 || hull.dimension == 1;
  };
  if (form == output_format::stl && std::ranges::any_of(report.hulls, has_no_face)) {
    warn("STL has only triangles, so a hull that is a point or a segment is left empty");
  }
  write_report(command.output, form, report);
}

/// Throws usage_error for options that these points' dimension does not have.
void check_dimension(const hull_command& command, output_format form, const point_set& points) {
  const std::string_view name = io::format_names.at(static_cast<std::size_t>(form)).name;
  if (points.dimension == 3 && (form == output_format::wkt || form == output_format::geojson)) {
    throw usage_error{
        fmt::format("columns {} make 3D points, and {} is for 2D hulls: --dim 2 uses x and y",
                    points.columns, name)};
  }
  if (points.dimension == 2 && (is_mesh(form) || command.max_vertices)) {
    throw usage_error{fmt::format(
        "columns {} make 2D points, and {} is for 3D hulls: --dim 3 or --columns adds a z",
        points.columns, command.max_vertices ? "--max-vertices" : name)};
  }
}

/// Every point is held, as doubles cannot tell which of them are inside.
void write_decimal_hull(const hull_command& command, output_format form, stopwatch& watch) {
  std::optional<gpu> device = demanded_gpu(command.backend);
  io::exact_decimals decimals;
  point_input input = command.input;
  input.options.exact = &decimals;
  point_collector read;
  watch.lap("read", input.stream(3, read));
  check_dimension(command, form, read.points);
  if (read.points.dimension == 3) {
    write_solids(command, solid_of_decimals(read.points, decimals), form, watch);
    return;
  }

  cpu host;
  const io::scaled_integers integers = decimals.to_integers();
  const hull2 hull = hull_of_integers(host, device ? &*device : nullptr, integers);
  std::vector<double> sketch(2 * read.points.size());
  integers.sketch(sketch);
  io::density_grid density;
  if (form == output_format::svg) {
    density.add(sketch, 2);
  }
  watch.lap("hull");
  write_report(command.output, form,
               io::hull_report{&read.points, io::in_plane(sketch), hull, device ? "gpu" : "cpu",
                               &density, &decimals});
}

void write_plane_hull(hull_stream& stream, const std::string& output, output_format form,
                      stopwatch& watch) {
  hull2 hull = stream.plane_hull();
  const point_set& points = stream.points;
  const io::hull_report report{&points, io::in_plane(points.nearest()), std::move(hull),
                               stream.device() != nullptr ? "gpu" : "cpu", &stream.density};
  warn_of_antimeridian(points, report.hull.indices, {{0, report.hull.indices.size()}});
  watch.lap("hull");
  write_report(output, form, report);
}

}  // namespace

void hull_command::run() const {
  const output_format form = choose_format(format, output);
  const bool grouped = !input.options.group_by.empty();
  if (exact_decimal && grouped) {
    throw usage_error{"--exact-decimal does not work with --group-by"};
  }
  if (!input.options.keep.empty() && (grouped || form != output_format::csv)) {
    throw usage_error{"--keep is for the vertices of one hull, with --format csv"};
  }
  if (max_vertices && (form == output_format::indices || !input.options.keep.empty())) {
    throw usage_error{
        "the vertices under --max-vertices are no rows of the input, so they have no indices and "
        "no other columns"};
  }
  input.check(output, 3);
  stopwatch watch{timing};
  if (exact_decimal) {
    write_decimal_hull(*this, form, watch);
  } else {
    hull_stream stream{backend, form == output_format::svg};
    stream.read(input, 3, watch);
    check_dimension(*this, form, stream.points);
    if (stream.points.dimension == 3) {
      write_solids(*this, solids_of(stream), form, watch);
    } else if (grouped) {
      const io::group_report report = measure_groups(stream, false);
      watch.lap("hulls");
      write_report(output, form, report);
    } else {
      write_plane_hull(stream, output, form, watch);
    }
  }
  watch.lap("write");
}

}  // namespace taut::cli
