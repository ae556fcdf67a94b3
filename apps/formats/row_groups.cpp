#include "formats/row_groups.hpp"

#include <string_view>

#include "formats/escapes.hpp"

namespace taut::formats {

void row_groups::add(const record& row, const column_list& columns) {
  const auto text_of = [&](std::size_t column) {
    const std::string mark{column == 0 && row.commented ? row.comment_mark : ""};
    return column < row.cells.size() ? mark + as_utf8(unquoted(row.cells[column])) : mark;
  };
  last_.clear();
  for (const std::size_t column : columns) {
    last_ += text_of(column);
    last_ += '\xff';  // No UTF-8 text has this byte.
  }
  const auto [entry, fresh] = numbers_.try_emplace(last_, keys.size());
  if (fresh) {
    keys.emplace_back();
    for (const std::size_t column : columns) {
      keys.back().push_back(text_of(column));
    }
    counts.push_back(0);
  }
  ++counts[entry->second];
  labels.push_back(entry->second);
}

void row_groups::drop_last() {
  if (--counts[labels.back()] == 0) {
    counts.pop_back();
    keys.pop_back();
    numbers_.erase(last_);
  }
  labels.pop_back();
}

}  // namespace taut::formats
