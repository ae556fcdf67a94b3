// How many points lie where, for a picture of a stream whose extent is not known beforehand.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/point.hpp>

namespace taut::io {

/// The cells are squares whose side is the least power of two at which `side` of them span the
/// points, with corners at its multiples. So the counts do not depend on the points' order.
class density_grid {
 public:
  static constexpr std::int64_t side = 1024;

  struct cell {
    std::int64_t column;
    std::int64_t row;
    std::uint64_t count;
  };

  /// Each point has `dimension` coordinates, of which the first two count.
  void add(std::span<const double> coordinates, int dimension);

  /// Makes the cells 2^`steps` times as wide.
  void coarsen(int steps);

  /// Two corners of the points' box, or none.
  [[nodiscard]] std::vector<point2<double>> box() const {
    return counts_.empty() ? std::vector<point2<double>>{} : std::vector{low_, high_};
  }

  /// Those with points, row by row.
  [[nodiscard]] std::vector<cell> cells() const;

  /// The point this far through the grid, in cells, or else the nearest within the points' box.
  [[nodiscard]] point2<double> point_at(double column, double row) const;

 private:
  [[nodiscard]] std::int64_t index_of(double coordinate) const;
  std::uint64_t& count_at(std::int64_t column, std::int64_t row);

  std::vector<std::uint64_t> counts_;  ///< By row and column, each modulo `side`.
  int exponent_ = -1000;               ///< Of a cell's side.
  point2<double> low_{};
  point2<double> high_{};
};

}  // namespace taut::io
