// The commands interpolate and grid.
#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "cli/progress_bar.hpp"
#include "dataset/mesh_features.hpp"
#include "io/write/long_text.hpp"
#include "io/write/raster_file.hpp"
#include "places/charts.hpp"

namespace taut::cli {
namespace {

std::vector<double> values_of(const data::dataset& read) {
  if (!read.stat_names.empty()) {
    require_values(read);
    return read.values;
  }
  std::vector<double> heights(read.points.size());
  for (std::size_t place = 0; place < heights.size(); ++place) {
    heights[place] = read.nearest()[(3 * place) + 2];
  }
  return heights;
}

std::vector<double> values_at(any_executor on, const data::dataset& read, int dimension,
                              const data::dataset& sought, const data::surface_options& options) {
  if (read.geographic && read.system) {
    return places::sphere_values{on,
                                 *read.system,
                                 places::all_degrees(read.nearest(), read.dimension),
                                 values_of(read),
                                 options.repeats,
                                 options.mixing}
        .at(on, places::all_degrees(sought.nearest(), sought.dimension));
  }
  const any_host_points points = first_axes(read.exact(), dimension);
  return interpolate(
      on, points, options.mixing.needs_mesh() ? delaunay(on, points) : triangulation{},
      merge_repeats(on, points, values_of(read), options.repeats), sought.exact(), options.mixing);
}

}  // namespace

void interpolate_command::run() const {
  point_command asked = checked_queries();
  data::executors on{backend};
  stopwatch watch{timing};
  const data::dataset read = read_all(on_console(data::with_values(input, values)));
  if (read.count == 0) {
    throw usage_error{"there are no points to take values from"};
  }
  const bool is_map = values.empty() || read.values_take_z || read.geographic;
  const int dimension = is_map ? 2 : read.dimension;
  io::read_options& reading = asked.input.options;
  reading.earlier = read.named_choice();
  if (is_map) {
    reading.dimension = 2;
    reading.columns.resize(std::min<std::size_t>(reading.columns.size(), 2));
    reading.earlier.axis_names.resize(2);
  }
  const data::dataset sought = read_all(on_console(asked.input));
  require_like_queries(read, dimension, sought);
  if (dimension == 3 && options.mixing.method == interpolation::natural) {
    throw usage_error{fmt::format(
        "columns {} make 3D points, and natural neighbours are for 2D ones: --dim 2 uses x and y",
        read.columns)};
  }
  watch.lap("read");
  const std::vector<double> found =
      sought.count == 0 ? std::vector<double>{}
                        : values_at(data::executor_for_mesh(read.count, on, dimension), read,
                                    dimension, sought, options);
  watch.lap("values", on.on_gpu() ? "gpu" : "cpu");

  const std::size_t width = std::max<std::size_t>(values.size(), 1);
  const std::string extension = io::extension_of(output);
  const char* between = extension == ".csv" ? "," : " ";
  between = extension == ".tsv" ? "\t" : between;
  io::output_file out{output};
  io::write_items(out, found.size(), [&](std::size_t k, std::string& text) {
    text += std::isnan(found[k]) ? "nan" : fmt::format("{}", found[k]);
    text += (k + 1) % width == 0 ? "\n" : between;
  });
  out.commit();
  watch.lap("write");
}

void grid_command::run() const {
  check();
  io::raster_file out{output, format};
  data::executors on{backend};
  stopwatch watch{timing};
  progress_bar bar{"gridding"};
  data::grid_request asked = request;
  asked.samples.input = input;
  asked.samples.input.output = output;
  asked.samples.input.with_parts = breaklines != delaunay_command::lines::none;
  asked.samples.input = on_console(asked.samples.input);
  asked.samples.with_rings = breaklines == delaunay_command::lines::all;
  asked.spill_folder = std::filesystem::path{output}.parent_path();
  std::uint64_t points = 0;
  asked.progress = [&](std::size_t done, std::size_t all) { bar.show(done, all, points); };
  std::string system;
  std::uint64_t empty = 0;
  const data::grid_report made = make_grid(
      asked, on,
      {[&](const raster& whole, const data::sample_summary& read) {
         points = read.count;
         watch.lap("read");
         system = read.system ? ", in " + read.system->name : "";
         out.start(whole, read.system ? &*read.system : nullptr);
       },
       [&](const raster& window, const std::vector<double>& cells) {
         empty += std::ranges::count_if(cells, [](double own) { return std::isnan(own); });
         out.put(window, cells);
       }});
  out.commit();
  bar.erase();
  watch.lap("grid", fmt::format("{}, {} tiles, {} points in their fringe",
                                on.on_gpu() ? "gpu" : "cpu", made.tiles, made.fringe));
  const raster& cells = made.cells;
  io::output_file summary{"-"};
  summary.print("{} points give {} by {} cells of {}, of which {} are empty\n", points,
                cells.columns, cells.rows, cells.step, empty);
  summary.print("the north-west corner is at {:.15g} {:.15g}{}\n",
                static_cast<double>(cells.left) * cells.step,
                static_cast<double>(cells.top) * cells.step, system);
  summary.commit();
}

}  // namespace taut::cli
