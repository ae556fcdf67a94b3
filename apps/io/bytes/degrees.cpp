#include "io/bytes/degrees.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/bytes/letter_case.hpp"

namespace taut::io {
namespace {

/// What may follow degrees, minutes and seconds, in UTF-8 and in Latin-1. A quoted cell has its
/// quotes doubled.
constexpr std::array<std::array<std::string_view, 6>, 3> angle_signs{
    {{"°", "º", "˚", "\xb0", "\xba", "deg"}, {"′", "’", "'"}, {"″", "”", "\"\"", "\"", "''"}}};

/// Returns whether `text` starts with `front`. It then loses that, and the blanks after it.
bool cut_front(std::string_view& text, std::string_view front) {
  const bool found = !front.empty() && text.starts_with(front);
  if (found) {
    text.remove_prefix(std::min(text.find_first_not_of(' ', front.size()), text.size()));
  }
  return found;
}

char cut_hemisphere(std::string_view& text) {
  for (const std::string_view word : {"North", "South", "East", "West"}) {
    for (const std::string_view spelled : {word, word.substr(0, 1)}) {
      if (same_letters(text.substr(0, spelled.size()), spelled)) {
        cut_front(text, text.substr(0, spelled.size()));
        return word.front();
      }
    }
  }
  return 0;
}

}  // namespace

std::optional<angle> parse_degrees(std::string_view cell, decimal_mark mark, bool expected) {
  angle found{.degrees = {}, .hemisphere = cut_hemisphere(cell)};
  const bool negative = !cut_front(cell, "+") && (cut_front(cell, "-") || cut_front(cell, "−"));
  bool has_degree_sign = false;
  long double sum = 0;  // In the unit of the last part, so that only a division rounds much.
  std::size_t parts = 0;
  for (; parts < angle_signs.size() && found.degrees.mark == decimal_mark::unknown; ++parts) {
    const std::string_view digits = cell.substr(0, cell.find_first_not_of("0123456789.,"));
    const auto part = parse_number(digits, mark);
    if (!part || part->value >= (parts == 0 ? 1000 : 60)) {
      break;
    }
    sum = (60 * sum) + part->value;
    found.degrees.mark =
        digits.find_first_of(".,") == std::string_view::npos ? decimal_mark::unknown : part->mark;
    cut_front(cell, digits);
    const bool has_sign = std::ranges::any_of(
        angle_signs.at(parts), [&](std::string_view sign) { return cut_front(cell, sign); });
    has_degree_sign |= has_sign && parts == 0;
    cut_front(cell, ":");
  }
  const char last_letter = found.hemisphere == 0 ? cut_hemisphere(cell) : '\0';
  found.hemisphere = std::max(found.hemisphere, last_letter);
  const bool is_no_label =
      expected || (last_letter != 0 && found.degrees.mark != decimal_mark::unknown);
  const bool south_or_west = found.hemisphere == 'S' || found.hemisphere == 'W';
  if (parts == 0 || !cell.empty() || (negative && south_or_west) ||
      (!has_degree_sign && (found.hemisphere == 0 || !is_no_label))) {
    return std::nullopt;
  }
  found.degrees.value = static_cast<double>((negative || south_or_west ? -sum : sum) /
                                            std::pow(60.L, static_cast<int>(parts - 1)));
  return found;
}

}  // namespace taut::io
