#include "dataset/hull_properties.hpp"

#include "io/bytes/text_list.hpp"

namespace taut::data {

using io::feature;
using io::property;

feature hull_feature(const dataset& read, std::size_t group, std::optional<places::chart> chart,
                     std::span<const std::uint64_t> vertices, int dimension) {
  constexpr std::array shapes{"empty", "a point", "a segment", "a polygon", "a solid"};
  feature shape{read.vertex_table(), vertices, nullptr, read.first_properties(group, true)};
  shape.chart = chart;
  shape.properties.push_back(
      {"dimension", dimension, {}, fmt::format("{} ({})", dimension, shapes.at(dimension + 1))});
  shape.properties.push_back({"vertices", io::vertex_indices{}});
  return shape;
}

property backend_of(const executors& on, const dataset& read) {
  const bool is_wide_solid = read.dimension == 3 && read.decimals;
  return {.name = "backend", .words = on.on_gpu() && !is_wide_solid ? "gpu" : "cpu"};
}

property position_property(const feature& shape, const std::string& name, const std::string& column,
                           std::span<const double> position) {
  property own{name, io::numeral{}, std::vector<std::string>{}, ""};
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    own.columns->push_back(fmt::format("{}_{}", column, "xyz"[axis]));
  }
  if (!shape.vertices.empty()) {
    own.value = io::numeral_list{{position.begin(), position.end()}};
    own.words.reset();
  }
  return own;
}

void add_centroid(feature& shape, std::span<const double> centroid) {
  shape.properties.push_back(position_property(shape, "centroid", "centroid", centroid));
}

void add_diameter(feature& shape, double diameter, std::span<const std::uint64_t, 2> ends) {
  io::numeral_list pair;
  std::string words;
  if (!shape.vertices.empty()) {
    pair.items = {shape.points.row(ends[0]), shape.points.row(ends[1])};
    words = fmt::format("{}, between points {} and {}", diameter, pair.items[0].text,
                        pair.items[1].text);
  }
  shape.properties.push_back({"diameter", diameter, {}, words});
  shape.properties.push_back(
      {"diameter_pair", pair, std::vector<std::string>{"diameter_from", "diameter_to"}, ""});
}

void add_ball(feature& shape, int dimension, const enclosing_ball& ball) {
  const std::string kind = dimension == 2 ? "circle" : "ball";
  const std::array all{ball.centre.x, ball.centre.y, ball.centre.z};
  const auto centre = std::span{all}.first(dimension);
  shape.properties.push_back(
      {"min_" + kind,
       std::vector<property>{position_property(shape, "centre", kind, centre),
                             {"radius", ball.radius, std::vector{kind + "_radius"}}},
       {},
       ""});
  shape.properties.push_back(
      {.name = kind,
       .words = shape.vertices.empty()
                    ? ""
                    : fmt::format("radius {}, centre {}", ball.radius, io::joined(centre, " "))});
}

}  // namespace taut::data
