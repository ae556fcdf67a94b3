// How every reader is asked for points, and how it hands them over: in chunks, to a sink.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/bytes/numbers.hpp"
#include "io/points/columns.hpp"
#include "io/points/interior_sieve.hpp"
#include "io/points/stored_points.hpp"

namespace taut::io {

class exact_decimals;

/// What the user has settled; the rest is found from the file.
struct read_options {
  std::string format{};                 ///< One of input_formats().
  int dimension = 0;                    ///< 0 leaves it to the columns.
  std::vector<std::string> columns{};   ///< Those of the coordinates.
  std::vector<std::string> group_by{};  ///< A point's fields are these columns,
  std::vector<std::string> keep{};      ///< and then these. "all" alone stands for all others.
  std::optional<char> delimiter{};
  decimal_mark decimal = decimal_mark::unknown;
  bool skip_invalid = false;

  /// A table's coordinates also go here as they were written, and may then be infinite as doubles.
  exact_decimals* exact = nullptr;

  /// Gets a line for each kind of thing that is doubtful but readable.
  std::function<void(const std::string&)> warn = [](const std::string& /*doubt*/) {};

  /// The text that a thread parses at a time. Less makes the hull of each block cost more.
  std::size_t block_bytes = std::size_t{1} << 20;
  unsigned threads = 0;  ///< 0 means every core.
};

/// The columns that a file's points are read from.
struct point_layout {
  column_list axes;
  column_list fields;
  std::vector<std::string> axis_names;
  std::vector<std::string> field_names;
  bool geographic = false;  ///< x is a longitude.
  bool skippable = true;    ///< The command has --skip-invalid, so a message may advise it.

  [[nodiscard]] int dimension() const { return static_cast<int>(axes.size()); }
};

/// Ends each of a point's fields. No UTF-8 text has this byte.
constexpr char field_end = '\xff';

/// Consecutive rows of one file.
struct point_chunk {
  stored_points points;
  std::vector<std::string> fields;  ///< Each point's, in UTF-8, if any were asked for.

  /// For each row that --skip-invalid left out, the number of points before it.
  std::vector<std::uint64_t> gaps;

  /// If some points were dropped after reading: the places that the others had, and their number.
  std::vector<std::uint64_t> places;
  std::uint64_t dropped = 0;

  /// Point i's row, from the chunk's first.
  [[nodiscard]] std::uint64_t row(std::size_t i) const;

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
  virtual void start(const point_layout& layout) = 0;

  /// A reader may offer a sample of a large file's points, if they are 2D and of 32-bit integers.
  /// It then drops the points that the sieve holds, if it gets one, before they cost a copy.
  virtual std::optional<interior_sieve> sieve_for(const stored_points& /*sample*/) { return {}; }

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
point_layout choose_layout(std::span<const column_info> columns, column_list natural,
                           const read_options& options, const std::string& file);

/// Columns x, y and, for 3, z.
std::vector<column_info> axis_columns(int dimension);

/// Ends a message about a row that --skip-invalid would leave out.
constexpr const char* skip_advice = "; --skip-invalid leaves such rows out";

}  // namespace taut::io
