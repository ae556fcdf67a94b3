// Which of point and comma is a table's decimal mark. The other may separate thousands.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/table/table_layout.hpp"

namespace taut::io {

/// A table's coordinates have one mark. It is in doubt while each has it as 1,234 does, unless that
/// is the mark to expect: the one in the other columns, or else the point, or between semicolons
/// the comma.
class decimal_marks {
 public:
  struct fault {
    std::size_t line;
    std::size_t column;
    message words;
  };

  decimal_marks(const table_layout& layout, const column_choice& chosen, decimal_mark stated);

  /// What cells are to be parsed with.
  [[nodiscard]] decimal_mark known() const { return known_; }

  /// What the other columns are to be parsed with, as far as the first rows show.
  [[nodiscard]] decimal_mark of_fields() const {
    return known_ != decimal_mark::unknown ? known_ : of_fields_;
  }

  /// The mark with which further numbers can teach nothing; none while it is in doubt.
  [[nodiscard]] std::optional<decimal_mark> settled() const;

  /// Takes note of a coordinate. Returns its fault, if its mark is not that of the others.
  std::optional<fault> note(const number& found, const record& row, std::size_t column);

  /// Takes note of what another has seen, unless that has a mark that is new here.
  bool adopt(const decimal_marks& later);

  [[nodiscard]] std::optional<fault> doubt() const;

 private:
  decimal_mark known_;
  std::array<bool, 3> expected_{};  ///< By mark.
  decimal_mark of_fields_ = decimal_mark::point;
  decimal_mark seen_ = decimal_mark::unknown;
  bool proved_ = false;
  std::size_t line_ = 0;  ///< With `column_` and `cell_`, where the mark first came.
  std::size_t column_ = 0;
  std::string cell_;
  std::optional<fault> field_doubt_;  ///< As far as the first rows show.
};

}  // namespace taut::io
