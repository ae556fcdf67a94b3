// Splits delimited text into records and cells.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/cell_text.hpp"

namespace taut::io {

/// As a delimiter, a blank stands for any run of blanks and tabs.
constexpr char blanks = ' ';

/// As many as a spreadsheet has. Of the cells beyond, a record keeps only the last.
constexpr std::size_t most_columns = 16384;

struct record {
  std::vector<std::string_view> cells;  ///< Without padding and outer quotes.
  std::size_t line = 0;                 ///< Where the record starts, from 1.
  std::size_t offset = 0;               ///< The same, in bytes.
  bool commented = false;               ///< It starts with a comment mark, which is not in a cell.
  std::string_view comment_mark;
  bool spaced_comment = false;  ///< A blank follows that mark.
  bool multiline = false;       ///< A quoted cell holds a line break.
  bool unclosed_quote =
      false;  ///< The last cell's quote never closes, or only in a later line's text.

  /// The number of cells up to the last that is not empty.
  [[nodiscard]] std::size_t filled() const;
};

/// Quotes follow RFC 4180, so a quoted cell may hold delimiters and line breaks. Lines end in LF,
/// CRLF or CR. Records with nothing in any cell are passed over.
class record_scanner {
 public:
  /// Starts at `offset`, which is on `line`. `text` must outlive the scanner and its records.
  record_scanner(std::string_view text, char delimiter, std::size_t offset = 0,
                 std::size_t line = 1)
      : text_{text}, delimiter_{delimiter}, at_{offset}, line_{line} {}

  /// Returns false at the end of the text.
  bool next(record& row);

  /// Where the next record is looked for.
  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  void scan_record(record& row);
  std::string_view scan_cell(record& row);
  std::string_view scan_quoted(record& row);
  void skip_padding();
  void skip_line_end();
  [[nodiscard]] bool at_line_end() const;
  [[nodiscard]] bool at_cell_end() const;

  std::string_view text_;
  char delimiter_;
  std::size_t at_;
  std::size_t line_;
};

}  // namespace taut::io
