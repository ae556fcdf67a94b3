// Text of very many items, made by all threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "io/bytes/ordered_work.hpp"
#include "io/bytes/output_file.hpp"

namespace taut::io {

/// Writes what add(k, text) appends, for each k below `count` in turn.
template <class Add>
void write_items(output_file& out, std::size_t count, Add add) {
  constexpr std::size_t piece_items = 8192;
  struct piece {
    std::size_t first = 0;
    std::string text;
  };
  const auto fill = [&](piece& own) {
    own.text.clear();
    for (std::size_t k = own.first; k < std::min(own.first + piece_items, count); ++k) {
      add(k, own.text);
    }
  };
  const auto deliver = [&](const piece& own) { out.write(own.text); };
  if (piece only; count <= piece_items) {
    fill(only);
    deliver(only);
    return;
  }
  std::size_t next = 0;
  const auto fetch = [&](piece& own) {
    own.first = std::exchange(next, next + piece_items);
    return own.first < count;
  };
  run_in_order<piece>(0, fetch, fill, deliver);
}

/// Appends name(corner) for each corner, with a separator between them.
template <class Corners, class Name>
void append_indices(std::string& text, const Corners& corners, std::string_view separator,
                    const Name& name) {
  for (bool is_first = true; const auto corner : corners) {
    const fmt::format_int digits{name(corner)};
    text.append(std::exchange(is_first, false) ? "" : separator)
        .append(digits.data(), digits.size());
  }
}

}  // namespace taut::io
