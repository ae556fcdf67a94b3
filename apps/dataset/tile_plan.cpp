#include "dataset/tile_plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "io/bytes/file_error.hpp"
#include "io/modules/rasters.hpp"

namespace taut::data {
namespace {

using piece_list = std::vector<survey_piece>;

template <class Points>
map_box box_of(const Points& points) {
  map_box box;
  for (const point2<double> at : points) {
    box = box.joined({at.x, at.y, at.x, at.y});
  }
  return box.west > box.east ? box : box.joined(map_box::round({box.east, box.north}));
}

double longer_side(const map_box& box) {
  return std::max(box.east - box.west, box.north - box.south);
}

/// Far more than the rounding of any coordinate in it.
double least_length(const map_box& box) {
  return 0x1p-1000 + (0x1p-40 * std::max({-box.west, -box.south, box.east, box.north}));
}

template <class Use>
void split_places(std::span<const point2<double>> plan, std::span<std::uint64_t> places,
                  std::size_t most, const Use& use) {
  const map_box box =
      box_of(std::views::transform(places, [plan](std::uint64_t place) { return plan[place]; }));
  if (places.size() <= most || longer_side(box) < least_length(box)) {
    use({box, places.size()}, places);
    return;
  }
  const std::size_t later =
      std::ranges::stable_partition(places, [plan, first = box.halves()[0]](std::uint64_t place) {
        return first.holds(plan[place]);
      }).size();
  split_places(plan, places.first(places.size() - later), most, use);
  split_places(plan, places.last(later), most, use);
}

/// Leaves those that meet the box, and guesses how many of their points it holds.
double narrow(piece_list& pieces, const map_box& box) {
  std::erase_if(pieces, [&](const survey_piece& own) { return !own.box.meets(box); });
  double count = 0;
  for (const auto& [own, points] : pieces) {
    count +=
        static_cast<double>(points) *
        ((std::min(own.east, box.east) - std::max(own.west, box.west)) / (own.east - own.west)) *
        ((std::min(own.north, box.north) - std::max(own.south, box.south)) /
         (own.north - own.south));
  }
  return count;
}

/// The radius makes a halo of a sixteenth of the smallest part, yet stays far above its spacing.
void add_parts(piece_list pieces, const map_box& box, tile_budget budget, tile_plan& plan) {
  const double count = narrow(pieces, box);
  if (count > static_cast<double>(budget.points) && longer_side(box) > least_length(box)) {
    for (const map_box& half : box.halves()) {
      add_parts(pieces, half, budget, plan);
    }
  } else if (!pieces.empty()) {
    plan.parts.push_back(box);
    plan.radius =
        std::min(plan.radius, longer_side(box) * std::max(1.0 / 64, 4 / std::sqrt(count + 1)));
  }
}

void add_windows(piece_list pieces, const raster& window, tile_budget budget, tile_plan& plan) {
  const std::size_t side = std::max(window.columns, window.rows);
  const bool is_crowded =
      narrow(pieces, reach_of(window, plan.radius)) > static_cast<double>(budget.points) &&
      static_cast<double>(side - 1) * window.step > 4 * plan.radius;
  if (!is_crowded && window.size() <= budget.cells) {
    plan.windows.push_back(window);
    return;
  }
  constexpr std::size_t block = io::raster_library::block_side;
  const std::size_t half = side > block ? (side + block) / (2 * block) * block : side / 2;
  raster first = window;
  raster second = window;
  if (side == window.columns) {
    second.columns -= first.columns = half;
    second.left += static_cast<std::int64_t>(half);
  } else {
    second.rows -= first.rows = half;
    second.top -= static_cast<std::int64_t>(half);
  }
  add_windows(pieces, first, budget, plan);
  add_windows(std::move(pieces), second, budget, plan);
}

survey_piece joined(std::span<const survey_piece> pieces) {
  survey_piece all{{}, 0};
  for (const survey_piece& own : pieces) {
    all = {all.box.joined(own.box), all.count + own.count};
  }
  return all;
}

}  // namespace

// A point takes some 400 bytes with its copies, its triangles and their scratch. A cell takes 20,
// and cells get a sixth of the memory.
tile_budget::tile_budget(std::uint64_t bytes)
    : points{std::max<std::size_t>(bytes / 480, 1000)},
      cells{std::max<std::size_t>(bytes / 120, 4000)} {}

survey_piece piece_of(std::span<const point2<double>> points) {
  return {box_of(points), points.size()};
}

void for_each_piece(
    const sample_list& samples, tile_budget budget,
    const std::function<void(const survey_piece&, std::span<const std::uint64_t>)>& use) {
  std::vector<std::uint64_t> places(samples.size());
  std::iota(places.begin(), places.end(), 0);
  if (!places.empty()) {
    split_places(samples.positions(), places, std::max<std::size_t>(budget.points / 128, 64), use);
  }
}

raster raster_over(std::span<const survey_piece> pieces, double step, bool is_final) {
  if (!(step > 0) || std::isinf(step)) {
    throw io::file_error{io::message::of("{} must be above 0", io::option{"resolution"})};
  }
  const auto [box, count] = joined(pieces);
  if (count == 0) {
    return is_final ? throw io::file_error{io::message{"a raster needs at least one point"}}
                    : raster{step};
  }
  const double left = std::floor(box.west / step);
  const double bottom = std::floor(box.south / step);
  const double right = std::max(std::ceil(std::nextafter(box.east, -HUGE_VAL) / step), left + 1);
  const double top = std::max(std::ceil(std::nextafter(box.north, -HUGE_VAL) / step), bottom + 1);
  const double most = is_final ? std::max(0x1p30, 64 * static_cast<double>(count)) : 0x1p40;
  const bool fits = (right - left) * (top - bottom) <= most &&
                    std::max(right - left, top - bottom) < 0x1p31 &&
                    std::max({-left, -bottom, right, top}) < 0x1p50;
  if (!fits) {
    throw io::file_error{io::message::of(
        "points from ({}, {}) to ({:.15g}, {:.15g}) would have {} {:.3g} by {:.3g} cells of {}: "
        "give "
        "a larger {}, or leave stray points out with {}",
        box.west, box.south, box.east, box.north, is_final ? "as many as" : "at least",
        right - left, top - bottom, step, io::option{"resolution"}, io::option{"where"})};
  }
  return {step, static_cast<std::int64_t>(left), static_cast<std::int64_t>(top),
          static_cast<std::size_t>(right - left), static_cast<std::size_t>(top - bottom)};
}

tile_plan::tile_plan(std::span<const survey_piece> pieces, const raster& whole,
                     tile_budget budget) {
  const piece_list all{pieces.begin(), pieces.end()};
  if (!all.empty()) {
    const map_box box = joined(all).box;
    radius = longer_side(box);
    add_parts(all, box, budget, *this);
    radius = std::max(radius, least_length(reach_of(whole, 0).joined(box)));
  }
  add_windows(all, whole, budget, *this);
}

map_box reach_of(const map_box& part, double radius) {
  return part.widened(2.01 * radius);
}

map_box reach_of(const raster& window, double radius) {
  return reach_of(map_box::round(window.centre(0, 0))
                      .joined(map_box::round(window.centre(window.columns - 1, window.rows - 1))),
                  radius);
}

}  // namespace taut::data
