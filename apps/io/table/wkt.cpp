// Well-known text (OGC Simple Features), with PostGIS's SRID prefix: any number of geometries.
#include <algorithm>
#include <array>

#include "io/bytes/letter_case.hpp"
#include "io/points/line_stream.hpp"
#include "io/table/records.hpp"
#include "io/table/table_formats.hpp"
#include "io/table/word_stream.hpp"

namespace taut::io {
namespace {

constexpr int deepest_wkt = 64;

/// The type that `word` names, in lower case, and the Z, M or ZM at its end. No type if none.
std::pair<std::string_view, std::string> wkt_type(std::string_view word) {
  constexpr std::array<std::string_view, 16> types{
      "point",         "linestring",        "linearring",   "polygon",
      "multipoint",    "multilinestring",   "multipolygon", "geometrycollection",
      "triangle",      "polyhedralsurface", "tin",          "circularstring",
      "compoundcurve", "curvepolygon",      "multicurve",   "multisurface"};
  for (const std::string_view type : types) {
    if (same_letters(word.substr(0, type.size()), type)) {
      std::string tag = lower_case(word.substr(type.size()));
      if (tag.empty() || tag == "z" || tag == "m" || tag == "zm") {
        return {type, std::move(tag)};
      }
    }
  }
  return {};
}

class wkt_parser {
 public:
  wkt_parser(byte_source& source, const read_options& options, point_sink& sink)
      : words_{source, "(),;\"", options, sink},
        flatten_{options.dimension == 2 || !options.columns.empty()} {}

  void parse() {
    while (!words_.word().empty()) {
      if (same_letters(words_.word().substr(0, 5), "srid=")) {
        geographic_ = words_.word().substr(5) == "4326";
        words_.advance();
      } else if (!accept(";") && !accept(",") && !accept("\"")) {
        geometry(0, "");
      }
    }
    words_.flush();
  }

 private:
  bool accept(std::string_view word) {
    const bool found = same_letters(words_.word(), word);
    if (found) {
      words_.advance();
    }
    return found;
  }

  [[noreturn]] void fail(const char* expected) const {
    words_.fail(
        words_.word().empty()
            ? fmt::format("the file is truncated: it ends where WKT needs {}", expected)
            : fmt::format("WKT needs {} in the place of {}", expected, excerpt(words_.word())));
  }

  void geometry(int depth, const std::string& outer_tag) {
    auto [type, tag] = wkt_type(words_.word());
    if (type.empty()) {
      fail("a geometry, such as POINT or POLYGON");
    }
    if (type == "circularstring") {
      words_.fail("an arc bulges beyond its points: turn curves into line strings first");
    }
    words_.advance();
    for (const char* const apart : {"z", "m", "zm"}) {
      tag += accept(apart) ? apart : "";
    }
    if (!accept("empty")) {
      list(depth, tag.empty() ? outer_tag : tag);
    }
  }

  void list(int depth, const std::string& tag) {
    if (depth == deepest_wkt) {
      words_.fail(fmt::format("brackets nest deeper than the limit of {}", deepest_wkt));
    }
    if (!accept("(")) {
      fail("( or EMPTY");
    }
    do {
      if (words_.word() == "(") {
        list(depth + 1, tag);
      } else if (parse_word(words_.word())) {
        position(tag);
      } else if (!accept("empty")) {
        geometry(depth + 1, tag);
      }
    } while (accept(","));
    if (!accept(")")) {
      fail("a comma or )");
    }
  }

  /// Without a tag, a third number is z and a fourth is a measure.
  void position(const std::string& tag) {
    std::size_t count = 0;
    for (; count < 4 && words_.word() != "," && words_.word() != ")"; ++count) {
      words_.take_coordinate();
    }
    if (count < 2 || (!tag.empty() && count != 2 + tag.size())) {
      words_.fail(fmt::format("a position has {} numbers, and needs {}", count, 2 + tag.size()));
    }
    const int dimension = count > 2 && tag != "m" ? 3 : 2;
    if (dimension_ == 2 && dimension == 3 && !flatten_) {
      words_.fail(flatten_advice("a 3D position follows 2D ones: "));
    }
    dimension_ = dimension_ == 0 ? dimension : dimension_;
    words_.start(dimension, geographic_);
    words_.end_point(dimension);
  }

  word_stream words_;
  bool flatten_;
  bool geographic_ = false;
  int dimension_ = 0;  ///< The first position's.
};

}  // namespace

bool is_wkt(std::string_view head) {
  std::string_view word = cut_word(head);
  while (word.starts_with('#')) {
    cut_line(head);
    word = cut_word(head);
  }
  word.remove_prefix(word.starts_with('"') ? 1 : 0);
  if (same_letters(word.substr(0, 5), "srid=")) {
    return true;
  }
  const std::size_t bracket = std::min(word.find('('), word.size());
  if (wkt_type(word.substr(0, bracket)).first.empty()) {
    return false;
  }
  word = bracket < word.size() ? word.substr(bracket) : cut_word(head);
  if (same_letters(word, "z") || same_letters(word, "m") || same_letters(word, "zm")) {
    word = cut_word(head);
  }
  // A table's header may start with "Point (m)".
  const std::string_view inside = word.size() > 1 ? word.substr(1) : cut_word(head);
  return same_letters(word.substr(0, 5), "empty") || same_letters(word.substr(0, 2), "z(") ||
         (word.starts_with('(') && (inside.find_first_of("(+-.0123456789") == 0 ||
                                    !wkt_type(inside.substr(0, inside.find('('))).first.empty()));
}

void read_wkt(byte_source& source, const read_options& options, point_sink& sink) {
  wkt_parser{source, options, sink}.parse();
}

}  // namespace taut::io
