// Splits delimited text into records and cells.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/bytes/cell_text.hpp"
#include "io/points/point_stream.hpp"

namespace taut::io {

/// As a delimiter, a blank stands for any run of blanks and tabs, and a comma just before it.
constexpr char blanks = ' ';

/// As many as a spreadsheet has. Of the cells beyond, a record keeps only the last.
constexpr std::size_t most_columns = 16384;

struct table_dialect {
  char delimiter = blanks;
  quote_rule quotes = quote_rule::unknown;
};

struct record {
  std::vector<std::string_view> cells;  ///< Without padding and outer quotes.
  std::string_view text;                ///< All of it, with its line end.
  std::size_t line = 0;                 ///< Where it starts, from 1.
  bool marked = false;                  ///< It starts like a comment, and so has just one line.
  bool spans = false;                   ///< A quoted cell holds a tab or a line break.
  bool unclosed_quote = false;          ///< The last cell's quote does not close as it should.
  bool wants_more = false;              ///< Later text might yet close one of its quotes.

  /// The number of cells up to the last that is not empty.
  [[nodiscard]] std::size_t filled() const;

  /// Empty if the record is too short.
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : "";
  }
};

/// Quotes follow RFC 4180, so a quoted cell may hold delimiters and line breaks. Tab-separated text
/// need have no quoting, so there a quote that does not close is a letter. Lines end in LF, CRLF or
/// CR. Records with nothing in any cell are passed over.
class record_scanner {
 public:
  /// `text` starts on `line`, and must outlive the scanner and its records.
  record_scanner(std::string_view text, table_dialect dialect, std::size_t line = 1)
      : text_{text}, dialect_{dialect}, line_{line} {}

  /// Returns false at the end of the text.
  bool next(record& row);

  /// Where the next record is looked for.
  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] std::size_t line() const { return line_; }

  /// The first that was passed over though it has delimiters or quotes, or 0.
  [[nodiscard]] std::size_t empty_line() const { return empty_line_; }

 private:
  void scan_record(record& row);
  std::string_view scan_cell(record& row);
  bool scan_quoted(record& row, bool confined);
  void skip_padding();
  void skip_line_end();
  [[nodiscard]] bool at_line_end() const;
  [[nodiscard]] bool at_cell_end() const;

  std::string_view text_;
  table_dialect dialect_;
  std::size_t at_ = 0;
  std::size_t line_;
  std::size_t empty_line_ = 0;
};

}  // namespace taut::io
