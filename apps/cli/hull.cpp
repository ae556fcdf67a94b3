#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <iostream>
#include <span>
#include <system_error>

#include <fmt/ranges.h>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/wide/detail/hull_calls.hpp>

#include "cli/commands.hpp"
#include "formats/file_error.hpp"
#include "formats/hull_writers.hpp"

namespace taut::cli {
namespace {

/// Starting CUDA takes about as long as the CPU's cores need for this many points on a circle.
constexpr std::size_t gpu_points = std::size_t{1} << 25;

const formats::hull_format& choose_format(const hull_command& command) {
  const std::string extension = formats::extension_of(command.output);
  for (const formats::hull_format& format : formats::hull_formats) {
    if (command.format.empty() ? extension == format.extension : command.format == format.name) {
      return format;
    }
  }
  if (!extension.empty()) {
    throw usage_error{"no output format has the extension " + extension +
                      ": name one with --format"};
  }
  return formats::hull_formats.front();
}

void check_arguments(const hull_command& command) {
  const std::size_t columns = command.table.columns.size();
  if (columns == 1 || columns > 3) {
    throw usage_error{"--columns takes the columns of x and y, as in --columns lon,lat"};
  }
  if (command.dimension == 3) {
    throw usage_error{"this version finds 2D hulls only: --dim 2 gives the hull of x and y"};
  }
  for (const std::string& file : command.files) {
    std::error_code missing;
    if (file != "-" && std::filesystem::equivalent(file, command.output, missing)) {
      throw usage_error{"the output " + command.output + " is also an input"};
    }
  }
}

/// Appends x and y of the file's points, and returns the labels of their columns.
std::string read_points(const std::string& file, const hull_command& command,
                        std::vector<double>& coordinates, formats::exact_decimals* exact) {
  const formats::table table{formats::read_text_file(file), command.table};
  if (table.empty()) {
    return "none";
  }
  formats::column_list chosen = table.point_columns();
  if (chosen.size() == 3 && command.dimension != 2) {
    throw formats::file_error{
        table.name(),
        "columns {}, {} and {} make 3D points, and this version finds 2D hulls only: use --dim 2 "
        "for the first two, or name two with --columns",
        table.label(chosen[0]), table.label(chosen[1]), table.label(chosen[2])};
  }
  chosen.resize(2);
  table.read(chosen, coordinates, std::cerr, exact);
  return table.label(chosen[0]) + ", " + table.label(chosen[1]);
}

/// The whole pipeline on the GPU; or, if the points do not fit there, all after the cull.
hull2 hull_on_gpu(gpu& executor, std::span<const point2<double>> points) {
  try {
    return convex_hull(executor, device_buffer{executor, points}).to_host();
  } catch (const out_of_memory&) {
    return convex_hull(executor, points);
  }
}

/// Also turns `coordinates` into a picture of the points, which doubles might not tell apart.
hull2 exact_hull(std::optional<gpu>& device, const formats::exact_decimals& decimals,
                 std::vector<double>& coordinates) {
  const formats::scaled_integers integers = decimals.to_integers();
  const detail::wide_points points = layout_of(integers.points(0, 2));
  const detail::wide_hull_options options{.tuning = {}, .decimal_exponent = integers.exponent};
  cpu host;
  hull2 hull = device ? wide_pipeline_from_host(*device, points, options)
                      : wide_pipeline_on_host(host, points, options);
  integers.sketch(coordinates);
  return hull;
}

}  // namespace

void hull_command::run() const {
  check_arguments(*this);
  const formats::hull_format& writer = choose_format(*this);
  std::optional<gpu> device = demanded_gpu(backend);

  std::vector<double> coordinates;
  formats::exact_decimals decimals;
  formats::exact_decimals* const exact = exact_decimal ? &decimals : nullptr;
  std::vector<std::string> labels;
  for (const std::string& file : files) {
    const std::size_t before = coordinates.size();
    const std::string label = read_points(file, *this, coordinates, exact);
    if (coordinates.size() == before) {
      std::cerr << "taut: " << (file == "-" ? "standard input" : file) << " has no points\n";
    }
    if (std::ranges::find(labels, label) == labels.end()) {
      labels.push_back(label);
    }
  }
  const std::span points{reinterpret_cast<const point2<double>*>(coordinates.data()),
                         coordinates.size() / 2};

  if (!device) {
    device = helpful_gpu(backend, points.size() >= gpu_points);
  }
  formats::hull_report report{.points = points,
                              .hull = {},
                              .columns = fmt::format("{}", fmt::join(labels, "; ")),
                              .backend = device ? "gpu" : "cpu",
                              .exact = exact};
  if (exact_decimal) {
    report.hull = exact_hull(device, decimals, coordinates);
  } else if (device) {
    report.hull = backend == backend_choice::gpu ? hull_on_gpu(*device, points)
                                                 : convex_hull(*device, points);
  } else {
    cpu executor;
    report.hull = convex_hull(executor, points);
  }

  formats::output_file out{output};
  writer.write(out, report);
  out.commit();
}

}  // namespace taut::cli
