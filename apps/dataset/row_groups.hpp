#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace taut::data {

/// Rows by the text of some of their cells. Groups are numbered in the order of first appearance.
class row_groups {
 public:
  std::vector<std::string> names;              ///< Of the key columns.
  std::vector<std::vector<std::string>> keys;  ///< Each group's cells, in UTF-8.
  std::vector<std::uint64_t> counts;           ///< Each group's rows.

  /// Counts rows with these fields, as a point_chunk holds them, and returns their group.
  std::uint64_t add(std::string_view fields, std::uint64_t rows = 1);

 private:
  /// By the fields, both as they came and in UTF-8: files may spell one key in two encodings.
  std::unordered_map<std::string, std::uint64_t> numbers_;
  std::string last_;  ///< The last row's fields, which the next is likely to share.
  std::uint64_t last_number_ = 0;
};

}  // namespace taut::data
