#include "io/read/index_list.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "io/bytes/file_error.hpp"
#include "io/bytes/numbers.hpp"
#include "io/points/line_stream.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

/// visit(word, its line), for each outside the comments.
template <class Visit>
void for_each_word(std::string_view text, Visit visit) {
  constexpr std::string_view separators = " \t,;[]()\"";
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = cut_line(text);
    line = line.substr(0, std::min(line.find('#'), line.find("//")));
    for (std::size_t at = 0;
         (at = line.find_first_not_of(separators, at)) != std::string_view::npos;) {
      const std::size_t end = std::min(line.find_first_of(separators, at), line.size());
      visit(line.substr(at, end - at), number);
      at = end;
    }
  }
}

/// visit(index, its line)
template <class Visit>
void for_each_index(const text_file& file, Visit visit) {
  std::size_t header = 0;  // The first line, if it starts with a name.
  bool has_indices = false;
  for_each_word(file.text, [&](std::string_view word, std::size_t line) {
    if (const auto found = parse_number(word, decimal_mark::point)) {
      has_indices = true;
      visit(as_index(found->value, file.name, "line", line), line);
    } else if (has_indices || (header != 0 && header != line) ||
               word.find_first_of("0123456789") == 0) {
      throw file_error{file.name, "line {}: {} is no index", line, excerpt(word)};
    } else {
      header = line;
    }
  });
}

}  // namespace

bool is_index_list(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string_view::npos && text[first] == '[') {
    return text.find_first_of("[{(", first + 1) == std::string_view::npos;
  }
  bool alone = true;
  std::size_t last_line = 0;
  for_each_word(text, [&](std::string_view /*word*/, std::size_t line) {
    alone = alone && line != last_line;
    last_line = line;
  });
  return alone;
}

std::vector<std::int64_t> read_index_list(const text_file& file) {
  std::vector<std::int64_t> indices;
  for_each_index(file, [&](std::int64_t index, std::size_t /*line*/) { indices.push_back(index); });
  return indices;
}

std::vector<std::int64_t> read_index_pairs(const text_file& file) {
  const std::size_t front = file.text.find_first_not_of(" \t\r\n");
  const bool by_lines = front == std::string::npos || file.text[front] != '[';
  std::vector<std::int64_t> indices;
  std::size_t last_line = 0;
  const auto refuse = [&] {
    throw file_error{file.name, "line {}: a segment is two row numbers, and nothing else",
                     last_line};
  };
  for_each_index(file, [&](std::int64_t index, std::size_t line) {
    if (by_lines && (line == last_line) != (indices.size() % 2 == 1)) {
      refuse();
    }
    last_line = line;
    indices.push_back(index);
  });
  if (indices.size() % 2 != 0) {
    refuse();
  }
  return indices;
}

std::int64_t as_index(double value, const std::string& file, const char* unit,
                      std::uint64_t place) {
  if (value != std::floor(value) || std::fabs(value) > 0x1p53) {
    throw file_error{file, "{} {}: {} is no index", unit, place, value};
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace taut::io
