// The forms in which measured hulls are written: a row or a feature for each group.
#pragma once

#include <array>
#include <span>
#include <vector>

#include <taut/geometry/measure.hpp>

#include "formats/output_file.hpp"
#include "formats/output_format.hpp"
#include "formats/row_groups.hpp"

namespace taut::formats {

struct group_report {
  std::span<const point2<double>> points;
  hull2_groups hulls;
  std::vector<hull_measures> measures;

  /// With no names, all points are one group, which is written as itself and not in a list.
  const row_groups* groups;

  bool all_measures;  ///< Or else just the area and the perimeter.

  [[nodiscard]] bool grouped() const { return !groups->names.empty(); }
  [[nodiscard]] std::uint64_t count(std::size_t group) const {
    return grouped() ? groups->counts[group] : points.size();
  }
};

void write_summary(output_file& out, const group_report& report);
void write_indices(output_file& out, const group_report& report);
void write_json(output_file& out, const group_report& report);
void write_csv(output_file& out, const group_report& report);
void write_wkt(output_file& out, const group_report& report);
void write_geojson(output_file& out, const group_report& report);
void write_svg(output_file& out, const group_report& report);

}  // namespace taut::formats
