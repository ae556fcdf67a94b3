#include "io/table/records.hpp"

#include <algorithm>

namespace taut::io {
namespace {

constexpr std::string_view no_break_space = "\xc2\xa0";

/// Between tabs, a quote that is still open this far beyond its line is a letter.
constexpr std::size_t longest_open_quote = std::size_t{1} << 20;

bool is_blank(char c) {
  return c == ' ' || c == '\t';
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
    if (empty_line_ == 0 &&
        ((row.cells.size() > 1 && dialect_.delimiter != blanks) || row.text.starts_with('"'))) {
      empty_line_ = row.line;
    }
  }
  return false;
}

// A Markdown code fence comes with pasted text, and is passed over like a comment.
void record_scanner::scan_record(record& row) {
  const std::size_t start = at_;
  row.cells.clear();
  row.line = line_;
  row.spans = row.unclosed_quote = row.wants_more = false;
  skip_padding();
  const std::string_view rest = text_.substr(at_);
  row.marked = rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("```");
  while (true) {
    row.cells.resize(std::min(row.cells.size(), most_columns));
    row.cells.push_back(trim(scan_cell(row)));
    if (dialect_.delimiter == blanks) {
      row.cells.back().remove_suffix(row.cells.back().ends_with(',') && text_[at_ - 1] == ',' ? 1
                                                                                              : 0);
      skip_padding();
      if (!row.marked && text_.substr(at_).starts_with("# ")) {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      }
    }
    if (at_line_end() || row.unclosed_quote) {
      break;
    }
    at_ += dialect_.delimiter == blanks ? 0 : 1;
    skip_padding();
  }
  skip_line_end();
  row.text = text_.substr(start, at_ - start);
}

std::string_view record_scanner::scan_cell(record& row) {
  const std::size_t start = at_;
  if (at_ < text_.size() && text_[at_] == '"') {
    const std::size_t first_line = line_;
    const bool confined = row.marked || dialect_.quotes == quote_rule::text;
    const bool closed = scan_quoted(row, confined);
    const std::string_view quoted = text_.substr(start, at_ - start);
    skip_padding();
    if (closed && (at_cell_end() || (dialect_.delimiter == blanks && is_blank(text_[at_ - 1])))) {
      row.spans |= line_ != first_line || quoted.find('\t') != std::string_view::npos;
      return quoted.substr(1, quoted.size() - 2);
    }
    if (confined || (dialect_.delimiter == '\t' && dialect_.quotes == quote_rule::unknown)) {
      at_ = start;
      line_ = first_line;
    } else {
      row.unclosed_quote = !closed || line_ != first_line;
    }
  }
  while (!at_cell_end()) {
    ++at_;
  }
  return text_.substr(start, at_ - start);
}

/// Passes the quote that closes the one at hand, if it finds one.
bool record_scanner::scan_quoted(record& row, bool confined) {
  std::size_t limit = std::string_view::npos;
  for (++at_; at_ < std::min(limit, text_.size());) {
    if (dialect_.quotes == quote_rule::text ? at_cell_end() : confined && at_line_end()) {
      return false;
    }
    if (at_line_end()) {
      if (dialect_.delimiter == '\t' && dialect_.quotes == quote_rule::unknown) {
        limit = std::min(limit, at_ + longest_open_quote);
      }
      skip_line_end();
    } else if (text_.substr(at_).starts_with("\"\"")) {
      at_ += 2;
    } else if (text_[at_++] == '"') {
      return true;
    }
  }
  row.wants_more |= at_ < limit;
  return false;
}

void record_scanner::skip_padding() {
  while (at_ < text_.size() && is_blank(text_[at_]) &&
         (dialect_.delimiter == blanks || text_[at_] != dialect_.delimiter)) {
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
  return at_line_end() || text_[at_] == dialect_.delimiter ||
         (dialect_.delimiter == blanks && text_[at_] == '\t');
}

}  // namespace taut::io
