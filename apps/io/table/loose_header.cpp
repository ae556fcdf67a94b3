#include "io/table/loose_header.hpp"

#include <algorithm>
#include <span>

#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/numbers.hpp"
#include "io/points/columns.hpp"
#include "io/points/line_stream.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

/// The words after the mark and any label that ends in a colon. Units in brackets are left out.
std::vector<std::string> comment_words(std::string_view line) {
  constexpr std::string_view separators = " \t,;|#%/\"";
  line.remove_prefix(line.rfind(':') + 1);
  std::vector<std::string> words;
  for (std::size_t at = 0;
       (at = line.find_first_not_of(separators, at)) != std::string_view::npos;) {
    const bool is_unit = line[at] == '(' || line[at] == '[';
    const std::size_t end =
        std::min(line.find_first_of(is_unit ? ")]" : separators, at), line.size());
    if (!is_unit) {
      words.push_back(as_utf8(cell_text(line.substr(at, end - at))));
    }
    at = end + (is_unit ? 1 : 0);
  }
  return words;
}

bool is_no_coordinate(const std::string& word) {
  const std::string lower = lower_case(word);
  return (is_row_label(word) && lower != "no" && word.size() > 1) || lower == "time" ||
         lower == "timestamp" || lower == "frame";
}

}  // namespace

std::vector<std::string> names_in_comments(const std::string& file, std::string_view preamble,
                                           std::size_t width, bool chosen) {
  std::vector<std::string> names;
  std::size_t misfit = 0;
  for (std::size_t number = 1; !preamble.empty(); ++number) {
    const std::vector<std::string> words = comment_words(cut_line(preamble));
    if (words.empty() || std::ranges::any_of(words, [](const auto& word) {
          return parse_number(word).has_value();
        })) {
      continue;
    }
    const std::span last = std::span{words}.last(std::min(width, words.size()));
    const bool labelled = is_no_coordinate(words[0]);
    if (words.size() == width ? labelled || names_coordinates(words)
                              : !labelled && last.size() == width && names_coordinates(last) &&
                                    is_no_coordinate(last[0])) {
      names.assign(last.begin(), last.end());
    } else if (labelled && names_coordinates(words) && width > 2) {
      misfit = number;
    }
  }
  if (names.empty() && misfit != 0 && !chosen) {
    throw file_error{file,
                     "line {} puts another column before x and y, but does not fit the {} columns: "
                     "give {} by number",
                     misfit, width, option{"columns"}};
  }
  return names;
}

}  // namespace taut::io
