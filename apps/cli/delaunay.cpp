#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "cli/progress_bar.hpp"
#include "dataset/constrained_meshes.hpp"
#include "dataset/mesh_features.hpp"
#include "io/read/index_list.hpp"
#include "io/read/point_file.hpp"

namespace taut::cli {
namespace {

std::vector<std::int64_t> read_segment_rows(const std::string& name) {
  io::byte_source source{name};
  const std::string format = io::open_format(source);
  const io::text_file file = io::read_rest(source, format == "table");
  if (format != "npy") {
    return io::read_index_pairs(file);
  }
  const data::dataset pairs = read_all(
      data::read_request{.files = {name}, .options = {.axis = 1}, .open = [&](const std::string&) {
                           return io::byte_source{name, file.text};
                         }});
  if (pairs.dimension != 2) {
    throw io::file_error{name, "a segment is two row numbers, and nothing else"};
  }
  std::vector<std::int64_t> rows;
  for (const double value : pairs.nearest()) {
    rows.push_back(io::as_index(value, name, "row", rows.size() / 2));
  }
  return rows;
}

/// Those of the file of segments come first.
std::vector<data::place_pair> segments_for(const delaunay_command& command,
                                           const data::dataset& read) {
  std::vector<data::place_pair> all;
  const auto rows =
      command.segments.empty() ? std::vector<std::int64_t>{} : read_segment_rows(command.segments);
  all.resize(rows.size() / 2);
  for (std::size_t k = 0; k < rows.size(); ++k) {
    all[k / 2].at(k % 2) = read.points.place_of(rows[k]);
    if (all[k / 2].at(k % 2) == read.points.size()) {
      throw io::file_error{
          command.segments, "segment {} ends at row {}, {}", k / 2, rows[k],
          static_cast<std::uint64_t>(rows[k]) < read.points.extent
              ? "which was left out"
              : fmt::format("but there are {} rows, which count from 0", read.points.extent)};
    }
  }
  std::ranges::copy(edges_of(read, command.breaklines == delaunay_command::lines::all),
                    std::back_inserter(all));
  if (!all.empty() && (read.grouped() || !command.weights.empty())) {
    throw usage_error{command.segments.empty() ? "groups and weights do not work with breaklines: "
                                                 "--breaklines none takes only the lines' vertices"
                                               : "--segments does not work with groups"};
  }
  return all;
}

triangulation_groups mesh_of(const delaunay_command& command, data::dataset& read, any_executor on,
                             int dimension) {
  progress_bar bar{"triangulating"};
  const delaunay_options options{[&](double share) {
    const auto done = static_cast<std::uint64_t>(share * static_cast<double>(read.count));
    bar.show(done, read.count, done);
  }};
  if (command.polygons) {
    return fill_features(read, on, command.split_crossings, options);
  }
  auto segments = dimension == 2 ? segments_for(command, read) : std::vector<data::place_pair>{};
  return segments.empty() ? triangulate(read, on, dimension, options)
                          : triangulate_along(read, on, segments, command.split_crossings, options);
}

}  // namespace

void delaunay_command::check_for(const io::output_format& form) const {
  using io::meshes;
  if (polygons && form.suits == meshes::one) {
    throw usage_error{"NPY has no place for each triangle's feature: csv has"};
  }
  if (input.is_grouped() && (input.exact_decimal || form.suits == meshes::one)) {
    throw usage_error{fmt::format("{} does not work with --group-by or --by-file",
                                  input.exact_decimal ? "--exact-decimal" : "--format npy")};
  }
  check();
  if ((polygons || !segments.empty()) && input.options.dimension == 3) {
    throw usage_error{"segments and polygons are 2D, so they do not work with --dim 3"};
  }
  if (!segments.empty()) {
    require_output(output, {&segments, 1});
    std::ranges::for_each(
        input.files, [&](const std::string& file) { require_one_standard_input(file, segments); });
  }
}

void delaunay_command::run() const {
  using io::meshes;
  const io::output_format form = choose_format(format, output, mesh_formats());
  check_for(form);
  const bool has_edges = polygons || !segments.empty();
  data::executors on{backend};
  stopwatch watch{timing};
  data::read_request request = with_weights(input, weights);
  request.with_parts = polygons || breaklines != lines::none;
  request.output = output;
  const bool is_2d = form.suits == meshes::flat || form.suits == meshes::map;
  const int asked =
      input.options.dimension == 0 && (is_2d || has_edges) ? 2 : input.options.dimension;
  const bool is_terrain = asked == 2 && form.suits >= meshes::map && !input.exact_decimal;
  request.options.dimension = is_terrain ? 0 : asked;
  request.options.takes_z = is_terrain;
  data::dataset read = read_all(on_console(request));
  require_weights(read);
  watch.lap("read");
  const int dimension = is_terrain || read.geographic ? 2 : read.dimension;
  const auto refuse = [&](const char* reason) {
    throw usage_error{
        fmt::format("columns {} make 3D points, and {} {}: --dim 2 triangulates x and y, and "
                    "--format vtk has tetrahedra",
                    read.columns, form.name, reason)};
  };
  if (read.dimension == 3 && (form.suits == meshes::flat || (is_2d && dimension == 3))) {
    refuse("is for 2D meshes");
  }

  triangulation_groups found =
      mesh_of(*this, read, executor_for_mesh(read.count, on, dimension), dimension);
  watch.lap("delaunay", on.on_gpu() ? "gpu" : "cpu");
  if (form.suits == meshes::surfaces && found.all.dimension == 3) {
    refuse("has only surfaces");
  }
  if (form.suits == meshes::surfaces && form.write != io::write_obj &&
      std::ranges::any_of(found.dimensions, [](int own) { return own == 0 || own == 1; })) {
    warn(
        "this format has only triangles, so a mesh that is a point or segments is left without "
        "faces");
  }
  write_result(form, output, mesh_features(read, std::move(found)));
  watch.lap("write");
}

}  // namespace taut::cli
