#include "io/table/records.hpp"

#include <algorithm>
#include <array>

namespace taut::io {
namespace {

constexpr std::string_view no_break_space = "\xc2\xa0";

bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

/// A spreadsheet's error value starts with # too, and stands where a number was meant to be.
/// A Markdown code fence comes with pasted text, and is passed over like a comment.
bool starts_comment(std::string_view line) {
  constexpr std::array errors{"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  const auto is_error = [line](std::string_view error) { return line.starts_with(error); };
  return line.starts_with("//") || line.starts_with("```") ||
         (line.starts_with('#') && std::ranges::none_of(errors, is_error));
}

std::string_view trim(std::string_view cell) {
  while (!cell.empty()) {
    if (is_blank(cell.front())) {
      cell.remove_prefix(1);
    } else if (is_blank(cell.back())) {
      cell.remove_suffix(1);
    } else if (cell.starts_with(no_break_space)) {
      cell.remove_prefix(no_break_space.size());
    } else if (cell.ends_with(no_break_space)) {
      cell.remove_suffix(no_break_space.size());
    } else {
      break;
    }
  }
  return cell;
}

}  // namespace

std::size_t record::filled() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) {
    --count;
  }
  return count;
}

bool record_scanner::next(record& row) {
  while (at_ < text_.size()) {
    scan_record(row);
    if (row.filled() > 0 || row.unclosed_quote) {
      return true;
    }
  }
  return false;
}

void record_scanner::scan_record(record& row) {
  row.cells.clear();
  row.line = line_;
  row.offset = at_;
  row.multiline = false;
  row.unclosed_quote = false;
  skip_padding();
  const std::string_view rest = text_.substr(at_);
  row.commented = starts_comment(rest);
  if (row.commented) {
    row.comment_mark = rest.substr(0, rest.starts_with('#') ? 1 : 2);
    at_ += row.comment_mark.size();
    row.spaced_comment = at_ < text_.size() && text_[at_] == ' ';
    skip_padding();
  }
  while (true) {
    row.cells.resize(std::min(row.cells.size(), most_columns));
    row.cells.push_back(trim(scan_cell(row)));
    if (delimiter_ == blanks) {
      skip_padding();
      if (text_.substr(at_).starts_with("# ")) {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      }
    }
    if (at_line_end() || row.unclosed_quote) {
      break;
    }
    at_ += delimiter_ == blanks ? 0 : 1;
    skip_padding();
  }
  skip_line_end();
}

std::string_view record_scanner::scan_cell(record& row) {
  const std::size_t start = at_;
  if (!row.commented && at_ < text_.size() && text_[at_] == '"') {
    const std::size_t first_line = line_;
    const std::string_view inside = scan_quoted(row);
    row.multiline |= line_ != first_line;
    const std::size_t end = at_;
    skip_padding();
    if (at_cell_end() || (delimiter_ == blanks && at_ != end)) {
      return inside;
    }
    row.unclosed_quote = line_ != first_line;
  }
  while (!at_cell_end()) {
    ++at_;
  }
  return text_.substr(start, at_ - start);
}

std::string_view record_scanner::scan_quoted(record& row) {
  const std::size_t start = ++at_;
  while (at_ < text_.size()) {
    if (at_line_end()) {
      skip_line_end();
    } else if (text_.substr(at_).starts_with("\"\"")) {
      at_ += 2;
    } else if (text_[at_++] == '"') {
      return text_.substr(start, at_ - 1 - start);
    }
  }
  row.unclosed_quote = true;
  return text_.substr(start);
}

void record_scanner::skip_padding() {
  while (at_ < text_.size() && is_blank(text_[at_]) &&
         (delimiter_ == blanks || text_[at_] != delimiter_)) {
    ++at_;
  }
}

void record_scanner::skip_line_end() {
  if (at_ < text_.size() && at_line_end()) {
    at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
    ++line_;
  }
}

bool record_scanner::at_line_end() const {
  return at_ == text_.size() || text_[at_] == '\n' || text_[at_] == '\r';
}

bool record_scanner::at_cell_end() const {
  return at_line_end() || text_[at_] == delimiter_ || (delimiter_ == blanks && text_[at_] == '\t');
}

}  // namespace taut::io
