#include "io/write/escapes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <fmt/core.h>

#include "io/bytes/numbers.hpp"

namespace taut::io {
namespace {

bool is_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<std::uint8_t>(text[at++]);
    const int length = std::countl_one(lead);
    std::uint32_t code = lead & (0xffU >> length);
    for (int k = 1; k < length; ++k, ++at) {
      if (at == text.size() || std::countl_one(static_cast<std::uint8_t>(text[at])) != 1) {
        return false;
      }
      code = (code << 6) | (static_cast<std::uint8_t>(text[at]) & 0x3fU);
    }
    const bool shortest = length == 0 || (length >= 2 && length <= 4 &&
                                          code >= (length == 2 ? 0x80U : 1U << ((5 * length) - 4)));
    if (!shortest || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
      return false;
    }
  }
  return true;
}

bool is_control(char c) {
  return static_cast<std::uint8_t>(c) < ' ';
}

}  // namespace

std::string as_utf8(std::string text) {
  if (is_utf8(text)) {
    return text;
  }
  std::string converted;
  for (const char c : text) {
    if (const auto code = static_cast<std::uint8_t>(c); code >= 0x80) {
      converted += {static_cast<char>(0xc0 | (code >> 6)), static_cast<char>(code & 0xbf)};
    } else {
      converted += c;
    }
  }
  return converted;
}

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

std::string measure_in_words(double measure) {
  return std::isfinite(measure) ? fmt::format("{}", measure) : "too large for a double";
}

std::string dimension_in_words(int dimension) {
  constexpr std::array shapes{"empty", "a point", "a segment", "a polygon", "a solid"};
  return fmt::format("{} ({})", dimension, shapes.at(dimension + 1));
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

std::string more_cells(const std::vector<std::string>& texts) {
  std::string cells;
  for (const std::string& text : texts) {
    cells += ',' + table_cell(text, ',');
  }
  return cells;
}

std::vector<std::string> distinct_names(std::vector<std::string> names,
                                        std::vector<std::string> taken, std::string_view prefix) {
  for (std::string& name : names) {
    while (std::ranges::find(taken, name) != taken.end()) {
      name.insert(0, prefix);
    }
    taken.push_back(name);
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
