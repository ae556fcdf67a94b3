// From files to a raster, within a budget of memory.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "dataset/surfaces.hpp"
#include "dataset/tile_plan.hpp"

namespace taut::data {

struct grid_request {
  sample_request samples;
  double resolution = 1;
  surface_options options{};
  std::uint64_t memory = std::uint64_t{2} << 30;
  std::string spill_folder{};  ///< For the samples that do not fit. Empty is the current one.
  /// With how many of the tiles are done.
  std::function<void(std::size_t, std::size_t)> progress = [](auto, auto) {};
};

/// What a pass over some files has found.
struct survey : sample_summary {
  std::vector<survey_piece> pieces{};
  sample_list held{};  ///< All samples but the breaklines, unless they were spilled.
};

/// Once they exceed the budget, or with `spills_all`, each piece's samples go to `spill`.
survey read_survey(
    const grid_request& request, any_executor on, bool spills_all,
    const std::function<void(const sample_list&, std::span<const std::uint64_t>)>& spill);

/// Throws file_error if the fringe and the breaklines would not leave a tile room.
void require_room(std::size_t shared_points, tile_budget budget);

struct grid_target {
  std::function<void(const raster&, const sample_summary&)> start;
  std::function<void(const raster&, std::vector<double>)> put;
};

struct grid_report {
  raster cells;
  std::size_t tiles = 1;  ///< That were triangulated on their own.
  std::size_t fringe = 0;
};

/// Throws file_error.
grid_report make_grid(const grid_request& request, executors& on, const grid_target& target);

}  // namespace taut::data
