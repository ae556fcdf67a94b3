// How every reader is asked for points, and how it hands them over: in chunks, to a sink.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <taut/geometry/point_buffer.hpp>

#include "io/bytes/message.hpp"
#include "io/bytes/numbers.hpp"
#include "io/modules/layers.hpp"
#include "io/points/columns.hpp"
#include "io/points/long_integers.hpp"
#include "io/points/point_filter.hpp"

namespace taut::io {

class exact_decimals;

/// Where a value is found for each point: at this place among its coordinates, or its fields.
struct operand {
  bool is_axis;
  std::size_t place;
};

/// The columns that a file's points are read from.
struct column_choice {
  column_list axes;
  column_list fields;  ///< Those of group_by, of keep, of stats, and of where, in this order.
  std::vector<std::string> axis_names;
  std::vector<std::string> field_names;
  std::vector<bool> numeric;  ///< For each column of the file.
  bool geographic = false;    ///< x is named as a longitude, or the format has those by default.
  std::string system;         ///< The coordinate system that the file names, as PROJ reads it.
  std::size_t kept_fields = 0;

  std::vector<bool> is_text;  ///< For each column, if the file gives them types.

  /// What a row keeps follows its other fields: one field of all its headings, and then the cells.
  bool names_each_row = false;

  std::vector<operand> summed;                 ///< For each name in stats,
  std::vector<operand> tested;                 ///< and in where.
  decimal_mark decimal = decimal_mark::point;  ///< Of the fields.
  bool skippable = true;  ///< The command has skip_invalid, so a message may advise it.

  [[nodiscard]] int dimension() const { return static_cast<int>(axes.size()); }
};

/// What a table's rows are that start with # or //, but have coordinates.
enum class hash_rule : std::uint8_t { unknown, data, comments };

/// Whether a quoted cell may hold delimiters and line breaks, or such quotes are just text.
enum class quote_rule : std::uint8_t { unknown, cells, text };

/// What the user has settled; the rest is found from the file.
struct read_options {
  std::string format{};                 ///< One of input_formats().
  int dimension = 0;                    ///< 0 leaves it to the columns.
  std::vector<std::string> columns{};   ///< Those of the coordinates, or one of WKT.
  std::vector<std::string> group_by{};  ///< A point's fields are these columns,
  std::vector<std::string> keep{};      ///< and then these. "all" alone stands for all others.
  std::vector<std::string> stats{};     ///< Fields, or x, y or z, whose numbers the sink wants.
  std::shared_ptr<const point_filter> where{};
  std::string layer{};  ///< Of a file with several.
  std::optional<char> delimiter{};
  decimal_mark decimal = decimal_mark::unknown;
  std::optional<std::uint64_t> header{};  ///< A table's lines before its data,
  std::optional<std::uint64_t> footer{};  ///< and its rows after them.
  hash_rule hash_rows = hash_rule::unknown;
  quote_rule quotes = quote_rule::unknown;
  std::optional<int> axis{};  ///< That of an array along which a point's coordinates run.
  std::optional<std::uint64_t> point_count{};  ///< In place of a LAS header's.
  bool keep_withheld = false;
  bool skip_invalid = false;
  bool wants_every_row =
      false;                ///< A row of empty cells is then an error, unless no point follows.
  bool z_is_value = false;  ///< That is why the dimension is 3.
  bool takes_z = false;     ///< With no dimension, geometries are 3D if their first position is.

  /// The choice in a file whose points these will meet. Columns of the same names mean the same.
  column_choice earlier{};

  /// A table's coordinates also go here as they were written, and may then be infinite as doubles.
  exact_decimals* exact = nullptr;

  /// Gets a line for each kind of thing that is left out.
  std::function<void(const message&)> warn = [](const message& /*notice*/) {};

  /// The text that a thread parses at a time. Less makes the hull of each block cost more.
  std::size_t block_bytes = std::size_t{1} << 20;
  unsigned threads = 0;  ///< 0 means every core.

  [[nodiscard]] bool keeps_all() const { return keep.size() == 1 && keep[0] == "all"; }
};

/// The offset with which an int64_t stands for a uint64_t.
constexpr double unsigned_offset = 0x1p63;

/// A point's fields are one string, of their bytes as the file has them. These add one at its end,
/// and take one from its front.
void append_field(std::string& fields, std::string_view cell);
std::string_view cut_field(std::string_view& fields);

/// Adds two fields: a name, and something if its cells are text however they look.
inline void append_heading(std::string& headings, std::string_view name, bool is_text) {
  append_field(headings, name);
  append_field(headings, is_text ? "text" : "");
}

/// The executor for work on a chunk, of which many threads may each have one.
cpu& this_thread_alone();

/// The items at these places; none if there are no items.
template <class T>
std::vector<T> picked(const std::vector<T>& items, std::span<const std::uint64_t> places) {
  std::vector<T> some(items.empty() ? 0 : places.size());
  for (std::size_t k = 0; k < some.size(); ++k) {
    some[k] = items[places[k]];
  }
  return some;
}

/// Consecutive rows of one file.
struct point_chunk {
  point_buffer points;              ///< All are finite.
  std::vector<std::string> fields;  ///< Each point's, if any were asked for.

  /// For each row that skip_invalid left out, the number of points before it.
  std::vector<std::uint64_t> gaps;

  /// If some points were dropped after reading: the places that the others had, and their number.
  std::vector<std::uint64_t> places;
  std::uint64_t dropped = 0;
  std::uint64_t withheld = 0;  ///< Of those, the ones that LAS marks so,
  std::uint64_t rejected = 0;  ///< and the ones that fail `where`. The rest are no vertices.
  bool is_filtered = false;    ///< The reader has applied `where`.
  bool is_in_degrees = false;  ///< For the sink to note.
  std::string system;          ///< That which these rows themselves name.

  /// Those that are still doubles in `points`. A sink restores them before all else.
  std::vector<long_integer> long_integers;

  std::vector<part_start> parts{};  ///< Among the rows, if they come from geometries.

  struct row_fault {
    std::uint64_t row;
    message reason;
  };

  /// Found in a sink's `prepare`, for its `take` to report, which knows the rows before these.
  std::optional<row_fault> refusal{};

  void start(part_kind kind) { parts.push_back({rows(), kind}); }

  /// Adds a coordinate to points of doubles, given as the nearest double and in C's notation.
  void add(double nearest, std::string_view spelling);

  /// Throws file_error if another row has named another.
  void note_system(const std::string& named, std::string_view place);

  /// Point i's row, from the chunk's first.
  [[nodiscard]] std::uint64_t row(std::size_t i) const;

  /// How many rows there are, with a point or without.
  [[nodiscard]] std::uint64_t rows() const;

  /// Leaves no rows, of doubles, but keeps the memory.
  void reset(int dimension);

  /// The same rows, with only the points at these ascending places.
  [[nodiscard]] point_chunk thinned(std::vector<std::uint64_t> kept) const;
};

class point_sink {
 public:
  point_sink() = default;
  point_sink(const point_sink&) = delete;
  point_sink& operator=(const point_sink&) = delete;
  virtual ~point_sink() = default;

  /// Comes once before a file's chunks, unless the file is too empty to have columns.
  virtual void start(const column_choice& layout) = 0;

  /// Whether a reader may drop points that lie strictly inside the file's hull, before they cost a
  /// copy.
  [[nodiscard]] virtual bool wants_only_vertices() const { return false; }

  /// Makes `ready` of `read`, which it may spoil, while that is still in the cache. Many threads
  /// call this at once, and some results are thrown away.
  virtual void prepare(point_chunk& read, point_chunk& ready) const { std::swap(read, ready); }

  /// Gets what `prepare` made, in the file's order and one at a time.
  virtual void take(point_chunk& ready) = 0;

  /// Both steps, for a reader with one thread.
  void deliver(point_chunk& read);
};

/// The columns in the options, or else those of a point's coordinates among the ones that are not
/// grouped by. Throws file_error.
column_list point_columns(std::span<const column_info> columns, const read_options& options,
                          const std::string& file);

/// The layout that the options ask for. `natural` are the axes if they name none. Throws
/// file_error.
column_choice choose_layout(std::span<const column_info> columns, column_list natural,
                            const read_options& options, const std::string& file);

/// Adds the fields that the options ask for to a layout that has its axes. `axes` are those among
/// `columns`, if they are, and keeping all leaves out those `used`. Throws file_error.
void choose_fields(std::span<const column_info> columns, const column_list& used,
                   const column_list& axes, const read_options& options, const std::string& file,
                   column_choice& layout);

/// Columns x, y and, for 3, z.
std::vector<column_info> axis_columns(int dimension);

/// Ends a message about a row that skip_invalid would leave out.
message skip_advice();

/// `before`, and how to take 3D points as 2D ones.
message flatten_advice(const char* before);

}  // namespace taut::io
