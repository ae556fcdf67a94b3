// The case of ASCII letters; other bytes stay as they are.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace taut::io {

constexpr char lower_letter(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c | ' ') : c;
}

inline std::string lower_case(std::string_view text) {
  std::string lower{text};
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

inline bool same_letters(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

}  // namespace taut::io
