#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <taut/geometry/kit/verify.hpp>

#include "cli/commands.hpp"
#include "formats/file_error.hpp"
#include "formats/index_list.hpp"
#include "formats/output_file.hpp"

namespace taut::cli {
namespace {

/// One or the other.
struct claimed_ring {
  std::vector<std::int64_t> indices;
  std::vector<point2<double>> coordinates;
};

claimed_ring read_ring(const verify_command& command) {
  formats::text_file file = formats::read_text_file(command.hull);
  claimed_ring ring;
  if (command.hull_columns.empty() && (command.as_indices || formats::is_index_list(file.text))) {
    ring.indices = formats::read_index_list(file);
  } else {
    const formats::table table{
        std::move(file), {.columns = command.hull_columns, .decimal = command.input.table.decimal}};
    formats::column_list chosen = table.point_columns();
    if (chosen.size() >= 3 && command.input.dimension != 2) {
      throw formats::file_error{
          table.name(),
          "its rows could be 3D points, an index and a point, or indices: say "
          "which with --dim 2, --hull-columns or --indices"};
    }
    chosen.resize(std::min<std::size_t>(chosen.size(), 2));
    std::vector<double> values;
    table.read(chosen, values, std::cerr);
    for (std::size_t k = 0; k < values.size(); k += chosen.size()) {
      if (chosen.size() == 2) {
        ring.coordinates.push_back({values[k], values[k + 1]});
      } else {
        ring.indices.push_back(
            formats::as_index(values[k], table.name(), fmt::format("vertex {}", k)));
      }
    }
  }
  for (std::int64_t& index : ring.indices) {
    index -= command.first_index;
  }
  return ring;
}

}  // namespace

bool verify_command::run() const {
  input.check("-", 2);
  require_one_standard_input(input.files.front(), hull);
  std::optional<gpu> device = demanded_gpu(backend);
  const point_set read = input.read(2);
  const std::span points = read.in_plane();
  const claimed_ring ring = read_ring(*this);
  const hull_verdict verdict = with_executor(device, [&](auto& executor) {
    return ring.coordinates.empty() ? verify_hull(executor, points, ring.indices)
                                    : verify_hull(executor, points, ring.coordinates);
  });

  const auto point = [&](std::int64_t index) {
    const std::string name = fmt::format("point {}", index + first_index);
    return static_cast<std::size_t>(index) >= points.size()
               ? name
               : fmt::format("{} at {} {}", name, points[index].x, points[index].y);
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
      out.print("wrong: {} lies outside\n", point(static_cast<std::int64_t>(verdict.point)));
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
