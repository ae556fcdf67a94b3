#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "io/bytes/text_list.hpp"
#include "io/write/escapes.hpp"
#include "io/write/group_keys.hpp"
#include "io/write/group_writers.hpp"
#include "io/write/ring_text.hpp"

namespace taut::io {
namespace {

using field_list = std::vector<std::pair<std::string, std::string>>;

/// A group's count and measures, each a single number or null.
field_list flat_fields(const group_report& report, std::size_t g) {
  const bool exists = g < report.hulls.size();
  const hull_measures m = exists ? report.measures[g] : hull_measures{};
  field_list fields{{"points", std::to_string(exists ? report.count(g) : 0)},
                    {"dimension", std::to_string(exists ? report.hulls.dimension(g) : 0)},
                    {"vertices", std::to_string(exists ? report.hulls.ring(g).size() : 0)},
                    {"area", json_number(m.area)},
                    {"perimeter", json_number(m.perimeter)}};
  if (report.all_measures) {
    const auto index = [&](int k) {
      return exists && report.count(g) != 0 ? std::to_string(report.read->row(m.diameter_pair[k]))
                                            : "null";
    };
    fields.insert(fields.end(), {{"centroid_x", json_number(m.centroid.x)},
                                 {"centroid_y", json_number(m.centroid.y)},
                                 {"diameter", json_number(m.diameter)},
                                 {"diameter_from", index(0)},
                                 {"diameter_to", index(1)},
                                 {"width", json_number(m.width)},
                                 {"rectangle_area", json_number(m.min_rectangle.area)}});
    for (int k = 1; const point2<double> corner : m.min_rectangle.corners) {
      fields.emplace_back(fmt::format("corner{}_x", k), json_number(corner.x));
      fields.emplace_back(fmt::format("corner{}_y", k++), json_number(corner.y));
    }
  }
  return fields;
}

/// The key columns' names, each changed until nothing else that is written beside it has that name.
std::vector<std::string> key_names(const group_report& report) {
  std::vector<std::string> taken{"wkt"};
  for (const auto& [name, value] : flat_fields(report, 0)) {
    taken.push_back(name);
  }
  return distinct_names(report.read->groups.names, taken, "group_");
}

coordinate_text coordinates_of(const group_report& report) {
  return [&report](std::uint64_t index, int axis) { return report.read->text(index, axis); };
}

std::string json_point(point2<double> p) {
  return fmt::format("[{}, {}]", json_number(p.x), json_number(p.y));
}

std::string json_corners(const rectangle& box) {
  return fmt::format("{}, {}, {}, {}", json_point(box.corners[0]), json_point(box.corners[1]),
                     json_point(box.corners[2]), json_point(box.corners[3]));
}

/// Row 0 is the header, and the others are the groups.
std::vector<std::string> table_row(const group_report& report, std::size_t row) {
  std::vector<std::string> cells;
  if (report.grouped()) {
    cells = row == 0 ? key_names(report) : report.read->groups.keys[row - 1];
  }
  for (const auto& [name, value] : flat_fields(report, std::max<std::size_t>(row, 1) - 1)) {
    cells.push_back(row == 0 ? name : value);
    if (row != 0 && value == "null") {
      cells.back().clear();
    }
  }
  return cells;
}

void write_table(output_file& out, const group_report& report, char delimiter, bool shape_first) {
  for (std::size_t row = 0; row <= report.hulls.size(); ++row) {
    std::vector<std::string> cells = table_row(report, row);
    cells.insert(
        shape_first ? cells.begin() : cells.end(),
        row == 0 ? "wkt" : ring_as_wkt(report.hulls.ring(row - 1), coordinates_of(report)));
    for (std::size_t k = 0; k < cells.size(); ++k) {
      out.print("{}{}", table_cell(cells[k], delimiter), k + 1 < cells.size() ? delimiter : '\n');
    }
  }
}

void summarise_one(output_file& out, const group_report& report) {
  const hull_measures& m = report.measures.front();
  out.print("points     {}\ncolumns    {}\n", report.read->count, report.read->columns);
  out.print("vertices   {}\n", report.hulls.indices.size());
  out.print("area       {}\nperimeter  {}\n", m.area, m.perimeter);
  if (!report.points.empty()) {
    out.print("centroid   {} {}\n", m.centroid.x, m.centroid.y);
    out.print("diameter   {}, between points {} and {}\n", m.diameter,
              report.read->row(m.diameter_pair[0]), report.read->row(m.diameter_pair[1]));
    out.print("width      {}\nrectangle  area {}, corners\n", m.width, m.min_rectangle.area);
    for (const point2<double> corner : m.min_rectangle.corners) {
      out.print("           {} {}\n", corner.x, corner.y);
    }
  }
}

}  // namespace

void write_summary(output_file& out, const group_report& report) {
  if (!report.grouped()) {
    summarise_one(out, report);
    return;
  }
  const std::size_t groups = report.hulls.size();
  out.print("{} points in {} groups, by columns {}, with {} vertices in all\n\n",
            report.read->count, groups, report.read->columns, report.hulls.indices.size());
  write_first_groups(out, groups, [&](std::size_t row) {
    std::vector<std::string> cells = table_row(report, row);
    cells.resize(report.read->groups.names.size() + (report.all_measures ? 12 : 5));
    return cells;
  });
}

void write_indices(output_file& out, const group_report& report) {
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    if (!report.hulls.ring(g).empty()) {
      out.print("{}\n",
                joined(report.read->rows(report.hulls.ring(g)), report.grouped() ? " " : "\n"));
    }
  }
}

void write_json(output_file& out, const group_report& report) {
  const json_keys keys{report.read->groups};
  out.print("{}", report.grouped() ? "[" : "");
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    const hull_measures& m = report.measures[g];
    out.print("{}{{", g == 0 ? "" : ",\n ");
    if (report.grouped()) {
      out.print(R"("group": [{}], )", joined(keys.of(g), ", "));
    }
    out.print(R"("points": {}, "dimension": {}, "vertices": [{}], "area": {}, "perimeter": {})",
              report.count(g), report.hulls.dimension(g),
              joined(report.read->rows(report.hulls.ring(g)), ", "), json_number(m.area),
              json_number(m.perimeter));
    if (report.all_measures) {
      const bool empty = report.count(g) == 0;
      out.print(R"(, "centroid": {}, "diameter": {}, "diameter_pair": [{}], "width": {}, )"
                R"("min_rectangle": {{"area": {}, "corners": [{}]}})",
                empty ? "null" : json_point(m.centroid), json_number(m.diameter),
                joined(report.read->rows(std::span{m.diameter_pair}.first(empty ? 0 : 2)), ", "),
                json_number(m.width), json_number(m.min_rectangle.area),
                empty ? "" : json_corners(m.min_rectangle));
    }
    out.print("}}");
  }
  out.print("{}\n", report.grouped() ? "]" : "");
}

void write_csv(output_file& out, const group_report& report) {
  write_table(out, report, ',', false);
}

void write_wkt(output_file& out, const group_report& report) {
  write_table(out, report, '\t', true);
}

void write_geojson(output_file& out, const group_report& report) {
  const json_keys keys{report.read->groups};
  const std::vector<std::string> names = key_names(report);
  out.print(R"({{"type": "FeatureCollection", "features": [)");
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    std::vector<std::string> properties = keys.of(g);
    for (std::size_t k = 0; k < names.size(); ++k) {
      properties[k] = json_string(names[k]) + ": " + properties[k];
    }
    for (const auto& [name, value] : flat_fields(report, g)) {
      properties.push_back(fmt::format(R"("{}": {})", name, value));
    }
    out.print(
        "{}\n"
        R"({{"type": "Feature", "properties": {{{}}}, "geometry": {}}})",
        g == 0 ? "" : ",", joined(properties, ", "),
        ring_as_geojson(report.hulls.ring(g), coordinates_of(report)));
  }
  out.print("\n]}}\n");
}

}  // namespace taut::io
