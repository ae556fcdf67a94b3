#include <array>
#include <cmath>
#include <cstdint>
#include <string>

#include "formats/hull_writers.hpp"

namespace taut::formats {
namespace {

std::string measure_or(double measure, const char* too_large) {
  return std::isfinite(measure) ? fmt::format("{}", measure) : too_large;
}

}  // namespace

std::string hull_report::coordinate(std::uint64_t index, int axis) const {
  if (exact != nullptr) {
    return std::string{exact->spelling((2 * index) + axis)};
  }
  return fmt::format("{}", axis == 0 ? points[index].x : points[index].y);
}

void write_summary(output_file& out, const hull_report& report) {
  constexpr std::array shapes{"empty", "a point", "a segment", "a polygon"};
  constexpr const char* too_large = "too large for a double";
  const hull2& hull = report.hull;
  out.print("points     {}\n", report.points.size());
  out.print("columns    {}\n", report.columns);
  out.print("dimension  {} ({})\n", hull.dimension, shapes.at(hull.dimension + 1));
  out.print("vertices   {}\n", hull.indices.size());
  out.print("area       {}\n", measure_or(hull.area, too_large));
  out.print("perimeter  {}\n", measure_or(hull.perimeter, too_large));
  out.print("backend    {}\n", report.backend);
}

void write_indices(output_file& out, const hull_report& report) {
  for (const std::uint64_t index : report.hull.indices) {
    out.print("{}\n", index);
  }
}

void write_json(output_file& out, const hull_report& report) {
  const hull2& hull = report.hull;
  out.print(R"({{"points": {}, "dimension": {}, "vertices": [)", report.points.size(),
            hull.dimension);
  for (const char* separator = ""; const std::uint64_t index : hull.indices) {
    out.print("{}{}", std::exchange(separator, ", "), index);
  }
  out.print("], \"area\": {}, \"perimeter\": {}}}\n", measure_or(hull.area, "null"),
            measure_or(hull.perimeter, "null"));
}

void write_csv(output_file& out, const hull_report& report) {
  out.print("index,x,y\n");
  for (const std::uint64_t index : report.hull.indices) {
    out.print("{},{},{}\n", index, report.coordinate(index, 0), report.coordinate(index, 1));
  }
}

}  // namespace taut::formats
