#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace taut::io {

/// Rows by the text of some of their cells. Groups are numbered in the order of first appearance.
class row_groups {
 public:
  std::vector<std::string> names;              ///< Of the key columns.
  std::vector<std::vector<std::string>> keys;  ///< Each group's cells, in UTF-8.
  std::vector<std::uint64_t> counts;           ///< Each group's rows.
  std::vector<std::uint64_t> labels;           ///< Each row's group.

  /// Adds a row with these fields, as a point_chunk holds them.
  void add(std::string_view fields);

 private:
  std::unordered_map<std::string, std::uint64_t> numbers_;
  std::string last_;  ///< The last row's fields, which the next is likely to share.
  std::uint64_t last_number_ = 0;
};

std::vector<std::string> split_fields(std::string_view fields);

}  // namespace taut::io
