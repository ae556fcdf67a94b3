// Well-known text (OGC Simple Features), with PostGIS's SRID prefix: any number of geometries.
#include <algorithm>
#include <array>
#include <utility>

#include "io/bytes/letter_case.hpp"
#include "io/points/geometries.hpp"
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
        words_.note_system(system_of_srid(words_.word().substr(5)));
        words_.advance();
      } else if (!accept(";") && !accept(",") && !accept("\"")) {
        words_.start(part_kind::feature);
        geometry(0, "", {});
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

  /// What the positions in a list make.
  struct list_role {
    part_kind kind = part_kind::points;
    bool continues = false;  ///< The pieces of a compound curve are one part.
  };

  list_role role_of(std::string_view type, list_role outer) {
    if (type.ends_with("polygon") || type.ends_with("surface") || type == "triangle" ||
        type == "tin") {
      return {part_kind::ring};
    }
    if (type.ends_with("point") || type.ends_with("collection")) {
      return {};
    }
    outer.kind = std::max(outer.kind, part_kind::line);
    if (type == "compoundcurve") {
      words_.start(outer.kind);
      outer.continues = true;
    }
    return outer;
  }

  void geometry(int depth, const std::string& outer_tag, list_role outer) {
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
      list(depth, tag.empty() ? outer_tag : tag, role_of(type, outer));
    }
  }

  void list(int depth, const std::string& tag, list_role role) {
    if (depth == deepest_wkt) {
      words_.fail(fmt::format("brackets nest deeper than the limit of {}", deepest_wkt));
    }
    if (!accept("(")) {
      fail("( or EMPTY");
    }
    if (!role.continues && parse_word(words_.word())) {
      words_.start(role.kind);
    } else if (role.kind == part_kind::ring && !role.continues) {
      words_.start(part_kind::polygon);
    }
    do {
      if (words_.word() == "(") {
        list(depth + 1, tag, role);
      } else if (parse_word(words_.word())) {
        position(tag);
      } else if (!accept("empty")) {
        geometry(depth + 1, tag, role);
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
    words_.start(dimension);
    words_.end_point(dimension);
  }

  word_stream words_;
  bool flatten_;
  int dimension_ = 0;  ///< The first position's.
};

/// Adds points to a chunk, if they have its dimension.
class cell_sink final : public point_sink {
 public:
  explicit cell_sink(point_chunk& chunk) : chunk_{&chunk} {}

  void start(const column_choice& found) override { layout = found; }

  void take(point_chunk& ready) override {
    if (ready.points.is_like(chunk_->points)) {
      std::vector<double>& values = chunk_->points.values_as<double>();
      for (const auto [first, kind] : ready.parts) {
        if (kind != part_kind::feature) {
          chunk_->parts.push_back({chunk_->rows() + first, kind});
        }
      }
      for (const std::uint64_t gap : ready.gaps) {
        chunk_->gaps.push_back(chunk_->points.size() + gap);
      }
      for (const auto& [place, digits] : ready.long_integers) {
        chunk_->long_integers.push_back({values.size() + place, digits});
      }
      std::ranges::copy(ready.points.values_as<double>(), std::back_inserter(values));
    }
  }

  column_choice layout;

 private:
  point_chunk* chunk_;
};

}  // namespace

bool is_wkt(std::string_view head) {
  for (std::string_view rest = head; cut_word(rest).starts_with('#'); head = rest) {
    cut_line(rest);
  }
  const auto cut_token = [&head] {
    head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n\""), head.size()));
    const std::size_t end = std::max<std::size_t>(head.find_first_of(" \t\r\n\"(),"), 1);
    return std::exchange(head, head.substr(std::min(end, head.size()))).substr(0, end);
  };
  std::string_view token = cut_token();
  if (same_letters(token.substr(0, 5), "srid=")) {
    return true;
  }
  if (wkt_type(token).first.empty()) {
    return false;
  }
  token = cut_token();
  if (same_letters(token, "z") || same_letters(token, "m") || same_letters(token, "zm")) {
    token = cut_token();
  }
  // A table's header may start with "Point (m)".
  const std::string_view inside = cut_token();
  return same_letters(token, "empty") ||
         (token == "(" && (inside.find_first_of("(+-.0123456789") == 0 || parse_word(inside) ||
                           same_letters(inside, "empty") || !wkt_type(inside).first.empty()));
}

void read_wkt(byte_source& source, const read_options& options, point_sink& sink) {
  wkt_parser{source, options, sink}.parse();
}

column_choice read_geometry_cell(const std::string& place, std::string_view cell,
                                 const read_options& options, point_chunk& chunk) {
  if (is_hex_wkb(cell)) {
    return read_wkb_cell(place, cell, options, chunk);
  }
  byte_source text{place, std::string{cell}};
  cell_sink sink{chunk};
  read_wkt(text, {.dimension = options.dimension, .skip_invalid = options.skip_invalid}, sink);
  return sink.layout;
}

}  // namespace taut::io
