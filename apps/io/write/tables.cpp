// Features as lines of text: summaries, indices, CSV and WKT.
#include <algorithm>

#include "io/bytes/text_list.hpp"
#include "io/table/records.hpp"
#include "io/write/escapes.hpp"
#include "io/write/geometries.hpp"
#include "io/write/long_text.hpp"
#include "io/write/writers.hpp"

namespace taut::io {
namespace {

using table_row = std::vector<std::string>;

void write_row(output_file& out, const table_row& cells, char delimiter) {
  for (std::size_t k = 0; k < cells.size(); ++k) {
    out.print("{}{}", table_cell(cells[k], delimiter), k + 1 < cells.size() ? delimiter : '\n');
  }
}

/// The keys and the properties of feature k, or at `all.count` their names.
table_row row_of(const feature_set& all, std::size_t k, const feature& shape) {
  const bool header = k == all.count;
  table_row cells;
  if (all.grouped()) {
    cells = header ? key_columns(all) : all.keys[k];
  }
  for (const auto& [column, text, kind] : cells_of(shape, shape.properties)) {
    cells.push_back(header ? column : text);
  }
  return cells;
}

/// use(k, feature k), first for the header.
template <class Use>
void for_each_row(const feature_set& all, std::size_t count, Use use) {
  for (std::size_t row = 0; row <= count; ++row) {
    const std::size_t k = row == 0 ? all.count : row - 1;
    use(k, all.at(k));
  }
}

void write_table(output_file& out, const feature_set& all, char delimiter, bool shape_first) {
  for_each_row(all, all.count, [&](std::size_t k, const feature& shape) {
    table_row cells = row_of(all, k, shape);
    if (all.has_outlines) {
      cells.insert(shape_first ? cells.begin() : cells.end(),
                   k == all.count ? "wkt" : map_geometry{shape}.wkt());
    }
    write_row(out, cells, delimiter);
  });
}

void write_vertex_table(output_file& out, int dimension, const feature& shape) {
  const vertex_table& points = shape.points;
  table_row names{"index", "x", "y", "z"};
  names.resize(dimension + 1);
  names.erase(names.begin(), names.begin() + (points.row ? 0 : 1));
  std::ranges::move(distinct_names(points.field_names, names, "input_"), std::back_inserter(names));
  write_row(out, names, ',');
  for (const std::uint64_t place : shape.vertices) {
    std::string line = points.row ? fmt::format("{},", points.row(place)) : "";
    for (int axis = 0; axis < dimension; ++axis) {
      line += (axis == 0 ? "" : ",") + points.text(place, axis);
    }
    for (const std::string& cell : points.fields ? points.fields(place) : table_row{}) {
      line += ',' + table_cell(cell, ',');
    }
    out.print("{}\n", line);
  }
}

/// A line for each simplex: what is `before` them, its corners' indices, and empty cells up to
/// `width`.
void write_simplex_lines(output_file& out, const feature& shape, std::string_view before,
                         std::string_view separator, int width) {
  write_items(out, shape.mesh.size(), [&](std::size_t t, std::string& text) {
    append_indices(text.append(before), shape.mesh[t], separator,
                   [&](std::uint64_t place) { return shape.points.index(place); });
    text.append(width - shape.mesh.width, ',') += '\n';
  });
}

void write_simplex_table(output_file& out, const feature_set& all) {
  const int width = static_cast<int>(all.at(all.count).mesh.stride);
  table_row names = key_columns(all);
  names.insert(names.end(), corner_names.begin(), corner_names.begin() + width);
  write_row(out, names, ',');
  for (std::size_t k = 0; k < all.count; ++k) {
    std::string keys;
    for (const std::string& key : all.grouped() ? all.keys[k] : table_row{}) {
      keys += table_cell(key, ',') + ',';
    }
    write_simplex_lines(out, all.at(k), keys, ",", width);
  }
}

/// The first few groups, with the first few columns, aligned.
void summarise_groups(output_file& out, const feature_set& all) {
  constexpr std::size_t most_rows = 20;
  constexpr std::size_t most_properties = 12;
  std::vector<table_row> rows;
  std::vector<std::size_t> widths;
  for_each_row(all, std::min(all.count, most_rows), [&](std::size_t k, const feature& shape) {
    table_row& cells = rows.emplace_back(row_of(all, k, shape));
    cells.resize(std::min(cells.size(), all.key_names.size() + most_properties));
    widths.resize(cells.size());
    for (std::size_t column = 0; column < cells.size(); ++column) {
      cells[column] = cell_text(cells[column]);
      widths[column] = std::max(widths[column], cells[column].size());
    }
  });
  out.print("{}\n\n", all.heading);
  for (const table_row& cells : rows) {
    for (std::size_t k = 0; k + 1 < widths.size(); ++k) {
      out.print("{:{}}  ", cells[k], widths[k]);
    }
    out.print("{}\n", cells.back());
  }
  if (all.count > most_rows) {
    out.print("and {} more; --format csv lists them all\n", all.count - most_rows);
  }
}

}  // namespace

void write_summary(output_file& out, const feature_set& all) {
  if (all.grouped() || !all.list_name.empty()) {
    summarise_groups(out, all);
    return;
  }
  const feature shape = all.at(0);
  for (const property& own : shape.properties) {
    table_row texts;
    for (const named_cell& cell : cells_of(shape, {&own, 1})) {
      texts.push_back(cell.text.empty() ? "too large for a double" : cell.text);
    }
    if (const std::string words = own.words.value_or(joined(texts, " ")); !words.empty()) {
      out.print("{:10} {}\n", own.name, words);
    }
  }
}

void write_indices(output_file& out, const feature_set& all) {
  for (std::size_t k = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    if (all.has_meshes) {
      out.write(k == 0 ? "" : "\n");
      write_simplex_lines(out, shape, "", " ", shape.mesh.width);
      continue;
    }
    for (std::size_t left = shape.vertices.size(); const std::uint64_t place : shape.vertices) {
      out.print("{}{}", shape.points.index(place), --left != 0 && all.grouped() ? ' ' : '\n');
    }
  }
}

void write_csv(output_file& out, const feature_set& all) {
  if (all.has_meshes) {
    write_simplex_table(out, all);
  } else if (all.is_one_shape && !all.at(0).region) {
    write_vertex_table(out, all.dimension, all.at(0));
  } else {
    write_table(out, all, ',', false);
  }
}

void write_wkt(output_file& out, const feature_set& all) {
  if (all.is_one_shape) {
    out.print("{}\n", map_geometry{all.at(0)}.wkt());
  } else {
    write_table(out, all, '\t', true);
  }
}

}  // namespace taut::io
