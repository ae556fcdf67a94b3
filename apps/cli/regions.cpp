// The commands voronoi and outline.
#include <cmath>
#include <ranges>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "dataset/mesh_features.hpp"
#include "dataset/region_features.hpp"
#include "dataset/shapes.hpp"

namespace taut::cli {
namespace {

using data::detail_level;

detail_level level_of(const io::output_format& form) {
  if (form.suits >= io::meshes::surfaces) {
    return detail_level::surfaces;
  }
  return form.write == io::write_json ? detail_level::lists : detail_level::measures;
}

/// All the points; or their x and y, if the format is 2D or the request `is_flat`.
data::dataset read_for(const io::output_format& form, data::read_request request,
                       const std::string& output, bool is_flat) {
  request.output = output;
  request.pictured = form.write == io::write_svg;
  if (is_flat || form.dimension == 2 || request.pictured) {
    if (request.options.dimension == 3) {
      throw usage_error{"this result is 2D, so it cannot be with --dim 3"};
    }
    request.options.dimension = 2;
  }
  data::dataset read = read_all(on_console(request));
  if (level_of(form) == detail_level::surfaces && (read.dimension == 2 || read.geographic)) {
    throw usage_error{fmt::format(
        "{} is for solids, and this result is polygons: choose geojson, gpkg, svg or json",
        form.name)};
  }
  return read;
}

/// Nothing unless all of it is numbers between commas.
std::vector<double> numbers_in(const std::string& list) {
  std::vector<double> numbers;
  for (const auto word : std::views::split(list, ',')) {
    const std::string_view text{word.begin(), word.end()};
    const auto found = io::parse_number(text, io::decimal_mark::point);
    if (!found) {
      return {};
    }
    if (io::field_value::of(text, io::decimal_mark::point).number.value_or(found->value) !=
        found->value) {
      throw usage_error{fmt::format("--clip: no double holds {}", text)};
    }
    numbers.push_back(found->value);
  }
  return numbers;
}

clip_box box_of(std::span<const double> numbers, const data::dataset& read) {
  const std::size_t dimension = read.geographic ? 2 : read.dimension;
  if (numbers.size() != 2 * dimension) {
    throw usage_error{fmt::format(
        "columns {} make {}D points, so --clip takes {} numbers: the lows, and then the highs",
        read.columns, dimension, 2 * dimension)};
  }
  clip_box box;
  std::ranges::copy(numbers.first(dimension), box.low.begin());
  std::ranges::copy(numbers.last(dimension), box.high.begin());
  return box;
}

polygon_set read_clip(const std::string& file, const data::system_options& systems,
                      const data::dataset& sites) {
  const data::dataset clip = read_all(on_console(
      {.files = {file}, .options = {.dimension = 2}, .systems = systems, .with_parts = true}));
  require_like_systems(sites, clip, "clip's polygons", systems.planar);
  try {
    return polygon_set_of(clip);
  } catch (const io::file_error& fault) {
    throw io::file_error{file, "{}", fault.words()};
  }
}

}  // namespace

void voronoi_command::run() const {
  const io::output_format form = choose_format(format, output, region_formats());
  const std::vector<double> sides = numbers_in(clip);
  const bool has_polygons = !clip.empty() && sides.empty();
  check();
  if (has_polygons) {
    require_output(output, {&clip, 1});
    std::ranges::for_each(input.files,
                          [&](const std::string& file) { require_one_standard_input(file, clip); });
  }
  data::executors on{backend};
  stopwatch watch{timing};
  data::cell_request asked{.level = level_of(form)};
  data::read_request request = with_weights(input, weights);
  std::vector<std::string>& kept = request.options.keep;
  const bool has_fields = asked.level != detail_level::surfaces && form.write != io::write_svg &&
                          form.write != io::write_summary;
  if (kept == std::vector<std::string>{"none"}) {
    kept.clear();
  } else if (kept.empty() && has_fields) {
    kept = {"all"};
  }
  const data::dataset read = read_for(
      form, request, output, has_polygons || (sides.size() == 4 && input.options.dimension == 0));
  require_weights(read);
  if (has_polygons) {
    asked.clip = read_clip(clip, input.systems, read);
  } else if (!sides.empty()) {
    asked.box = box_of(sides, read);
  }
  watch.lap("read");
  const io::feature_set all =
      cell_features(read, data::executor_for_mesh(read.count, on, read.dimension), asked);
  watch.lap("voronoi", on.on_gpu() ? "gpu" : "cpu");
  write_result(form, output, all);
  watch.lap("write");
}

void outline_command::run() const {
  const io::output_format form = choose_format(format, output, region_formats());
  if (const bool fits = alpha.value_or(0) >= 0 && ratio.value_or(0) >= 0 && ratio.value_or(0) <= 1;
      !fits) {
    throw usage_error{alpha ? "--alpha is a radius, of 0 or more" : "--ratio must be from 0 to 1"};
  }
  check();
  data::executors on{backend};
  stopwatch watch{timing};
  const data::dataset read = read_for(form, input, output, ratio.has_value());
  watch.lap("read");
  const io::feature_set all = read.with_stats(
      outline_features(read, data::executor_for_mesh(read.count, on, read.dimension),
                       {alpha, ratio, level_of(form)}));
  watch.lap("outline", on.on_gpu() ? "gpu" : "cpu");
  write_result(form, output, all);
  watch.lap("write");
}

}  // namespace taut::cli
