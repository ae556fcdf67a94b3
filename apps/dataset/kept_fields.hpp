// The fields that go with points into a result. Files, and GeoJSON's features, may differ in which
// they have, so the columns are all that occur, in the order in which they first do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <taut/geometry/point_list.hpp>

#include "io/points/point_stream.hpp"

namespace taut::data {

/// Headings and cells come as one string each, made by io::append_heading and io::append_field.
/// What comes out is UTF-8.
class kept_fields {
 public:
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// The number by which `add` knows these headings. A name means the column that is spelt so, or
  /// else one with the same io::loose_name, or else a new one.
  std::size_t layout_of(std::string_view headings, io::decimal_mark mark);

  /// That of a file's rows. Fields that the user has listed go by their place in that list.
  std::size_t layout_of(const io::column_choice& chosen, const io::read_options& options);

  /// Rows must ascend.
  void add(std::uint64_t row, std::size_t layout, std::string_view cells);

  /// May forget the rows that are not among these.
  void thin(const point_list& held);

  /// One for each name, and empty where the row has none.
  [[nodiscard]] std::vector<std::string> cells(std::uint64_t row) const;

  /// Each column's over these rows: numbers if all its cells are or are missing, and if the one
  /// type holds every whole one. A 0 or a + before digits makes text, as in a postal code.
  [[nodiscard]] std::vector<io::field_kind> kinds(std::span<const std::uint64_t> rows) const;

  /// As `cells`, but in columns of numbers each is in C's notation, or empty.
  [[nodiscard]] std::vector<std::string> typed_cells(std::uint64_t row,
                                                     std::span<const io::field_kind> kinds) const;

 private:
  struct kept_row {
    std::uint64_t row;
    std::size_t layout;
    std::string cells;
  };
  struct row_layout {
    std::vector<std::size_t> columns;
    std::vector<bool> is_text;
    io::decimal_mark mark;
  };
  using name_index = std::unordered_map<std::string, std::vector<std::size_t>>;

  /// Adds those that are new.
  std::vector<std::size_t> columns_named(std::span<const std::string> own);

  /// Calls use(column, cell, is_text, mark) for each that the row has.
  template <class Use>
  void for_each_cell(std::uint64_t row, Use use) const;

  std::vector<std::string> names_;
  name_index by_spelling_;
  name_index by_letters_;
  std::map<std::pair<std::string, io::decimal_mark>, std::size_t> numbers_;  ///< Of the layouts.
  std::vector<row_layout> layouts_;
  std::vector<kept_row> rows_;
};

}  // namespace taut::data
