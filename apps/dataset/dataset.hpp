// The points of one or more files, with their fields: all of them, or those still of interest.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/point_list.hpp>

#include "dataset/agreement.hpp"
#include "dataset/field_values.hpp"
#include "dataset/kept_fields.hpp"
#include "dataset/row_groups.hpp"
#include "dataset/systems.hpp"
#include "io/points/exact_decimals.hpp"
#include "io/points/point_stream.hpp"
#include "io/write/features.hpp"

namespace taut::data {

/// A point's place is its number among those held. Its row counts from 0, on through the files.
struct dataset {
  int dimension = 2;
  std::string columns;  ///< Those that the points came from, as the user would name them.
  std::vector<std::string> axis_names;  ///< The first file's.
  column_kinds kinds;
  std::optional<known_system> system;
  bool geographic = false;     ///< x and y are degrees, and are to be taken as places.
  std::uint64_t count = 0;     ///< Of all points read, held or not.
  std::uint64_t withheld = 0;  ///< LAS points that were left out, and are not among those.
  std::uint64_t rejected = 0;  ///< Nor are those that `where` or `percent` left out.
  std::uint64_t bytes = 0;     ///< Of the files.

  unsigned threads = 0;  ///< The most that its own work takes; 0 means every core.

  point_list points;  ///< Their indices are rows, and their labels are groups.
  row_groups groups;
  kept_fields kept;
  std::vector<std::string> stat_names;
  std::vector<field_stats> stats;                ///< Those of one group after the other.
  std::vector<double> values;                    ///< Or else those of one point after the other.
  bool values_take_z = false;                    ///< One of those is the third coordinate.
  std::vector<io::part_start> parts;             ///< Among the rows.
  std::shared_ptr<io::exact_decimals> decimals;  ///< If set, the coordinates as they were written.
  io::density_grid density;  ///< Of all 2D points read, if a picture was asked for.

  std::vector<point2<double>> sample;  ///< Of those, if they may be geographic.

  [[nodiscard]] std::size_t group_count() const { return grouped() ? groups.keys.size() : 1; }

  /// Leaves only the points at these ascending places.
  void hold_only(std::span<const std::uint64_t> places);

  /// As further rows, with their groups if there are any.
  void add_points(std::vector<double> coordinates, std::vector<std::uint64_t> labels = {});

  [[nodiscard]] bool grouped() const { return !groups.names.empty(); }

  /// Of points that were read for a mesh, whose only `values` are those.
  [[nodiscard]] bool has_weights() const { return !stat_names.empty(); }

  /// For read_options::earlier, in reading points that will meet these.
  [[nodiscard]] io::column_choice named_choice() const;

  /// The points read, of one group or of all.
  [[nodiscard]] std::uint64_t count_of(std::size_t group) const;

  /// The exact coordinates of those held. This and `nearest` last until `points` next changes.
  [[nodiscard]] any_host_points exact() const;
  [[nodiscard]] std::span<const double> nearest() const;

  /// Every digit of an integer or an exact decimal; otherwise text that reads back to the nearest
  /// double.
  [[nodiscard]] std::string text(std::size_t place, int axis) const;

  /// The point's cells in the columns of `kept`.
  [[nodiscard]] std::vector<std::string> kept_cells(std::size_t place) const;

  /// For writers. It refers to this set.
  [[nodiscard]] io::vertex_table vertex_table() const;

  /// Features of this set, one for each group or one of all, that are yet to be described.
  [[nodiscard]] io::feature_set features() const;

  /// What a feature first says: how many points it has, of which columns and system, and in which
  /// units. Those are the ground's if it is `measured`.
  [[nodiscard]] std::vector<io::property> first_properties(std::size_t group,
                                                           bool measured = false) const;

  /// The same features, each with its group's `stats` at the end.
  [[nodiscard]] io::feature_set with_stats(io::feature_set all) const;

 private:
  mutable point_buffer joined_;
  mutable std::vector<double> nearest_;
};

}  // namespace taut::data
