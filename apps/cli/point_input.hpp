// The points that a command reads from its files.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "dataset/point_set.hpp"
#include "io/points/point_stream.hpp"

namespace taut::cli {

using io::point_set;

/// Holds every point that it is given.
class point_collector : public io::point_sink {
 public:
  point_set points;

  void start(const io::point_layout& /*layout*/) override {}
  void take(io::point_chunk& ready) override { points.append(ready); }
};

struct point_input {
  std::vector<std::string> files;
  io::read_options options;

  /// If set, it is called after each chunk, from any thread, and may throw to end the reading.
  /// There is then no progress bar, and warnings go to options.warn.
  std::function<void()> watch{};

  /// Throws usage_error for options that cannot name points, or if `output` is among the files,
  /// and file_error if it cannot be written.
  void check(const std::string& output, int highest_dimension) const;

  /// Gives all files' points to the collector, one file after the other, and describes them in its
  /// set. Warnings and progress go to standard error. Returns a line on how much was read.
  std::string stream(int highest_dimension, point_collector& collector) const;

  /// All the points, in memory. Their groups follow the `earlier` ones.
  [[nodiscard]] point_set read(int highest_dimension, io::row_groups earlier = {}) const;
};

/// A line on standard error, after the program's name.
void warn(const std::string& doubt);

/// Warns if the points are 64-bit integers, of which `nearest` rounds some.
void warn_if_rounded(const point_set& points);

/// Throws usage_error if both files are "-".
void require_one_standard_input(const std::string& first, const std::string& second);

/// Throws unless the output can be written, and is none of the inputs.
void require_output(const std::string& output, std::span<const std::string> inputs);

}  // namespace taut::cli
