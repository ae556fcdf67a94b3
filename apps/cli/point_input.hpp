// The points that a command reads from its files.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "formats/table.hpp"

namespace taut::cli {

struct point_set {
  int dimension = 2;
  std::vector<double> coordinates;
  std::string columns;  ///< Those that the points came from, as the user would name them.

  formats::row_groups groups;

  [[nodiscard]] std::size_t size() const { return coordinates.size() / dimension; }

  /// Requires 2D points.
  [[nodiscard]] std::span<const point2<double>> in_plane() const {
    return {reinterpret_cast<const point2<double>*>(coordinates.data()), size()};
  }
};

struct point_input {
  std::vector<std::string> files;
  formats::table_options table;
  int dimension = 0;  ///< 0 leaves it to the columns.

  /// Throws usage_error for options that cannot name points, or if `output` is among the files.
  void check(const std::string& output, int highest_dimension) const;

  /// All files' points, one after the other. See table::read for `exact`. Their groups
  /// follow the `earlier` ones.
  [[nodiscard]] point_set read(int highest_dimension, formats::exact_decimals* exact = nullptr,
                               formats::row_groups earlier = {}) const;
};

/// Throws usage_error if both files are "-".
void require_one_standard_input(const std::string& first, const std::string& second);

}  // namespace taut::cli
