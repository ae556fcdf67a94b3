#include <array>
#include <utility>

#include "io/bytes/text_list.hpp"
#include "io/write/escapes.hpp"
#include "io/write/group_keys.hpp"
#include "io/write/solid_writers.hpp"

namespace taut::io {
namespace {

/// Rows of the input; under a budget, places among the hull's own vertices.
std::vector<std::uint64_t> printed_indices(const solid_report& report, const hull3& hull,
                                           std::span<const std::uint64_t> indices) {
  std::vector<std::uint64_t> printed(indices.size());
  std::ranges::transform(indices, printed.begin(), [&](std::uint64_t i) {
    return report.budgeted ? i - hull.indices.front() : report.read->row(i);
  });
  return printed;
}

std::uint64_t points_in(const solid_report& report, std::size_t g) {
  return report.grouped() ? report.read->groups.counts[g] : report.read->count;
}

/// Row 0 is the header, and the others are the groups.
std::vector<std::string> solid_row(const solid_report& report, std::size_t row) {
  std::vector<std::string> own{"points", "dimension", "vertices",    "facets",
                               "area",   "volume",    "added_volume"};
  std::vector<std::string> cells = distinct_names(report.read->groups.names, own, "group_");
  if (row != 0) {
    const hull3& hull = report.hulls[row - 1];
    const auto measure = [](double value) {
      return std::isfinite(value) ? json_number(value) : "";
    };
    cells = report.read->groups.keys[row - 1];
    own = {std::to_string(points_in(report, row - 1)),
           std::to_string(hull.dimension),
           std::to_string(hull.indices.size()),
           std::to_string(hull.planes.size()),
           measure(hull.area),
           measure(hull.volume),
           measure(report.budgeted ? report.added_volumes[row - 1] : 0)};
  }
  cells.insert(cells.end(), own.begin(), own.end() - (report.budgeted ? 0 : 1));
  return cells;
}

/// , "key": [[item(0)], [item(1)], ...]
template <class Item>
void write_json_lists(output_file& out, std::string_view key, std::size_t count, Item item) {
  out.print(R"(, "{}": [)", key);
  for (std::size_t k = 0; k < count; ++k) {
    out.print("{}[{}]", k == 0 ? "" : ", ", item(k));
  }
  out.write("]");
}

void write_json_solid(output_file& out, const solid_report& report, std::size_t g) {
  const hull3& hull = report.hulls[g];
  const auto listed = [&](std::span<const std::uint64_t> indices) {
    return joined(printed_indices(report, hull, indices), ", ");
  };
  out.print(R"("points": {}, "dimension": {}, "vertices": [{}], "area": {}, "volume": {})",
            points_in(report, g), hull.dimension, listed(hull.indices), json_number(hull.area),
            json_number(hull.volume));
  if (report.budgeted) {
    out.print(R"(, "added_volume": {})", json_number(report.added_volumes[g]));
    write_json_lists(out, "coordinates", hull.indices.size(),
                     [&](std::size_t k) { return report.coordinates(hull.indices[k], ", "); });
  }
  write_json_lists(out, "triangles", hull.triangles.size(),
                   [&](std::size_t t) { return listed(hull.triangles[t]); });
  write_json_lists(out, "facets", hull.planes.size(),
                   [&](std::size_t f) { return listed(hull.facet(f)); });
  write_json_lists(out, "planes", hull.planes.size(), [&](std::size_t f) {
    const plane& p = hull.planes[f];
    return fmt::format("{}, {}, {}, {}", p.x, p.y, p.z, json_number(p.offset));
  });
}

}  // namespace

std::string solid_report::coordinates(std::uint64_t index, std::string_view separator) const {
  if (budgeted) {
    return joined(std::array{corners[index].x, corners[index].y, corners[index].z}, separator);
  }
  const auto along = [&](int axis) {
    return exact != nullptr ? std::string{exact->spelling((3 * index) + axis)}
                            : read->text(index, axis);
  };
  return joined(std::array{along(0), along(1), along(2)}, separator);
}

void write_summary(output_file& out, const solid_report& report) {
  if (report.grouped()) {
    out.print("{} points in {} groups, by columns {}\n\n", report.read->count, report.hulls.size(),
              report.read->columns);
    write_first_groups(out, report.hulls.size(),
                       [&](std::size_t row) { return solid_row(report, row); });
    return;
  }
  const hull3& hull = report.hulls.front();
  out.print("points     {}\ncolumns    {}\n", report.read->count, report.read->columns);
  out.print("dimension  {}\nvertices   {}\n", dimension_in_words(hull.dimension),
            hull.indices.size());
  out.print("facets     {}\ntriangles  {}\n", hull.planes.size(), hull.triangles.size());
  out.print("area       {}\nvolume     {}\n", measure_in_words(hull.area),
            measure_in_words(hull.volume));
  if (report.budgeted) {
    const double added = report.added_volumes.front();
    const double share = added / (hull.volume - added);
    out.print(
        "added      {}{}\n", measure_in_words(added),
        std::isfinite(share) ? fmt::format(" ({:.3g}% of the hull's volume)", 100 * share) : "");
  }
  out.print("backend    {}\n", report.backend);
}

void write_indices(output_file& out, const solid_report& report) {
  for (const hull3& hull : report.hulls) {
    if (!hull.indices.empty()) {
      out.print("{}\n", joined(report.read->rows(hull.indices), report.grouped() ? " " : "\n"));
    }
  }
}

void write_json(output_file& out, const solid_report& report) {
  const json_keys keys{report.read->groups};
  out.write(report.grouped() ? "[" : "");
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    out.write(g == 0 ? "{" : ",\n {");
    if (report.grouped()) {
      out.print(R"("group": [{}], )", joined(keys.of(g), ", "));
    }
    write_json_solid(out, report, g);
    out.write("}");
  }
  out.write(report.grouped() ? "]\n" : "\n");
}

void write_csv(output_file& out, const solid_report& report) {
  if (report.grouped()) {
    for (std::size_t row = 0; row <= report.hulls.size(); ++row) {
      out.print("{}\n", more_cells(solid_row(report, row)).substr(1));
    }
  } else if (report.budgeted) {
    out.write("x,y,z\n");
    for (const std::uint64_t index : report.hulls.front().indices) {
      out.print("{}\n", report.coordinates(index, ","));
    }
  } else {
    out.print("index,x,y,z{}\n", more_cells(distinct_names(report.read->kept_names,
                                                           {"index", "x", "y", "z"}, "input_")));
    for (const std::uint64_t index : report.hulls.front().indices) {
      out.print("{},{}{}\n", report.read->row(index), report.coordinates(index, ","),
                more_cells(report.read->kept(index)));
    }
  }
}

}  // namespace taut::io
