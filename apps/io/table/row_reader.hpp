#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/points/line_stream.hpp"
#include "io/table/decimal_marks.hpp"
#include "io/table/plain_rows.hpp"
#include "io/table/table_layout.hpp"
#include "io/table/totals.hpp"

namespace taut::io {

/// Turns the data rows of one table into points. A fault, and a row with two readings, throw
/// file_error.
class row_reader final : public line_parser {
 public:
  struct task {
    const std::string& file;
    const table_layout& layout;
    const read_options& options;
    const column_choice& chosen;
    column_list cells;  ///< Those of the coordinates, or the one of WKT.
    bool has_wkt;
    decimal_marks marks;
  };

  /// The task must outlive the reader.
  explicit row_reader(const task& given, bool ahead = false);

  std::size_t parse(std::string_view text, bool last, point_chunk& chunk) override;
  [[nodiscard]] std::unique_ptr<line_parser> fresh() const override;
  bool adopt(const line_parser& ahead) override;

  /// Those of data so far.
  [[nodiscard]] std::uint64_t rows() const { return rows_; }

 private:
  /// Rows that follow a line with their count.
  struct counted_block {
    std::size_t line = 0;
    std::uint64_t count = 0;
    std::uint64_t first = 0;
  };

  /// Rows in a run that are labelled like totals.
  struct labelled_run {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
    std::size_t size = 0;           ///< With those that were left out.
    std::size_t doubtful_line = 0;  ///< The first that was taken as a point, but may be none.
    bool sums_up = false;
  };

  [[noreturn]] void fail(std::size_t at_line, std::size_t column, const message& problem) const;
  void note_empty_row(std::size_t at_line);
  void need_earlier_rows() const;
  [[nodiscard]] std::optional<number> number_in(const record& row, std::size_t column,
                                                std::string* spelling = nullptr) const;
  [[nodiscard]] std::size_t count_coordinates(const record& row) const;
  [[nodiscard]] bool has_words(const record& row) const;
  [[nodiscard]] bool may_have_slipped(const record& row) const;
  void settle_quotes(record& row, record_scanner& scanner, std::string_view& rest) const;
  [[nodiscard]] bool is_comment(const record& row) const;
  bool passes_count(const record& row);
  bool passes_header(const record& row);
  bool passes_totals(const record& row, point_chunk& chunk);
  void read(const record& row, point_chunk& chunk);
  std::optional<number> read_coordinate(const record& row, std::size_t column,
                                        std::string& spelling) const;
  bool read_numbers(const record& row, point_chunk& chunk);
  void check_count() const;
  void check_end() const;

  const task* task_;
  bool ahead_;
  std::size_t reach_;  ///< One past the last chosen column.
  std::size_t width_;  ///< The table's, or that of the block in hand. 0 before its first row.
  plain_rows plain_;
  decimal_marks marks_;
  totals totals_;
  std::size_t totalled_ = 0;  ///< The values of the chunk in hand that `totals_` has.
  std::uint64_t rows_ = 0;
  std::vector<double> point_;
  std::vector<std::string> spellings_;
  counted_block block_;
  std::size_t empty_line_ = 0;  ///< The first, if every row is wanted.
  bool title_is_next_ = false;
  labelled_run labelled_;
  std::atomic<label_set> ordinary_labels_ = 0;  ///< As in grades: good, average, poor.
  std::vector<std::size_t> unit_lines_;
  std::size_t first_totals_line_ = 0;
  std::uint64_t totals_rows_ = 0;
};

}  // namespace taut::io
