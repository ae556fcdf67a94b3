#include "io/table/plain_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fast_float/fast_float.h>

#include "io/table/records.hpp"

namespace taut::io {
namespace {

/// Enough for the five points of an in-sphere test.
constexpr std::size_t most_plain_values = 16;

bool ends_line(char c) {
  return c == '\n' || c == '\r';
}

/// "Total", "Sum" and "Grand total" all do. `at` comes before a line end.
bool may_label_totals(const char* at) {
  const auto starts = [at](const char* word) {
    return (at[0] | ' ') == word[0] && (at[1] | ' ') == word[1] && (at[2] | ' ') == word[2];
  };
  return starts("tot") || starts("sum") || starts("gra") || at[0] == '\xc2';  // Or odd padding.
}

}  // namespace

plain_rows::plain_rows(char delimiter, std::size_t width, const column_list& chosen)
    : delimiter_{delimiter},
      tab_{delimiter == '\t' ? ' ' : '\t'},
      axes_(width, -1),
      dimension_{chosen.size()} {
  for (int axis = 0; const std::size_t column : chosen) {
    if (column >= width || axes_[column] >= 0 || dimension_ > most_plain_values) {
      axes_.clear();
      return;
    }
    axes_[column] = axis++;
  }
}

inline const char* plain_rows::skip_padding(const char* at) const {
  while (*at == ' ' || *at == tab_) {
    ++at;
  }
  return at;
}

/// Returns null unless the cell is plain.
inline const char* plain_rows::skip_cell(const char* at) const {
  const bool in_quotes = *at == '"';
  if (*at == '#' || *at == '/' || *at == '`' ||
      may_label_totals(in_quotes ? skip_padding(at + 1) : at)) {
    return nullptr;
  }
  if (in_quotes) {
    for (++at; *at != '"'; ++at) {
      if (ends_line(*at) || *at == '\t') {
        return nullptr;
      }
    }
    return at + 1;
  }
  const char* const first = at;
  while (*at != delimiter_ && !ends_line(*at) && (delimiter_ != blanks || *at != '\t')) {
    ++at;
  }
  return delimiter_ == blanks && at == first ? nullptr : at;
}

/// Returns the start of the next row, or null unless this one is plain.
[[gnu::flatten]] inline const char* plain_rows::read_row(const char* at, const char* end,
                                                         decimal_mark mark, double* point) const {
  const fast_float::parse_options notation{fast_float::chars_format::general,
                                           mark == decimal_mark::comma ? ',' : '.'};
  at = skip_padding(at);
  for (std::size_t column = 0;;) {
    const char* stop = nullptr;
    if (const int axis = axes_[column]; axis < 0) {
      stop = skip_cell(at);
    } else if (const auto found = fast_float::from_chars_advanced(at, end, point[axis], notation);
               found.ec == std::errc{} && std::isfinite(point[axis]) && found.ptr[-1] != ',' &&
               (mark != decimal_mark::unknown || std::find(at, found.ptr, '.') == found.ptr)) {
      stop = found.ptr;
    }
    if (stop == nullptr) {
      return nullptr;
    }
    at = skip_padding(stop);
    if (++column == axes_.size()) {
      break;
    }
    if (delimiter_ == blanks ? at == stop : *at != delimiter_) {
      return nullptr;
    }
    at = delimiter_ == blanks ? at : skip_padding(at + 1);
  }
  if (!ends_line(*at)) {
    return nullptr;
  }
  return at + (*at == '\r' && at + 1 != end && at[1] == '\n' ? 2 : 1);
}

std::size_t plain_rows::read(std::string_view& text, decimal_mark mark,
                             std::vector<double>& values) const {
  if (axes_.empty() || (mark == decimal_mark::comma && delimiter_ == ',')) {
    return 0;
  }
  const char* const end = text.data() + text.size();
  const char* at = text.data();
  std::array<double, most_plain_values> point;
  std::size_t rows = 0;
  for (; at != end; ++rows) {
    const char* const next = read_row(at, end, mark, point.data());
    if (next == nullptr) {
      break;
    }
    for (std::size_t axis = 0; axis < dimension_; ++axis) {
      values.push_back(point[axis]);
    }
    at = next;
  }
  text.remove_prefix(at - text.data());
  return rows;
}

}  // namespace taut::io
