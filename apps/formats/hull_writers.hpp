// The forms in which a hull is written. Printed numbers read back to the same values.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <taut/geometry/convex_hull.hpp>

#include "formats/exact_decimals.hpp"
#include "formats/output_file.hpp"

namespace taut::formats {

struct hull_report {
  std::span<const point2<double>> points;
  hull2 hull;
  std::string columns;  ///< Those that the points came from, as the user would name them.
  std::string backend;

  /// If set, these are the coordinates, and `points` only has their shape: shifted and scaled.
  const exact_decimals* exact = nullptr;

  /// A point's x or y, in full.
  [[nodiscard]] std::string coordinate(std::uint64_t index, int axis) const;
};

void write_summary(output_file& out, const hull_report& report);
void write_indices(output_file& out, const hull_report& report);
void write_json(output_file& out, const hull_report& report);
void write_csv(output_file& out, const hull_report& report);
void write_wkt(output_file& out, const hull_report& report);
void write_geojson(output_file& out, const hull_report& report);
void write_svg(output_file& out, const hull_report& report);

}  // namespace taut::formats
