#include "io/write/escapes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "io/bytes/numbers.hpp"

namespace taut::io {
namespace {

bool is_control(char c) {
  return static_cast<std::uint8_t>(c) < ' ';
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string escaped = "\"";
  for (const char c : text) {
    if (is_control(c)) {
      escaped += fmt::format("\\u{:04x}", int{c});
    } else {
      escaped += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
  }
  return escaped + '"';
}

std::string json_number(double value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "null";
}

std::string json_spelling(std::string_view number) {
  const bool negative = number.starts_with('-');
  number.remove_prefix(std::min(number.find_first_not_of("+-0"), number.size()));
  const std::size_t exponent = std::min(number.find_first_of("eE"), number.size());
  std::string_view digits = number.substr(0, exponent);
  digits.remove_suffix(digits.ends_with('.') ? 1 : 0);
  return fmt::format("{}{}{}{}", negative ? "-" : "",
                     digits.empty() || digits.front() == '.' ? "0" : "", digits,
                     number.substr(exponent));
}

bool is_plain_number(std::string_view text) {
  const auto found = parse_number(text, decimal_mark::point);
  return found && std::isfinite(found->value) && json_number(found->value) == text;
}

std::string table_cell(std::string_view text, char delimiter) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string_view::npos && text.find_first_of("=+-@") == first && text != "-" &&
      (!parse_number(text) || text.find_first_of("nN") != std::string_view::npos)) {
    return table_cell("'" + std::string{text}, delimiter);
  }
  const auto is_special = [&](char c) {
    return c == delimiter || c == ';' || c == '"' || is_control(c);
  };
  if (std::ranges::none_of(text, is_special) && !text.starts_with(' ') && !text.ends_with(' ') &&
      !text.starts_with('#')) {
    return std::string{text};
  }
  std::string escaped = "\"";
  for (const char c : text) {
    escaped.append(c == '"' ? 2 : 1, c);
  }
  return escaped + '"';
}

std::vector<std::string> distinct_names(std::vector<std::string> names,
                                        const std::vector<std::string>& taken,
                                        std::string_view prefix) {
  std::unordered_set<std::string> used{taken.begin(), taken.end()};
  std::unordered_map<std::string, std::size_t> tries;
  for (std::string& name : names) {
    const std::string prefixed = std::string{prefix} + name;
    for (std::size_t& tried = tries[name]; !used.insert(name).second;) {
      name = ++tried == 1 ? prefixed : fmt::format("{}_{}", prefixed, tried);
    }
  }
  return names;
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      escaped += fmt::format("&#{};", int{c});
    } else {
      escaped += is_control(c) ? ' ' : c;
    }
    if (escaped.ends_with("\uFFFE") || escaped.ends_with("\uFFFF")) {
      escaped.replace(escaped.size() - 3, 3, "\uFFFD");
    }
  }
  return escaped;
}

}  // namespace taut::io
