// The fields that go with points into a result. Files, and GeoJSON's features, may differ in which
// they have, so the columns are all that occur, in the order in which they first do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <taut/geometry/point_list.hpp>

namespace taut::data {

/// Names and cells come as one string each, made by io::append_field.
class kept_fields {
 public:
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// The number by which `add` knows these names. Each means the column that is spelt so, or else
  /// one with the same io::loose_name, or else a new one.
  std::size_t layout_of(std::string_view names);

  /// Rows must ascend.
  void add(std::uint64_t row, std::size_t layout, std::string_view cells);

  /// May forget the rows that are not among these.
  void thin(const point_list& held);

  /// One for each name, and empty where the row has none.
  [[nodiscard]] std::vector<std::string> cells(std::uint64_t row) const;

 private:
  struct kept_row {
    std::uint64_t row;
    std::size_t layout;
    std::string cells;
  };
  using name_index = std::unordered_map<std::string, std::vector<std::size_t>>;

  std::vector<std::string> names_;
  name_index by_spelling_;
  name_index by_letters_;
  std::map<std::string, std::size_t, std::less<>> layouts_;
  std::vector<std::vector<std::size_t>> columns_;  ///< Of each layout's cells.
  std::vector<kept_row> rows_;
};

}  // namespace taut::data
