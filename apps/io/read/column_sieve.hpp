// As interior_sieve, for stored 32-bit points in 3D.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "io/read/interior_sieve.hpp"

namespace taut::io {

/// An upright box over each cell of a grid.
class column_sieve {
 public:
  static constexpr int dimension = 3;

  /// One that holds most of the hull of some interleaved int32 points. The hull goes on above and
  /// below all that it holds, so none of that is a vertex of any set that has those points.
  column_sieve(const any_host_points3& sample, unsigned threads);

  [[nodiscard]] bool holds(const std::array<std::int32_t, 3>& p) const {
    const std::uint32_t i = x_.cell_of(p[0]);
    const std::uint32_t j = y_.cell_of(p[1]);
    return blocks_[(i / block * blocks) + (j / block)].has(p[2]) ||
           cells_[(i * y_.lines()) + j].has(p[2]);
  }

  using stored_corners = std::array<point3<std::int32_t>, 3>;

  struct axis {
    std::int32_t first = 0;
    int shift = 0;
    std::uint32_t cells = 0;  ///< One more, for all other coordinates, stays empty.

    [[nodiscard]] std::size_t lines() const { return std::size_t{cells} + 1; }
    [[nodiscard]] std::int64_t line(std::int64_t k) const { return first + (k << shift); }
    [[nodiscard]] std::uint32_t cell_of(std::int32_t c) const {
      return std::min(wrapped_distance(first, c) >> shift, cells);
    }
  };

 private:
  /// Most points are settled by a block of so many cells each way, in a table that fits a core's
  /// first cache.
  static constexpr std::uint32_t block = 16;
  static constexpr std::uint32_t blocks = 64;

  /// Fills in one row of blocks, and their cells, from the cell `first` of x on.
  void fill_band(std::span<const stored_corners> triangles, std::uint32_t first);

  axis x_;
  axis y_;
  std::vector<interior_sieve::interval> cells_{1};
  std::vector<interior_sieve::interval> blocks_{std::size_t{blocks} * blocks};
};

}  // namespace taut::io
