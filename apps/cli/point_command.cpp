// What the commands that read points share.
#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "dataset/shapes.hpp"
#include "io/read/point_file.hpp"

namespace taut::cli {

void require_one_standard_input(const std::string& first, const std::string& second) {
  if (first == "-" && second == "-") {
    throw usage_error{"only one of the two files can be standard input"};
  }
}

data::read_request with_weights(data::read_request request, const std::string& column) {
  if (!column.empty()) {
    request.options.stats = {column};
    request.use = data::number_use::weights;
  }
  return request;
}

void require_weights(const data::dataset& read) {
  if (read.has_weights() && read.geographic) {
    throw usage_error{
        "weights are squared lengths, which degrees are not: give --to-crs with a map's system, or "
        "--planar"};
  }
  const auto fault =
      std::ranges::find_if_not(read.values, [](double own) { return std::isfinite(own); });
  if (fault != read.values.end()) {
    throw usage_error{fmt::format("row {}, {}: the weight is missing or not finite",
                                  read.points.index(fault - read.values.begin()),
                                  read.stat_names[0])};
  }
}

void require_like_systems(const data::dataset& points, const data::dataset& others,
                          const char* name, bool planar) {
  const auto system = common_system(points.system, others.system, others.dimension);
  if (system && system->geographic && !points.geographic && !planar && !system->is_implied) {
    throw usage_error{
        fmt::format("the {} are in {}, but the points name no system: give --crs, or --planar",
                    name, system->name)};
  }
  require_agreement(points, others,
                    io::message::of("{} and --query-columns", io::option{"columns"}), planar);
  require_agreement(others, points, "--query-columns 2,1 or 1,2", planar);
}

void require_output(const std::string& output, std::span<const std::string> inputs,
                    const std::string& format) {
  constexpr std::array parts{".shp", ".shx", ".dbf", ".prj", ".cpg"};  // Of a Shapefile.
  std::ignore = io::with_folders_listed(inputs, {.format = format}, output);
  for (const std::string& file : inputs) {
    const auto is_part = [&](const char* extension) {
      return std::ranges::count(parts, io::extension_of(file)) != 0 &&
             io::overwrites(output,
                            std::filesystem::path{file}.replace_extension(extension).string());
    };
    if (io::overwrites(output, file) || std::ranges::any_of(parts, is_part)) {
      throw usage_error{"the output " + output + " is also an input"};
    }
  }
  io::require_writable(output);
}

void point_command::check() const {
  if (input.options.columns.size() > 3) {
    throw usage_error{
        "--columns takes the columns of x and y, and of z if there is one, as in --columns "
        "lon,lat"};
  }
  require_output(output, input.files, input.options.format);
}

point_command query_command::checked_queries() const {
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
                         .keep_withheld = true,
                         .wants_every_row = true};
  asked.input.with_parts = true;
  require_plain_output(output);
  check();
  asked.check();
  require_one_standard_input(input.files.front(), queries);
  return asked;
}

void query_command::require_like_queries(const data::dataset& points, int dimension,
                                         const data::dataset& sought) const {
  if (points.count != 0 && sought.count != 0 && dimension != sought.dimension) {
    throw usage_error{
        fmt::format("the points are {}D, but the queries are {}D: --dim 2 uses x and y", dimension,
                    sought.dimension)};
  }
  if (const auto feature = first_empty_feature(sought)) {
    throw io::file_error{queries, "feature {} has no position, and each query needs one", *feature};
  }
  require_like_systems(points, sought, "queries", input.systems.planar);
}

void point_command::write_features(const char* step, const describer& describe) const {
  const io::output_format form = choose_format(format, output);
  check();
  data::executors on{backend};
  stopwatch watch{timing};
  data::read_request request = input;
  request.output = output;
  request.pictured = form.write == io::write_svg;
  if (form.dimension == 2 && input.options.dimension == 0) {
    request.options.dimension = 2;
  }
  const data::dataset read = read_vertices(on_console(request), on);
  watch.lap("read",
            fmt::format("{:.1f} MB, {} points, of which {} may be vertices",
                        static_cast<double>(read.bytes) / 1e6, read.count, read.points.size()));
  const io::feature_set all = read.with_stats(describe(read, on));
  if (form.dimension != 0 && form.dimension != read.dimension &&
      (form.dimension != 2 || !all.has_outlines)) {
    throw usage_error{fmt::format(
        "columns {} make {}D points, and {} is for {}D hulls: {}", read.columns, read.dimension,
        form.name, form.dimension,
        read.dimension == 3 ? "--dim 2 uses x and y" : "--dim 3 or --columns adds a z")};
  }

  watch.lap(step);
  for (std::size_t k = 0; k < all.count && form.write == io::write_stl; ++k) {
    if (const io::feature shape = all.at(k);
        !shape.vertices.empty() && shape.solid->triangles.empty()) {
      warn("STL has only triangles, so a hull that is a point or a segment is left empty");
      break;
    }
  }
  if (!input.options.stats.empty() && all.is_one_shape && form.name == "csv") {
    throw usage_error{
        "one hull's CSV lists its vertices, and has no place for --stats: add --by-file, or choose "
        "json"};
  }
  if (form.write == io::write_indices && !all.at(all.count).points.row) {
    throw usage_error{"these vertices are no rows of the input, so they have no indices"};
  }
  write_result(form, output, all);
  watch.lap("write");
}

}  // namespace taut::cli
