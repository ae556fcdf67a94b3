#include "io/write/features.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "io/write/escapes.hpp"

namespace taut::io {

numeral::numeral(double value) : text{std::isfinite(value) ? fmt::format("{}", value) : ""} {}

vertex_table vertex_table::of(std::span<const double> coordinates, int dimension) {
  const auto text = [coordinates, dimension](std::uint64_t place, int axis) {
    return numeral{coordinates[(dimension * place) + axis]}.text;
  };
  return {.nearest = coordinates, .text = text, .dimension = dimension};
}

long_list coordinates_of(const feature& shape) {
  return {shape.vertices.size(), [points = shape.points, places = shape.vertices](std::size_t k) {
            std::string row;
            for (int axis = 0; axis < points.dimension; ++axis) {
              const std::string own = points.text(places[k], axis);
              row += (axis == 0 ? "" : ", ") + (own.empty() ? "null" : own);
            }
            return row;
          }};
}

std::vector<named_cell> cells_of(const feature& shape, std::span<const property> properties) {
  std::vector<named_cell> cells;
  for (const property& own : properties) {
    std::vector<numeral> numbers;
    std::vector<std::string> columns;
    if (const auto* const one = std::get_if<numeral>(&own.value)) {
      numbers = {*one};
      columns = {own.name};
    } else if (std::holds_alternative<vertex_indices>(own.value)) {
      numbers = {shape.vertices.size()};
      columns = {own.name};
    } else if (const auto* const words = std::get_if<plain_text>(&own.value)) {
      if (!own.columns) {
        cells.push_back({own.name, words->text, field_kind::text});
      }
    } else if (const auto* const few = std::get_if<numeral_list>(&own.value)) {
      numbers = few->items;
    } else if (const auto* const many = std::get_if<long_list>(&own.value)) {
      numbers = {many->count};
    } else if (const auto* const members = std::get_if<std::vector<property>>(&own.value)) {
      std::ranges::move(cells_of(shape, *members), std::back_inserter(cells));
    }
    for (std::size_t k = 0; const std::string& column : own.columns ? *own.columns : columns) {
      const numeral cell = k < numbers.size() ? numbers[k++] : numeral{};
      cells.push_back({column, cell.text, cell.is_whole ? field_kind::integer : field_kind::real});
    }
  }
  return cells;
}

field_kind key_kind(const feature_set& all, std::size_t column) {
  field_kind kind = field_kind::integer;
  for (const std::vector<std::string>& key : all.keys) {
    kind = std::max(kind, kind_of_cell(key[column]));
  }
  return kind;
}

field_kind kind_of_cell(std::string_view text) {
  if (!is_plain_number(text)) {
    return field_kind::text;
  }
  return text.find_first_of(".e") != std::string::npos || text == "-0" ? field_kind::real
                                                                       : field_kind::integer;
}

std::vector<std::string> key_columns(const feature_set& all) {
  std::vector<std::string> taken(all.has_outlines ? 1 : 0, "wkt");
  if (all.has_meshes) {
    taken.assign(corner_names.begin(), corner_names.end());
  }
  const feature blank = all.at(all.count);
  for (const named_cell& cell : cells_of(blank, blank.properties)) {
    taken.push_back(cell.column);
  }
  return distinct_names(all.key_names, taken, "group_");
}

}  // namespace taut::io
