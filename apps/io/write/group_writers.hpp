// The forms in which measured hulls are written: a row or a feature for each group.
#pragma once

#include <array>
#include <span>
#include <vector>

#include <taut/geometry/measure.hpp>

#include "dataset/point_set.hpp"
#include "io/bytes/output_file.hpp"
#include "io/write/density_grid.hpp"
#include "io/write/output_format.hpp"

namespace taut::io {

struct group_report {
  /// With no names of groups, all points are one, which is written as itself and not in a list.
  const point_set* read;

  std::span<const point2<double>> points;  ///< The doubles nearest to those held.
  hull2_groups hulls;                      ///< Their indices, and the measures', are places there.
  std::vector<hull_measures> measures;
  const density_grid* density;  ///< Of all points read, if the format is SVG.
  bool all_measures;            ///< Or else just the area and the perimeter.

  [[nodiscard]] bool grouped() const { return !read->groups.names.empty(); }
  [[nodiscard]] std::uint64_t count(std::size_t group) const {
    return grouped() ? read->groups.counts[group] : read->count;
  }
};

void write_summary(output_file& out, const group_report& report);
void write_indices(output_file& out, const group_report& report);
void write_json(output_file& out, const group_report& report);
void write_csv(output_file& out, const group_report& report);
void write_wkt(output_file& out, const group_report& report);
void write_geojson(output_file& out, const group_report& report);
void write_svg(output_file& out, const group_report& report);

}  // namespace taut::io
