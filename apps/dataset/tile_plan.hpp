// How a survey and its raster are cut into tiles that fit a budget of memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <taut/geometry/interpolate.hpp>

#include "dataset/samples.hpp"

namespace taut::data {

/// What may be held at a time.
struct tile_budget {
  std::size_t points;
  std::size_t cells;

  explicit tile_budget(std::uint64_t bytes);
};

/// Some samples that lie close together.
struct survey_piece {
  map_box box;
  std::uint64_t count;
};

/// Gives use(piece, its places) so many pieces that a tile needs few points beside its own. Equal
/// points share a piece.
void for_each_piece(
    const sample_list& samples, tile_budget budget,
    const std::function<void(const survey_piece&, std::span<const std::uint64_t>)>& use);

survey_piece piece_of(std::span<const point2<double>> points);

/// The cells that cover the pieces. Throws file_error if they are far too many for so many points,
/// or with `is_final` unset, for any number.
raster raster_over(std::span<const survey_piece> pieces, double step, bool is_final = true);

struct tile_plan {
  /// A triangle is small if its circumradius is at most this.
  double radius = 0;
  std::vector<map_box> parts;   ///< Each sample lies in one.
  std::vector<raster> windows;  ///< Each cell lies in one.

  /// With no pieces, only the cells count.
  tile_plan(std::span<const survey_piece> pieces, const raster& whole, tile_budget budget);
};

/// It holds the circle of each small triangle that meets the box, or that holds a cell's centre.
map_box reach_of(const map_box& part, double radius);
map_box reach_of(const raster& window, double radius);

}  // namespace taut::data
