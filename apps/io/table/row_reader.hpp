#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/points/line_stream.hpp"
#include "io/table/plain_rows.hpp"
#include "io/table/table_layout.hpp"

namespace taut::io {

/// These cells of the row, as a point_chunk holds them. One that the row lacks is empty.
std::string fields_of(const record& row, const column_list& columns);

/// Turns the data rows of one table into points, and checks them. Faults throw file_error; what is
/// doubtful but readable gets a warning, once for each kind.
class row_reader final : public line_parser {
 public:
  struct task {
    std::string file;
    table_layout layout;
    column_choice chosen;
    read_options options;
  };

  /// The task must outlive the reader.
  explicit row_reader(const task& given, bool ahead = false);

  std::size_t parse(std::string_view text, bool last, point_chunk& chunk) override;
  [[nodiscard]] std::unique_ptr<line_parser> fresh() const override;
  bool adopt(const line_parser& ahead) override;

 private:
  struct place {
    std::size_t line;
    std::size_t column;
    std::string cell;
  };

  /// Of the values on one axis so far, and of their magnitudes.
  struct column_sums {
    double values = 0;
    double sizes = 0;
  };

  [[noreturn]] void fail(std::size_t at_line, std::size_t column, const message& problem) const;
  void warn(std::size_t at_line, std::string_view doubt) const;
  [[nodiscard]] std::optional<decimal_mark> plain_mark() const;
  [[nodiscard]] bool has_coordinates(const record& row) const;
  [[nodiscard]] bool is_comment(const record& row) const;
  [[nodiscard]] bool may_hold_totals(const record& row, record_scanner rest) const;
  [[nodiscard]] bool holds_totals(const record& row) const;
  void add_to_sums(std::span<const double> values);
  void read(const record& row, point_chunk& chunk);
  bool read_cell(const record& row, std::size_t column, number& found) const;
  void keep_spellings(const record& row) const;
  void note_mark(const number& found, const record& row, std::size_t column);
  void check_marks() const;
  void check_width(const record& row) const;
  void check_line_breaks(const record& row);

  const task* task_;
  bool ahead_;
  std::span<const std::size_t> chosen_;
  std::size_t reach_;  ///< One past the last chosen column.
  decimal_mark mark_;
  plain_rows plain_;
  std::vector<number> numbers_;  ///< Those of the row in hand.
  std::vector<column_sums> sums_;
  std::size_t summed_rows_ = 0;
  std::optional<place> first_point_;
  std::optional<place> first_comma_;
  bool comma_is_decimal_ = false;
  bool warned_of_comment_ = false;
  bool warned_of_quote_ = false;
};

}  // namespace taut::io
