#include <cstddef>
#include <span>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/wide/detail/hull_calls.hpp>

#include "cli/commands.hpp"
#include "cli/group_report.hpp"
#include "formats/hull_writers.hpp"

namespace taut::cli {
namespace {

/// Starting CUDA takes about as long as the CPU's cores need for this many points on a circle.
constexpr std::size_t gpu_points = std::size_t{1} << 25;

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
  input.check(output, 2);
  if (exact_decimal && !input.table.group_by.empty()) {
    throw usage_error{"--exact-decimal does not work with --group-by"};
  }
  const formats::output_format form = choose_format(format, output);
  std::optional<gpu> device = demanded_gpu(backend);

  formats::exact_decimals decimals;
  formats::exact_decimals* const exact = exact_decimal ? &decimals : nullptr;
  point_set read = input.read(2, exact);
  const std::span points = read.in_plane();
  if (!device) {
    device = helpful_gpu(backend, points.size() >= gpu_points);
  }
  if (!input.table.group_by.empty()) {
    write_report(output, form, measure_groups(read, device, false));
    return;
  }
  formats::hull_report report{.points = points,
                              .hull = {},
                              .columns = read.columns,
                              .backend = device ? "gpu" : "cpu",
                              .exact = exact};
  if (exact_decimal) {
    report.hull = exact_hull(device, decimals, read.coordinates);
  } else if (device) {
    report.hull = backend == backend_choice::gpu ? hull_on_gpu(*device, points)
                                                 : convex_hull(*device, points);
  } else {
    cpu executor;
    report.hull = convex_hull(executor, points);
  }
  write_report(output, form, report);
}

}  // namespace taut::cli
