// The forms in which 3D hulls are written. Printed numbers read back to the same values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/hull3.hpp>

#include "dataset/point_set.hpp"
#include "io/bytes/output_file.hpp"
#include "io/points/exact_decimals.hpp"

namespace taut::io {

struct solid_report {
  /// With no names of groups, all points are one, which is written as itself and not in a list.
  const point_set* read;

  std::vector<hull3> hulls;  ///< Their indices are places among the points held, or in `corners`.
  std::string backend;
  const exact_decimals* exact = nullptr;  ///< If set, these are the coordinates.

  /// Under a vertex budget, the polytopes have vertices of their own, and each adds some volume.
  bool budgeted = false;
  std::vector<point3<double>> corners{};
  std::vector<double> added_volumes{};

  [[nodiscard]] bool grouped() const { return !read->groups.names.empty(); }

  /// The doubles nearest to the points that the indices name.
  [[nodiscard]] std::span<const point3<double>> points() const {
    return budgeted ? corners : in_space(read->nearest());
  }

  /// A point's coordinates in full.
  [[nodiscard]] std::string coordinates(std::uint64_t index, std::string_view separator) const;
};

void write_summary(output_file& out, const solid_report& report);
void write_indices(output_file& out, const solid_report& report);
void write_json(output_file& out, const solid_report& report);
void write_csv(output_file& out, const solid_report& report);
void write_svg(output_file& out, const solid_report& report);

// Triangle meshes, as text.
void write_obj(output_file& out, const solid_report& report);
void write_ply(output_file& out, const solid_report& report);
void write_stl(output_file& out, const solid_report& report);
void write_off(output_file& out, const solid_report& report);

}  // namespace taut::io
