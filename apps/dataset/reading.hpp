// From files to a dataset.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "dataset/dataset.hpp"
#include "dataset/executors.hpp"
#include "io/bytes/byte_source.hpp"
#include "io/points/point_stream.hpp"

namespace taut::data {

struct read_request {
  std::vector<std::string> files{};  ///< Or folders.
  io::read_options options{};
  system_options systems{};
  bool by_file = false;             ///< A file's name is its points' first key.
  std::optional<double> percent{};  ///< Take only this share of each group: see central_points.
  std::string output = "-";         ///< Is passed over in a folder.
  bool exact_decimal = false;       ///< Take each number of a table as it is written.
  bool pictured = false;            ///< Count every 2D point in the dataset's `density`.
  bool with_parts = false;          ///< Note where features, lines and rings start.
  /// Of the fields in `options.stats`. Values and weights are held for each point.
  number_use use = number_use::stats;
  /// If set, it gets each chunk that has no lines or rings, with its first row. Those are not held.
  std::function<void(const dataset&, std::uint64_t)> drain{};
  bool decodes_all = false;  ///< Even the points that a reader can tell to be no vertices.
  /// Called after each chunk, from any thread, with the file's points so far.
  std::function<void(const io::byte_source&, std::uint64_t points)> progress = [](const auto&,
                                                                                  auto) {};
  /// Called often, by every thread that reads. It may throw to end the reading.
  std::function<void()> interrupt_check = [] {};
  [[nodiscard]] bool is_grouped() const { return by_file || !options.group_by.empty(); }

  /// Opens each of `files`.
  std::function<io::byte_source(const std::string&)> open = [](const std::string& path) {
    return io::byte_source{path};
  };
};

/// All the points, in memory. Their groups follow the `earlier` ones. Throws file_error.
dataset read_all(const read_request& request, row_groups earlier = {});

/// Only points that may be vertices of their group's hull, so the files may be of any size. With
/// `settled`, none is held that is no vertex of its own file's hull.
dataset read_vertices(const read_request& request, executors& on, bool settled = false);

}  // namespace taut::data
