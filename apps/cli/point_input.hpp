// The points that a command reads from its files.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formats/table.hpp"

namespace taut::cli {

struct point_set {
  int dimension = 2;
  std::vector<double> coordinates;
  std::string columns;  ///< Those that the points came from, as the user would name them.

  [[nodiscard]] std::size_t size() const { return coordinates.size() / dimension; }
};

struct point_input {
  std::vector<std::string> files;
  formats::table_options table;
  int dimension = 0;  ///< 0 leaves it to the columns.

  /// Throws usage_error for options that cannot name points, or if `output` is among the files.
  void check(const std::string& output) const;

  /// All files' points, one after the other. See table::read for `exact`.
  [[nodiscard]] point_set read(int highest_dimension,
                               formats::exact_decimals* exact = nullptr) const;
};

}  // namespace taut::cli
