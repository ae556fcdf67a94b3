// The points of one or more files, held in memory: all of them, or those still of interest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/point.hpp>

#include "dataset/row_groups.hpp"
#include "io/points/point_stream.hpp"

namespace taut::io {

/// The points held are numbered from 0, in the order of their rows.
class point_set {
 public:
  int dimension = 2;
  std::string columns;  ///< Those that the points came from, as the user would name them.
  std::vector<std::string> axis_names;  ///< The first file's.
  bool geographic = false;
  std::uint64_t count = 0;          ///< Of all points read, held or not.
  std::vector<stored_points> runs;  ///< Those held. Neighbours differ in type or frame.
  row_groups groups;                ///< With a label for each point held.
  std::vector<std::string> kept_names;

  /// A point's first fields are the keys that `groups` names, and the others are kept.
  void append(const point_chunk& chunk);

  /// Drops all but the points at these ascending places.
  void hold_only(std::span<const std::uint64_t> places);

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Of all rows read, those that were left out too.
  [[nodiscard]] std::uint64_t rows_read() const { return rows_read_; }

  /// A point's row, counted from 0 on through the files.
  [[nodiscard]] std::uint64_t row(std::size_t i) const { return rows_.empty() ? i : rows_[i]; }
  [[nodiscard]] std::vector<std::uint64_t> rows(std::span<const std::uint64_t> places) const;

  /// The place of the point in that row, or size() if none is held.
  [[nodiscard]] std::size_t place_of(std::uint64_t row) const;

  /// The places of each group's points; with no groups, those of all as one.
  [[nodiscard]] std::vector<std::vector<std::uint64_t>> members() const;

  /// Whether there is one run, whose values are the coordinates.
  [[nodiscard]] bool is_plain() const { return runs.size() == 1 && runs[0].is_plain(); }

  /// Whether `nearest` is sure to be exact.
  [[nodiscard]] bool in_doubles() const;

  /// See stored_points::text.
  [[nodiscard]] std::string text(std::size_t i, int axis) const;

  /// The point's cells in the columns of `kept_names`.
  [[nodiscard]] std::vector<std::string> kept(std::size_t i) const;

  /// The doubles nearest to the coordinates, until the set next changes.
  [[nodiscard]] std::span<const double> nearest() const;

  /// Doubles that every predicate and comparison takes as it would the exact coordinates of this
  /// set, and of any other with a like run. None if there are none, or `nearest` is exact.
  [[nodiscard]] std::vector<double> exact_image() const;

 private:
  std::size_t size_ = 0;
  std::uint64_t rows_read_ = 0;
  std::vector<std::uint64_t> rows_;  ///< Empty while each is the point's place.
  std::vector<std::string> kept_;
  mutable std::vector<double> nearest_;
};

/// x, y, x, y... as points.
template <class Values, class Point = point2<typename Values::value_type>>
std::span<const Point> in_plane(const Values& coordinates) {
  return {reinterpret_cast<const Point*>(coordinates.data()), coordinates.size() / 2};
}

/// x, y, z, x, y, z... as points.
template <class Values, class Point = point3<typename Values::value_type>>
std::span<const Point> in_space(const Values& coordinates) {
  return {reinterpret_cast<const Point*>(coordinates.data()), coordinates.size() / 3};
}

}  // namespace taut::io
