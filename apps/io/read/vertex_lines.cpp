#include "io/read/vertex_lines.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/points/line_stream.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

using dialect = vertex_syntax::dialect;

struct vertex_task {
  const std::string& file;
  const vertex_syntax& syntax;
  const column_choice& layout;
  bool skip_invalid;
};

class vertex_parser final : public line_parser {
 public:
  vertex_parser(const vertex_task& task, std::size_t first_line)
      : line_parser{first_line}, task_{task}, ahead_{first_line == 0} {}

  std::size_t parse(std::string_view text, bool last, point_chunk& chunk) override {
    chunk.reset(task_.layout.dimension());
    std::string_view rest = text;
    while (!rest.empty()) {
      const std::size_t used = text.size() - rest.size();
      std::size_t lines = 1;
      std::string_view statement = cut_line(rest);
      if (task_.syntax.lines == dialect::obj && continues(statement)) {
        if (!join_lines(statement, rest, lines) && !last) {
          return used;
        }
      }
      read_statement(statement.substr(0, statement.find('#')), chunk);
      line += lines;
    }
    past_vertices_ = task_.syntax.lines == dialect::counted && rows_ >= vertices_end();
    if (last) {
      check_end();
    }
    return text.size();
  }

  [[nodiscard]] std::unique_ptr<line_parser> fresh() const override {
    return past_vertices_ ? nullptr : std::make_unique<vertex_parser>(task_, 0);
  }

  bool adopt(const line_parser& ahead) override {
    const auto& other = static_cast<const vertex_parser&>(ahead);
    if (task_.syntax.lines == dialect::counted &&
        (rows_ < task_.syntax.lines_before || rows_ + other.rows_ > vertices_end())) {
      return false;
    }
    rows_ += other.rows_;
    facets_ += other.facets_;
    ended_ = other.ended_ ? other.ended_ : ended_;
    return true;
  }

 private:
  [[nodiscard]] std::uint64_t vertices_end() const {
    return task_.syntax.lines_before + task_.syntax.vertices;
  }

  /// In OBJ, a backslash at its end continues a line. A folder's name in a comment does not.
  static bool continues(std::string_view statement) {
    return statement.ends_with('\\') && statement.find('#') == std::string_view::npos;
  }

  /// Returns false if the text ends first.
  bool join_lines(std::string_view& statement, std::string_view& rest, std::size_t& lines) {
    joined_.clear();
    for (; continues(statement) && !rest.empty(); ++lines) {
      joined_.append(statement).back() = ' ';
      statement = cut_line(rest);
    }
    const bool whole = !continues(statement);
    statement = joined_.append(statement);
    return whole;
  }

  void read_statement(std::string_view statement, point_chunk& chunk) {
    std::string_view rest = statement;
    const std::string_view keyword = cut_word(rest);
    if (keyword.empty()) {
      return;
    }
    if (task_.syntax.lines == dialect::counted) {
      if (ahead_ || (rows_ >= task_.syntax.lines_before && rows_ < vertices_end())) {
        read_vertex(statement, chunk);
      }
      ++rows_;
    } else if (task_.syntax.lines == dialect::stl) {
      read_stl_statement(keyword, rest, chunk);
    } else if (keyword == "v" || keyword == "V") {
      read_vertex(rest, chunk);
    } else if (lower_letter(keyword.front()) < 'a' || lower_letter(keyword.front()) > 'z' ||
               (keyword.starts_with('v') && keyword.find_first_of(",;") == 1)) {
      throw file_error{task_.file, "line {}: {} is no OBJ statement", line, excerpt(keyword)};
    }
  }

  void read_stl_statement(std::string_view keyword, std::string_view rest, point_chunk& chunk) {
    constexpr std::array<std::string_view, 8> others{"solid",    "facet",    "outer", "endloop",
                                                     "endfacet", "endsolid", "end",   "color"};
    const auto is = [keyword](std::string_view word) { return same_letters(keyword, word); };
    if (is("vertex")) {
      read_vertex(rest, chunk);
      ++rows_;
    } else if (std::ranges::none_of(others, is) &&
               !same_letters(keyword.substr(0, 8), "endsolid")) {
      throw file_error{task_.file, "line {}: {} is no STL keyword", line, excerpt(keyword)};
    }
    facets_ += is("facet") ? 1 : 0;
    ended_ = same_letters(keyword.substr(0, 8), "endsolid") ||
             (is("end") && same_letters(cut_word(rest), "solid"));
  }

  void split_columns(std::string_view rest) {
    words_.clear();
    for (const word_kind kind : task_.syntax.words) {
      words_.push_back(cut_word(rest));
      auto items = kind == word_kind::list ? parse_count(words_.back()).value_or(0) : 0;
      while (items > 0 && !cut_word(rest).empty()) {
        --items;
      }
    }
    if (task_.syntax.exact_width && (words_.back().empty() || !cut_word(rest).empty())) {
      throw file_error{task_.file, "line {} does not have the {} values of a vertex", line,
                       words_.size()};
    }
  }

  void read_vertex(std::string_view rest, point_chunk& chunk) {
    split_columns(rest);
    std::array<double, 3> point{};
    for (int axis = 0; axis < task_.layout.dimension(); ++axis) {
      const std::size_t column = task_.layout.axes[axis];
      const auto found =
          parse_word(words_[column], task_.syntax.words[column] == word_kind::float32);
      if (found && std::isfinite(found->value)) {
        point.at(axis) = found->value;
      } else if (task_.skip_invalid) {
        chunk.gaps.push_back(chunk.points.size());
        return;
      } else {
        throw file_error{task_.file,
                         "line {}, {}: {}{}",
                         line,
                         task_.layout.axis_names[axis],
                         invalid_coordinate(words_[column], found),
                         skip_advice()};
      }
    }
    for (std::size_t axis = 0; const std::size_t column : task_.layout.axes) {
      chunk.add(point.at(axis++),
                task_.syntax.words[column] == word_kind::number ? words_[column] : "");
    }
    if (!task_.layout.fields.empty()) {
      std::string& fields = chunk.fields.emplace_back();
      for (const std::size_t column : task_.layout.fields) {
        append_field(fields, words_[column]);
      }
    }
  }

  void check_end() const {
    const vertex_syntax& syntax = task_.syntax;
    if (syntax.lines == dialect::counted && rows_ < vertices_end() + syntax.lines_after) {
      throw file_error{task_.file,
                       "the file is truncated: its header promises {} lines of data, but it ends "
                       "at line {} after {}",
                       vertices_end() + syntax.lines_after, line - 1, rows_};
    }
    if (syntax.exact_length && rows_ > vertices_end() + syntax.lines_after) {
      throw file_error{task_.file, "the header promises {} lines of data, but there are {}",
                       vertices_end() + syntax.lines_after, rows_};
    }
    if (syntax.lines == dialect::stl && !ended_.value_or(false)) {
      throw file_error{task_.file, "the file is truncated: it ends at line {} without endsolid",
                       line - 1};
    }
    if (syntax.lines == dialect::stl && rows_ < 3 * facets_) {
      throw file_error{task_.file, "there are {} facets, but only {} vertices", facets_, rows_};
    }
  }

  vertex_task task_;
  bool ahead_;  ///< Then every line of a counted list is taken for a vertex.
  std::atomic<bool> past_vertices_ = false;
  std::uint64_t rows_ = 0;  ///< STL's vertices, or a counted list's lines that are not empty.
  std::uint64_t facets_ = 0;
  std::optional<bool> ended_;  ///< Whether the last statement, if any, was endsolid.
  std::vector<std::string_view> words_;
  std::string joined_;
};

}  // namespace

void read_vertex_lines(byte_source& source, std::size_t line, const vertex_syntax& syntax,
                       const column_choice& layout, const read_options& options, point_sink& sink) {
  // A line has at least a digit and an end. The limit keeps sums of counts from wrapping round.
  const std::uint64_t left = source.size().value_or(std::uint64_t{1} << 62) - source.position();
  if (std::max({syntax.lines_before, syntax.vertices, syntax.lines_after}) > (left + 1) / 2) {
    throw file_error{source.name(),
                     "the file is truncated, or its header is wrong: that promises {} vertices and "
                     "{} other elements, which is more than the rest can hold",
                     syntax.vertices, syntax.lines_before + syntax.lines_after};
  }
  sink.start(layout);
  vertex_parser parser{{source.name(), syntax, layout, options.skip_invalid}, line};
  read_lines(source, parser, options, sink);
}

}  // namespace taut::io
