#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/columns.hpp"
#include "formats/records.hpp"

namespace taut::formats {

/// Rows by the text of some of their cells. Groups are numbered in the order of first appearance.
class row_groups {
 public:
  std::vector<std::string> names;              ///< Of the key columns.
  std::vector<std::vector<std::string>> keys;  ///< Each group's cells, in UTF-8.
  std::vector<std::uint64_t> counts;           ///< Each group's rows.
  std::vector<std::uint64_t> labels;           ///< Each row's group.

  /// A cell that the row lacks is empty.
  void add(const record& row, const column_list& columns);
  void drop_last();

 private:
  std::unordered_map<std::string, std::uint64_t> numbers_;
  std::string last_;  ///< The last row's entry in numbers_.
};

}  // namespace taut::formats
