#include "io/bytes/cell_text.hpp"

#include <algorithm>

namespace taut::io {

std::string unquoted(std::string_view cell) {
  std::string text;
  for (std::size_t i = 0; i < cell.size(); i += cell.substr(i).starts_with("\"\"") ? 2 : 1) {
    text += cell[i];
  }
  return text;
}

std::string cell_text(std::string_view cell) {
  std::string text = unquoted(cell);
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

std::string excerpt(std::string_view cell) {
  constexpr std::size_t longest = 40;
  std::size_t shown = std::min(cell.size(), longest);
  while (shown > 0 && shown < cell.size() && (cell[shown] & 0xc0) == 0x80) {
    --shown;  // Not within a UTF-8 character.
  }
  return '"' + cell_text(cell.substr(0, shown)) + (shown < cell.size() ? "...\"" : "\"");
}

}  // namespace taut::io
