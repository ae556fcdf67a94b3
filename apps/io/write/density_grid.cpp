#include "io/write/density_grid.hpp"

#include <algorithm>
#include <cmath>

namespace taut::io {
namespace {

/// `per_cell` is a power of two. A product that underflows must stay on its side of 0.
std::int64_t cell_index(double coordinate, double per_cell) {
  const auto index = static_cast<std::int64_t>(std::floor(coordinate * per_cell));
  return index == 0 && coordinate < 0 ? -1 : index;
}

}  // namespace

std::int64_t density_grid::index_of(double coordinate) const {
  return cell_index(coordinate, std::ldexp(1.0, -exponent_));
}

std::uint64_t& density_grid::count_at(std::int64_t column, std::int64_t row) {
  return counts_[((row & (side - 1)) * side) + (column & (side - 1))];
}

void density_grid::add(std::span<const double> coordinates, int dimension) {
  if (coordinates.empty()) {
    return;
  }
  point2<double> low = counts_.empty() ? point2{coordinates[0], coordinates[1]} : low_;
  point2<double> high = counts_.empty() ? low : high_;
  for (std::size_t at = 0; at < coordinates.size(); at += dimension) {
    low = {std::min(low.x, coordinates[at]), std::min(low.y, coordinates[at + 1])};
    high = {std::max(high.x, coordinates[at]), std::max(high.y, coordinates[at + 1])};
  }
  // The first bound keeps each index within 64 bits.
  const double largest = std::max({-low.x, -low.y, high.x, high.y, 0x1p-1000});
  int exponent = std::max(exponent_, std::ilogb(largest) - 60);
  for (;; ++exponent) {
    const double per_cell = std::ldexp(1.0, -exponent);
    if (cell_index(high.x, per_cell) - cell_index(low.x, per_cell) < side &&
        cell_index(high.y, per_cell) - cell_index(low.y, per_cell) < side) {
      break;
    }
  }
  coarsen(exponent - exponent_);
  counts_.resize(side * side);
  low_ = low;
  high_ = high;
  const double per_cell = std::ldexp(1.0, -exponent_);
  for (std::size_t at = 0; at < coordinates.size(); at += dimension) {
    ++count_at(cell_index(coordinates[at], per_cell), cell_index(coordinates[at + 1], per_cell));
  }
}

void density_grid::coarsen(int steps) {
  if (steps != 0) {
    const std::vector<cell> fine = cells();
    std::ranges::fill(counts_, 0);
    for (const auto& [column, row, count] : fine) {
      count_at(column >> std::min(steps, 63), row >> std::min(steps, 63)) += count;
    }
    exponent_ += steps;
  }
}

std::vector<density_grid::cell> density_grid::cells() const {
  std::vector<cell> filled;
  const std::int64_t first_column = index_of(low_.x);
  const std::int64_t last_column = counts_.empty() ? first_column - 1 : index_of(high_.x);
  for (std::int64_t row = index_of(low_.y); row <= index_of(high_.y); ++row) {
    for (std::int64_t column = first_column; column <= last_column; ++column) {
      if (const auto count = counts_[((row & (side - 1)) * side) + (column & (side - 1))]) {
        filled.push_back({column, row, count});
      }
    }
  }
  return filled;
}

point2<double> density_grid::point_at(double column, double row) const {
  return {std::clamp(std::ldexp(column, exponent_), low_.x, high_.x),
          std::clamp(std::ldexp(row, exponent_), low_.y, high_.y)};
}

}  // namespace taut::io
