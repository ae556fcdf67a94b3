#include "io/bytes/suggestion.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/letter_case.hpp"

namespace taut::io {
namespace {

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
  const auto at = [&](std::size_t i, std::size_t j) -> auto& {
    return table[(i * (b.size() + 1)) + j];
  };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      at(i, j) = i == 0 || j == 0
                     ? i + j
                     : std::min({at(i - 1, j) + 1, at(i, j - 1) + 1,
                                 at(i - 1, j - 1) + static_cast<int>(a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
      }
    }
  }
  return table.back();
}

}  // namespace

std::string suggestion(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t compared = 64;
  const std::string word = lower_case(typed.substr(0, compared));
  const std::size_t tolerated = (word.size() + 1) / 3;
  std::size_t least = tolerated + 1;
  std::string best;
  for (const std::string& name : names) {
    const std::string other = lower_case(name.substr(0, compared));
    const bool part = word.size() >= 3 && other.find(word) != std::string::npos;
    const std::size_t distance = std::min(edit_distance(word, other), part ? tolerated : least);
    if (distance < least) {
      least = distance;
      best = " (did you mean " + excerpt(name) + "?)";
    }
  }
  return best;
}

}  // namespace taut::io
