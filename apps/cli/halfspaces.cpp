#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include <taut/geometry/halfspaces.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/text_list.hpp"
#include "io/table/table.hpp"

namespace taut::cli {
namespace {

struct plane_rows {
  int dimension = 3;
  std::vector<double> numbers;

  template <std::size_t Width>
  [[nodiscard]] std::span<const std::array<double, Width>> as() const {
    return {reinterpret_cast<const std::array<double, Width>*>(numbers.data()),
            numbers.size() / Width};
  }
};

plane_rows read_planes(const halfspaces_command& command) {
  io::byte_source source{command.file};
  io::open_text(source);
  io::read_options options = command.options;
  options.warn = warn;
  io::table table{source, options};
  if (table.empty()) {
    return {};
  }
  io::column_list chosen = options.columns.empty()
                               ? table.named_columns(std::array<std::string, 4>{"a", "b", "c", "d"})
                               : io::column_list{};
  chosen = chosen.empty() ? table.all_columns(table.all_columns(4).size() == 4 ? 4 : 3) : chosen;
  if (chosen.size() != 3 && chosen.size() != 4) {
    throw io::file_error{table.name(),
                         "a half-plane takes 3 numbers a line and a half-space 4, but its first "
                         "rows have {}{}",
                         chosen.size(), chosen.size() > 4 ? "; --columns picks them" : ""};
  }
  point_buffer read = table.read(chosen, 1);
  if (read.type() != coordinate_type::float64) {
    throw io::file_error{table.name(), "it has an integer that no double holds"};
  }
  return {static_cast<int>(chosen.size()) - 1, std::move(read.values_as<double>())};
}

/// What a feature of the result refers to.
struct drawn_intersection {
  std::vector<double> coordinates;
  hull3 solid;

  drawn_intersection(const plane_rows& rows, const halfspace_intersection& found) {
    for (const point3<double> p : found.vertices) {
      const std::array own{p.x, p.y, p.z};
      coordinates.insert(coordinates.end(), own.begin(), own.begin() + rows.dimension);
      solid.indices.push_back(solid.indices.size());
    }
    if (rows.dimension == 2 || found.status != intersection_status::bounded) {
      return;
    }
    solid.dimension = 3;
    solid.facet_offsets = found.facet_offsets;
    solid.facet_indices = found.facet_vertices;
    for (const std::uint64_t row : found.facet_rows) {
      const auto [a, b, c, d] = rows.as<4>()[row];
      const auto ring = solid.facet(solid.planes.size());
      const double length = std::hypot(a, b, c);
      solid.planes.push_back({a / length, b / length, c / length, d / length});
      for (std::size_t k = 2; k < ring.size(); ++k) {
        solid.triangles.push_back({ring[0], ring[k - 1], ring[k]});
      }
    }
  }
};

constexpr std::array status_names{"bounded", "unbounded", "flat", "empty"};

io::feature intersection_feature(const plane_rows& rows, const halfspace_intersection& found,
                                 const drawn_intersection& drawn) {
  const auto numbers = [](const std::vector<std::uint64_t>& own) {
    return io::numeral_list{{own.begin(), own.end()}};
  };
  const auto ring = [&found](std::size_t f) {
    return io::joined(
        std::span{found.facet_vertices}.subspan(
            found.facet_offsets[f], found.facet_offsets[f + 1] - found.facet_offsets[f]),
        ", ");
  };
  const std::size_t listed = std::min<std::size_t>(found.redundant.size(), 10);
  io::feature shape{io::vertex_table::of(drawn.coordinates, rows.dimension), drawn.solid.indices,
                    rows.dimension == 3 ? &drawn.solid : nullptr};
  shape.properties = {
      {"rows", std::uint64_t{rows.numbers.size() / (rows.dimension + 1)}},
      {"status", io::plain_text{status_names.at(static_cast<int>(found.status))}},
      {"dimension", found.dimension},
      {"vertices", io::coordinates_of(shape), std::vector<std::string>{"vertices"}},
      {"facets", io::long_list{found.facet_rows.size(), ring}, std::vector<std::string>{"facets"}},
      {"facet_rows", numbers(found.facet_rows), {}, ""},
      {"redundant",
       numbers(found.redundant),
       {},
       listed == 0 ? "none"
                   : fmt::format("{}, rows {}{}", found.redundant.size(),
                                 io::joined(std::span{found.redundant}.first(listed), " "),
                                 listed < found.redundant.size() ? " and more" : "")},
      {rows.dimension == 2 ? "area" : "volume",
       found.volume,
       {},
       found.status == intersection_status::unbounded ? "infinite"
                                                      : io::numeral{found.volume}.text}};
  return shape;
}

}  // namespace

void halfspaces_command::run() const {
  const io::output_format form = choose_format(format, output, intersection_formats());
  require_output(output, {&file, 1});
  stopwatch watch{timing};
  const plane_rows rows = read_planes(*this);
  watch.lap("read");
  cpu host;
  const halfspace_intersection found = rows.dimension == 2
                                           ? intersect_halfspaces(host, rows.as<3>())
                                           : intersect_halfspaces(host, rows.as<4>());
  watch.lap("intersect");
  const drawn_intersection drawn{rows, found};
  if (form.dimension != 0 && form.dimension != rows.dimension) {
    throw usage_error{fmt::format("the rows make a {}D result, and {} is for {}D ones",
                                  rows.dimension, form.name, form.dimension)};
  }
  if (form.name != "summary" && form.name != "json" &&
      (found.status != intersection_status::bounded ||
       !std::ranges::all_of(drawn.coordinates, [](double c) { return std::isfinite(c); }))) {
    throw usage_error{fmt::format(
        "the intersection is {}, and {} takes only a bounded one within the doubles: json has any",
        status_names.at(static_cast<int>(found.status)), form.name)};
  }
  io::feature_set all{.dimension = rows.dimension, .is_one_shape = true};
  all.captions[0] =
      fmt::format("Facets: {}. Vertices: {}.", found.facet_rows.size(), found.vertices.size());
  all.at = [&](std::size_t /*only*/) { return intersection_feature(rows, found, drawn); };
  write_result(form, output, all);
  watch.lap("write");
}

}  // namespace taut::cli
