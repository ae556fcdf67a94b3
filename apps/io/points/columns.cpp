#include "io/points/columns.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/suggestion.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::io {
namespace {

using word_list = std::vector<std::string_view>;

/// "decimalLongitude (deg)" has the words decimal and longitude.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  unsigned char previous = ' ';
  for (const unsigned char c : name.substr(0, name.find_first_of("([", 1))) {
    const auto in_word = [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter > 127;
    };
    if (in_word(c)) {
      if (!in_word(previous) || (std::islower(previous) != 0 && std::isupper(c) != 0)) {
        words.emplace_back();
      }
      words.back() += static_cast<char>(std::tolower(c));
    }
    previous = c;
  }
  return words;
}

/// The columns named by one of `wanted`: alone, or else among other words.
column_list columns_called(std::span<const std::string> names, const word_list& wanted,
                           bool alone) {
  column_list found;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto words = words_of(names[column]);
    if ((!alone || words.size() == 1) && std::ranges::find_first_of(words, wanted) != words.end()) {
      found.push_back(column);
    }
  }
  return found;
}

/// For each axis, the columns that the best-fitting convention allows.
std::optional<std::array<column_list, 3>> match_axes(std::span<const std::string> names) {
  static const std::array<std::array<word_list, 3>, 3> conventions{{
      {{{"x"}, {"y"}, {"z"}}},
      {{{"lon", "long", "lng", "longitude"}, {"lat", "latitude"}, {}}},
      {{{"easting", "east"}, {"northing", "north"}, {}}},
  }};
  for (const bool alone : {true, false}) {
    for (const auto& [x, y, z] : conventions) {
      std::array axes{columns_called(names, x, alone), columns_called(names, y, alone),
                      columns_called(names, z, alone)};
      if (!axes[0].empty() && !axes[1].empty() && axes[0] != axes[1]) {
        return axes;
      }
    }
  }
  return std::nullopt;
}

/// "Point Source ID", "PointSourceId" and "point_source_id" are one name.
std::string loose_name(std::string_view name) {
  std::string loose = lower_case(name);
  std::erase_if(loose, [](char c) { return c == ' ' || c == '_'; });
  return loose;
}

bool has_header(std::span<const column_info> columns) {
  return std::ranges::any_of(columns, [](const column_info& c) { return !c.name.empty(); });
}

std::string describe(std::span<const column_info> columns) {
  if (!has_header(columns)) {
    return fmt::format("there is no header, and the columns are 1 to {}", columns.size());
  }
  constexpr std::size_t most_shown = 30;
  std::vector<std::string> shown;
  for (const column_info& column : columns.first(std::min(columns.size(), most_shown))) {
    shown.push_back(excerpt(column.name));
  }
  return fmt::format("the columns are {}{}", joined(shown, ", "),
                     columns.size() > most_shown ? ", ..." : "");
}

[[noreturn]] void throw_ambiguous(std::span<const column_info> columns, std::string_view file) {
  throw file_error{file, "cannot tell which columns are x and y: name them with {} ({})",
                   option{"columns"}, describe(columns)};
}

}  // namespace

std::optional<std::size_t> find_named_column(std::span<const std::string> names,
                                             std::string_view wanted) {
  auto found = std::ranges::find(names, wanted);
  if (found == names.end()) {
    found = std::ranges::find(names, loose_name(wanted), loose_name);
  }
  if (loose_name(wanted).empty() || found == names.end()) {
    return std::nullopt;
  }
  return found - names.begin();
}

bool names_coordinates(std::span<const std::string> names) {
  return match_axes(names).has_value();
}

bool is_row_label(const std::string& name) {
  const word_list labels{"id", "fid", "objectid", "index", "idx", "row", "no", "nr", "unnamed"};
  return words_of(name).empty() || !columns_called({&name, 1}, labels, false).empty();
}

std::optional<std::size_t> height_column(std::span<const column_info> columns) {
  const auto names = names_of(columns);
  for (const bool alone : {true, false}) {
    const column_list found = columns_called(
        names, {"z", "elevation", "elev", "ele", "altitude", "alt", "height"}, alone);
    if (found.size() == 1) {
      return found[0];
    }
  }
  return std::nullopt;
}

bool names_longitude(const std::string& name) {
  return !columns_called({&name, 1}, {"lon", "long", "lng", "longitude"}, false).empty();
}

column_list requested_columns(std::span<const column_info> columns,
                              std::span<const std::string> wanted, std::string_view file) {
  const auto names = names_of(columns);
  column_list chosen;
  for (const std::string& word : wanted) {
    const bool by_number = word.starts_with(number_mark);
    const std::string name = word.substr(by_number ? 1 : 0);
    std::size_t number = 0;
    const char* const end = name.data() + name.size();
    if (const auto named = by_number ? std::nullopt : find_named_column(names, name)) {
      if (std::ranges::count(names, names[*named]) > 1) {
        throw file_error{file, "several columns are named {}: give {} their numbers", excerpt(name),
                         option{"columns"}};
      }
      chosen.push_back(*named);
    } else if (std::from_chars(name.data(), end, number).ptr == end && number >= 1 &&
               number <= columns.size()) {
      chosen.push_back(number - 1);
    } else {
      throw file_error{file, "no column {}{}: {}", excerpt(name), suggestion(name, names),
                       describe(columns)};
    }
  }
  return chosen;
}

column_list coordinate_columns(std::span<const column_info> columns, std::string_view file) {
  const auto names = names_of(columns);
  if (const auto axes = match_axes(names)) {
    auto [x, y, z] = *axes;
    if (x.size() > 1 || y.size() > 1) {
      throw_ambiguous(columns, file);
    }
    if (z.size() > 1) {  // Beside POINT_X, it is POINT_Z and not Z_Min.
      std::vector<std::string> alike = words_of(names[x[0]]);
      std::ranges::replace(alike, std::string{"x"}, std::string{"z"});
      std::erase_if(z, [&](std::size_t column) { return words_of(names[column]) != alike; });
    }
    return z.size() == 1 ? column_list{x[0], y[0], z[0]} : column_list{x[0], y[0]};
  }

  const bool named = has_header(columns);
  column_list eligible;
  column_list numeric;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (!named || !is_row_label(names[column])) {
      eligible.push_back(column);
      if (columns[column].numeric) {
        numeric.push_back(column);
      }
    }
  }
  if (!named && numeric.size() < 2) {
    return {0, 1};  // Reading them shows the user the first cell that is wrong.
  }
  if (eligible.size() == 2) {
    return eligible;
  }
  if (numeric.size() < 2 || (named && numeric.size() > 2)) {
    throw_ambiguous(columns, file);
  }
  numeric.resize(std::min<std::size_t>(numeric.size(), 3));
  return numeric;
}

}  // namespace taut::io
