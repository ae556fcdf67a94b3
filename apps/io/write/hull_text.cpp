#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "io/write/escapes.hpp"
#include "io/write/hull_writers.hpp"
#include "io/write/ring_text.hpp"

namespace taut::io {

std::string hull_report::coordinate(std::uint64_t index, int axis) const {
  if (exact != nullptr) {
    return std::string{exact->spelling((2 * index) + axis)};
  }
  return read->text(index, axis);
}

void write_summary(output_file& out, const hull_report& report) {
  const hull2& hull = report.hull;
  out.print("points     {}\n", report.read->count);
  out.print("columns    {}\n", report.read->columns);
  out.print("dimension  {}\n", dimension_in_words(hull.dimension));
  out.print("vertices   {}\n", hull.indices.size());
  out.print("area       {}\n", measure_in_words(hull.area));
  out.print("perimeter  {}\n", measure_in_words(hull.perimeter));
  out.print("backend    {}\n", report.backend);
}

void write_indices(output_file& out, const hull_report& report) {
  for (const std::uint64_t index : report.hull.indices) {
    out.print("{}\n", report.read->row(index));
  }
}

void write_json(output_file& out, const hull_report& report) {
  const hull2& hull = report.hull;
  out.print(R"({{"points": {}, "dimension": {}, "vertices": [)", report.read->count,
            hull.dimension);
  for (const char* separator = ""; const std::uint64_t index : hull.indices) {
    out.print("{}{}", std::exchange(separator, ", "), report.read->row(index));
  }
  out.print("], \"area\": {}, \"perimeter\": {}}}\n", json_number(hull.area),
            json_number(hull.perimeter));
}

void write_csv(output_file& out, const hull_report& report) {
  out.print("index,x,y{}\n",
            more_cells(distinct_names(report.read->kept_names, {"index", "x", "y"}, "input_")));
  for (const std::uint64_t index : report.hull.indices) {
    out.print("{},{},{}{}\n", report.read->row(index), report.coordinate(index, 0),
              report.coordinate(index, 1), more_cells(report.read->kept(index)));
  }
}

void write_wkt(output_file& out, const hull_report& report) {
  out.print("{}\n",
            ring_as_wkt(report.hull.indices, std::bind_front(&hull_report::coordinate, &report)));
}

void write_geojson(output_file& out, const hull_report& report) {
  const hull2& hull = report.hull;
  out.print(
      R"({{"type": "Feature", "properties": {{"points": {}, "dimension": {}, "vertices": {}, )"
      R"("area": {}, "perimeter": {}}}, "geometry": {}}})"
      "\n",
      report.read->count, hull.dimension, hull.indices.size(), json_number(hull.area),
      json_number(hull.perimeter),
      ring_as_geojson(hull.indices, std::bind_front(&hull_report::coordinate, &report)));
}

}  // namespace taut::io
