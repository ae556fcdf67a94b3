#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace taut::io {

/// The items as "{}" formats them. fmt::join would compile fmt's formatters into every caller.
template <class Range>
std::string joined(const Range& items, std::string_view separator) {
  std::string text;
  for (std::string_view before; const auto& item : items) {
    text += before;
    before = separator;
    if constexpr (std::convertible_to<decltype(item), std::string_view>) {
      text += item;
    } else {
      text += fmt::format("{}", item);
    }
  }
  return text;
}

/// Whether the word is in a list that has a blank before and after each.
inline bool is_listed(const std::string& word, std::string_view list) {
  return list.find(' ' + word + ' ') != std::string_view::npos;
}

/// The `name` of each item.
template <class Range>
std::vector<std::string> names_of(const Range& items) {
  std::vector<std::string> names;
  names.reserve(std::size(items));
  for (const auto& item : items) {
    names.emplace_back(item.name);
  }
  return names;
}

}  // namespace taut::io
