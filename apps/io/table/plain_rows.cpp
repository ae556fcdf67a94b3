#include "io/table/plain_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include <fast_float/fast_float.h>

#include "io/table/records.hpp"
#include "io/table/totals.hpp"

namespace taut::io {
namespace {

bool ends_line(char c) {
  return c == '\n' || c == '\r';
}

/// Returns the number's end, or null unless it is plain. The sign is taken off first, since
/// fast_float branches on it: where signs are mixed, that costs a fifth of the time.
const char* read_number(const char* at, const char* end, decimal_mark mark, double& value) {
  const std::uint64_t minus = *at == '-' ? 1 : 0;
  double size = 0;
  const auto found = fast_float::from_chars_advanced(
      at + minus, end, size,
      fast_float::parse_options{fast_float::chars_format::general,
                                mark == decimal_mark::comma ? ',' : '.'});
  value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | (minus << 63));
  const bool is_plain =
      found.ec == std::errc{} && !std::signbit(size) && size < first_long_integer &&
      found.ptr[-1] != ',' &&
      (mark != decimal_mark::unknown || std::find(at, found.ptr, '.') == found.ptr);
  return is_plain ? found.ptr : nullptr;
}

}  // namespace

plain_rows::plain_rows(table_dialect dialect, std::size_t width, const column_list& chosen)
    : delimiter_{dialect.delimiter},
      quotes_are_text_{dialect.quotes == quote_rule::text},
      tab_{delimiter_ == '\t' ? ' ' : '\t'},
      axes_(width, -1),
      dimension_{chosen.size()} {
  for (int axis = 0; const std::size_t column : chosen) {
    if (column >= width || axes_[column] >= 0) {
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
  if (*at == '#' || *at == '/' || *at == '`' || *at == '\xc2') {  // Or odd padding.
    return nullptr;
  }
  const bool in_quotes = *at == '"';
  const char* const first = in_quotes ? skip_padding(at + 1) : at;
  for (at = first; in_quotes && *at != '"'; ++at) {
    if (ends_line(*at) || *at == '\t' || (*at == delimiter_ && quotes_are_text_)) {
      return nullptr;
    }
  }
  while (!in_quotes && *at != delimiter_ && !ends_line(*at) &&
         (delimiter_ != blanks || *at != '\t')) {
    ++at;
  }
  std::string_view cell{first, at};
  while (!cell.empty() && (cell.back() == ' ' || cell.back() == '\t' || cell.back() == ',')) {
    cell.remove_suffix(1);
  }
  if ((delimiter_ == blanks && at == first) || cell.ends_with('\xa0') || labels_in(cell) != 0) {
    return nullptr;
  }
  return at + (in_quotes ? 1 : 0);
}

/// Returns the start of the next row, or null unless this one is plain.
[[gnu::flatten]] inline const char* plain_rows::read_row(const char* at, const char* end,
                                                         decimal_mark mark, double* point) const {
  at = skip_padding(at);
  for (std::size_t column = 0;;) {
    const int axis = axes_[column];
    const char* const stop = axis < 0 ? skip_cell(at) : read_number(at, end, mark, point[axis]);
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
  std::array<double, most_row_values> point;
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
