#include "io/points/axis_names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <string_view>
#include <tuple>

#include "io/bytes/letter_case.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::io {
namespace {

using name_words = std::vector<std::string>;

enum class convention : std::uint8_t { geographic, compass, cartesian };

/// A name with words of two conventions, such as lat_x, belongs to the first.
struct axis_words {
  convention kind;
  std::size_t axis;
  std::string_view whole;
  std::array<std::string_view, 3> affixes;  ///< As in xcoord, gpslat and longitud.
};

constexpr std::array<axis_words, 7> words_for_axes{{
    {convention::geographic,
     0,
     " lon long lng longitude länge laenge längengrad laengengrad lengtegraad długość долгота "
     "Долгота 经度 経度 經度 경도 ",
     {"lon", "long", "lng"}},
    {convention::geographic,
     1,
     " lat latitude breite breitengrad breedtegraad szerokość широта Широта 纬度 緯度 위도 ",
     {"lat"}},
    {convention::compass, 0, " easting east rechtswert ostwert ost este leste est ", {"east"}},
    {convention::compass, 1, " northing north hochwert nordwert nord norte ", {"north"}},
    {convention::cartesian, 0, " x ", {"x"}},
    {convention::cartesian, 1, " y ", {"y"}},
    {convention::cartesian, 2, " z ", {"z"}},
}};

constexpr std::string_view position_words =
    " coord coords coordinate coordinates coordenada coordinata koord koordinate pos position "
    "point loc location utm gps map world ";
constexpr std::string_view quantity_words =
    " acc accel acceleration accelerometer gyr gyro gyroscope mag magnetometer gravity vel "
    "velocity speed wind force rot rotation normal count size scale err error sigma std sd ";

/// "GPSLongitude2 (deg)" has the words gps, longitude and 2.
name_words words_of(std::string_view name) {
  constexpr std::size_t longest_name = 256;
  name = name.substr(0, std::min(name.find_first_of("([", 1), longest_name));
  const auto kind_at = [name](std::size_t at) {
    const unsigned char c = at < name.size() ? name[at] : ' ';
    if (std::isdigit(c) != 0 || std::isupper(c) != 0) {
      return std::isupper(c) != 0 ? 'A' : '0';
    }
    return std::islower(c) != 0 || c > 127 ? 'a' : ' ';
  };
  name_words words;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char before = kind_at(at - 1);
    const char own = kind_at(at);
    const bool continues = before == 'A' && own == 'A'
                               ? kind_at(at + 1) != 'a' || name[at + 1] < 0
                               : before == own || (before == 'A' && own == 'a');
    if (own != ' ') {
      (continues ? words.back() : words.emplace_back()) += lower_letter(name[at]);
    }
  }
  return words;
}

bool has_word(const name_words& words, std::string_view list) {
  return std::ranges::any_of(words, [list](const auto& word) { return is_listed(word, list); });
}

/// One way to take a name: as an axis, and the words that are left.
struct role {
  convention kind;
  std::size_t axis;
  name_words others;
  bool is_affix = false;

  [[nodiscard]] certainty rank() const {
    if (has_word(others, quantity_words)) {
      return certainty::faint;
    }
    if (kind == convention::geographic || has_word(others, position_words)) {
      return certainty::sure;
    }
    if (is_affix && kind == convention::cartesian) {
      return certainty::faint;
    }
    return others.empty() ? certainty::sure : certainty::likely;
  }
};

/// The words without the first for an axis. A name with words for two, such as lat_lon, has none.
std::optional<role> whole_word_role(const name_words& words) {
  std::optional<role> found;
  for (const axis_words& own : words_for_axes) {
    if (has_word(words, own.whole) && (!found || found->kind == own.kind)) {
      if (found) {
        return std::nullopt;
      }
      found = {own.kind, own.axis, words};
      std::erase_if(found->others, [&](const auto& word) { return is_listed(word, own.whole); });
    }
  }
  return found;
}

/// An affix means an axis only beside a name that has the other axis' in its place.
std::vector<role> roles_of(const std::string& name) {
  const name_words words = words_of(name);
  if (const auto found = whole_word_role(words)) {
    return {*found};
  }
  if (words.size() == 1 && (name.starts_with('E') || name.starts_with('N')) &&
      words[0].size() == 1) {
    return {{convention::cartesian, name.starts_with('E') ? 0U : 1U, {"(compass)"}, true}};
  }
  std::vector<role> roles;
  for (const axis_words& own : words_for_axes) {
    for (const std::string_view affix : own.affixes) {
      for (std::size_t k = 0; k < words.size() && !affix.empty(); ++k) {
        if (const bool leads = words[k].starts_with(affix); leads || words[k].ends_with(affix)) {
          roles.push_back({own.kind, own.axis, words, true});
          roles.back().others[k].erase(leads ? 0 : words[k].size() - affix.size(), affix.size());
        }
      }
    }
  }
  return roles;
}

/// Columns that may be the coordinates.
struct claim {
  std::array<column_list, 3> columns{};
  certainty rank = certainty::sure;
  bool is_bare = false;  ///< The names have no other words.
  bool is_geographic = false;

  [[nodiscard]] auto order() const { return std::tuple{rank, is_bare, is_geographic}; }

  /// Bare x and y may as well be a sensor's axes beside any longitude and latitude.
  [[nodiscard]] bool beats(const claim& other) const {
    return rank > other.rank ||
           (is_bare && !other.is_bare && (is_geographic || !other.is_geographic));
  }
};

/// Names go together if their other words are the same, or if a convention has no other names.
std::vector<claim> claims_of(std::span<const std::string> names) {
  std::map<std::pair<convention, std::string>, claim> alike;
  std::map<convention, claim> any;
  for (std::size_t column = 0; column < names.size(); ++column) {
    for (const role& own : roles_of(names[column])) {
      const auto add_to = [&](claim& found, certainty most) {
        found.columns.at(own.axis).push_back(column);
        found.rank = own.axis == 2 ? found.rank : std::min({found.rank, own.rank(), most});
        found.is_geographic = own.kind == convention::geographic;
      };
      claim& found = alike[{own.kind, joined(own.others, "")}];
      add_to(found, certainty::sure);
      found.is_bare = own.others.empty();
      if (!own.is_affix && own.axis != 2) {
        add_to(any[own.kind], certainty::likely);
      }
    }
  }
  const auto bare = alike.find({convention::cartesian, ""});
  std::vector<claim> claims;
  for (const auto& [key, found] : alike) {
    if (!found.columns[0].empty() && !found.columns[1].empty()) {
      claims.push_back(found);
      any.erase(key.first);
    }
  }
  for (const auto& [kind, found] : any) {
    if (found.columns[0].size() == 1 && found.columns[1].size() == 1) {
      claims.push_back(found);
    }
  }
  for (claim& found : claims) {  // Beside POINT_X and POINT_Y, a plain Z serves too.
    if (bare != alike.end() && found.columns[2].empty() && !found.is_geographic &&
        has_word(words_of(names[found.columns[0][0]]), " x ")) {
      found.columns[2] = bare->second.columns[2];
    }
  }
  return claims;
}

}  // namespace

named_axes find_named_axes(std::span<const std::string> names) {
  const std::vector<claim> claims = claims_of(names);
  if (claims.empty()) {
    return {};
  }
  const claim& best = *std::ranges::max_element(claims, {}, &claim::order);
  const auto& [x, y, z] = best.columns;
  named_axes found{.axes = {x[0], y[0]}, .rank = best.rank, .rival = {}};
  for (const claim& other : claims) {
    const column_list theirs{other.columns[0].back(), other.columns[1].back()};
    if (theirs != found.axes && !best.beats(other)) {
      found.rival = theirs;
    }
  }
  if (!z.empty()) {
    found.axes.push_back(z[0]);
  }
  if (z.size() > 1 && found.rival.empty()) {
    found.rival = {x[0], y[0], z[1]};
  }
  return found;
}

bool names_coordinates(std::span<const std::string> names) {
  return find_named_axes(names).rank > certainty::faint;
}

char axis_named(const std::string& name) {
  const auto found = whole_word_role(words_of(name));
  return found ? "xyz"[found->axis] : geographic_axis_named(name);
}

char geographic_axis_named(const std::string& name) {
  for (const role& own : roles_of(name)) {
    if (own.kind == convention::geographic &&
        (!own.is_affix || lower_case(name).find("itud") != std::string::npos)) {
      return "xy"[own.axis];
    }
  }
  return 0;
}

bool is_row_label(const std::string& name) {
  const name_words words = words_of(name);
  return words.empty() || has_word(words, " id fid objectid index idx row no nr unnamed ");
}

bool is_no_coordinate(const std::string& name) {
  return (is_row_label(name) && name.size() > 1 && !same_letters(name, "no")) ||
         has_word(words_of(name), " time timestamp date datetime frame ");
}

std::optional<std::size_t> height_column(std::span<const std::string> names) {
  std::array<column_list, 2> found;  // By that word alone, and among others.
  for (std::size_t column = 0; column < names.size(); ++column) {
    const name_words words = words_of(names[column]);
    if (has_word(words, " z elevation elev ele altitude alt height ") &&
        !has_word(words, quantity_words)) {
      found.at(words.size() == 1 ? 0 : 1).push_back(column);
    }
  }
  const column_list& best = found[0].empty() ? found[1] : found[0];
  return best.size() == 1 ? std::optional{best[0]} : std::nullopt;
}

}  // namespace taut::io
