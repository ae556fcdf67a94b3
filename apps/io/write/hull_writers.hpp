// The forms in which a hull is written. Printed numbers read back to the same values.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <taut/geometry/convex_hull.hpp>

#include "dataset/point_set.hpp"
#include "io/bytes/output_file.hpp"
#include "io/points/exact_decimals.hpp"
#include "io/write/density_grid.hpp"

namespace taut::io {

struct hull_report {
  const point_set* read;
  std::span<const point2<double>> points;  ///< The doubles nearest to those held.
  hull2 hull;                              ///< Its indices are places among them.
  std::string backend;
  const density_grid* density;  ///< Of all points read, if the format is SVG.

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

}  // namespace taut::io
