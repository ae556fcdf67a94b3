#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/kit/verify.hpp>

#include "cli/commands.hpp"
#include "cli/stopwatch.hpp"
#include "formats/file_error.hpp"
#include "formats/index_list.hpp"
#include "formats/output_file.hpp"
#include "formats/point_file.hpp"
#include "formats/readers.hpp"
#include "formats/table.hpp"

namespace taut::cli {
namespace {

/// One or the other.
struct claimed_ring {
  std::vector<std::int64_t> indices;
  std::vector<point2<double>> coordinates;
};

/// A hull written as a geometry.
std::vector<point2<double>> read_shape(formats::byte_source& source, const std::string& format) {
  point_collector collector;
  formats::read_points(source, {.format = format, .dimension = 2, .warn = warn}, collector);
  const std::span vertices = formats::in_plane(collector.points.nearest());
  return {vertices.begin(), vertices.end()};
}

claimed_ring read_ring_table(formats::byte_source& source, const verify_command& command) {
  formats::table table{
      source,
      {.columns = command.hull_columns, .decimal = command.input.options.decimal, .warn = warn}};
  formats::column_list chosen = table.point_columns();
  if (chosen.size() >= 3 && command.input.options.dimension != 2) {
    throw formats::file_error{table.name(),
                              "its rows could be 3D points, an index and a point, or indices: say "
                              "which with --dim 2, --hull-columns or --indices"};
  }
  chosen.resize(std::min<std::size_t>(chosen.size(), 2));
  const std::vector<double> values = table.read(chosen);
  claimed_ring ring;
  for (std::size_t k = 0; k < values.size(); k += chosen.size()) {
    if (chosen.size() == 2) {
      ring.coordinates.push_back({values[k], values[k + 1]});
    } else {
      ring.indices.push_back(
          formats::as_index(values[k], table.name(), fmt::format("vertex {}", k)));
    }
  }
  return ring;
}

claimed_ring read_ring(const verify_command& command) {
  const formats::text_file file = formats::read_text_file(command.hull);
  formats::byte_source source{file.name, file.text};
  claimed_ring ring;
  if (formats::is_wkt(file.text)) {
    ring.coordinates = read_shape(source, "wkt");
  } else if (formats::is_json(file.text) && file.text.find("\"type\"") != std::string::npos) {
    ring.coordinates = read_shape(source, "geojson");
  } else if (command.hull_columns.empty() &&
             (command.as_indices || formats::is_index_list(file.text))) {
    ring.indices = formats::read_index_list(file);
  } else {
    ring = read_ring_table(source, command);
  }
  for (std::int64_t& index : ring.indices) {
    index -= command.first_index;
  }
  return ring;
}

/// Rows become places among the points held. Indices need no rounded coordinates.
hull_verdict judge(std::optional<gpu>& device, const point_set& read, const claimed_ring& ring) {
  const std::vector<double> image =
      ring.coordinates.empty() ? read.exact_image() : std::vector<double>{};
  const std::span points = formats::in_plane(image.empty() ? read.nearest() : image);
  std::vector<std::uint64_t> places;
  places.reserve(ring.indices.size());
  for (const std::int64_t row : ring.indices) {
    places.push_back(read.place_of(row));
  }
  return with_executor(device, [&](auto& executor) {
    return ring.coordinates.empty() ? verify_hull(executor, points, places)
                                    : verify_hull(executor, points, ring.coordinates);
  });
}

}  // namespace

bool verify_command::run() const {
  input.check("-", 2);
  require_one_standard_input(input.files.front(), hull);
  std::optional<gpu> device = demanded_gpu(backend);
  stopwatch watch{timing};
  const point_set read = input.read(2);
  const claimed_ring ring = read_ring(*this);
  watch.lap("read");
  const hull_verdict verdict = judge(device, read, ring);
  watch.lap("verify");

  const std::span points = formats::in_plane(read.nearest());
  const auto point = [&](std::int64_t row) {
    const std::string name = fmt::format("point {}", row + first_index);
    const std::size_t place = read.place_of(row);
    return place == points.size()
               ? name
               : fmt::format("{} at {} {}", name, points[place].x, points[place].y);
  };
  const auto vertex = [&](std::uint64_t k) {
    return fmt::format("vertex {} ({})", k + first_index,
                       ring.coordinates.empty()
                           ? point(ring.indices[k])
                           : fmt::format("at {} {}", ring.coordinates[k].x, ring.coordinates[k].y));
  };
  formats::output_file out{"-"};
  switch (verdict.fault) {
    case hull_fault::none:
      out.print("right: the exact hull of {} points, {}\n", points.size(),
                verdict.clockwise ? "clockwise" : "counter-clockwise");
      break;
    case hull_fault::not_an_input_point:
      out.print("wrong: {} is not one of the {} input points\n", vertex(verdict.vertex),
                points.size());
      break;
    case hull_fault::reflex_turn:
      out.print("wrong: the ring has a reflex turn at {}\n", vertex(verdict.vertex));
      break;
    case hull_fault::winds_twice:
      out.print("wrong: the ring winds twice; it starts round again at {}\n",
                vertex(verdict.vertex));
      break;
    case hull_fault::point_outside:
      out.print("wrong: {} lies outside\n",
                point(static_cast<std::int64_t>(read.row(verdict.point))));
      break;
  }
  constexpr std::size_t most_listed = 10;
  for (const std::uint64_t k :
       std::span{verdict.redundant}.first(std::min(verdict.redundant.size(), most_listed))) {
    out.print("redundant: {} is no corner\n", vertex(k));
  }
  if (verdict.redundant.size() > most_listed) {
    out.print("redundant: {} more\n", verdict.redundant.size() - most_listed);
  }
  out.commit();
  return verdict.fault == hull_fault::none;
}

}  // namespace taut::cli
