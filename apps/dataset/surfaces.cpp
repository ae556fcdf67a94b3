#include "dataset/surfaces.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <taut/geometry/outline.hpp>

#include "dataset/tile_plan.hpp"

namespace taut::data {
namespace {

/// Squares that tell most samples to be no fringe. One that is lies on a circle of the radius which
/// is empty or meets a breakline. An empty circle holds a whole square, at most two from its own.
class occupancy {
 public:
  occupancy(const map_box& box, double radius)
      : box_{box},
        side_{0.55 * radius},
        columns_{index(box.east - box.west) + 1 + border},
        rows_{index(box.north - box.south) + 1 + border} {}

  /// The places of those that may be fringe, and of one in each other square. Those keep the
  /// triangles there small.
  [[nodiscard]] std::vector<std::uint64_t> doubtful(std::span<const point2<double>> plan,
                                                    const sample_list& breaklines) {
    std::vector<std::uint64_t> places;
    if (static_cast<double>(columns_) * static_cast<double>(rows_) >
        4 * static_cast<double>(plan.size())) {
      places.resize(plan.size());
      std::iota(places.begin(), places.end(), 0);
      return places;
    }
    std::vector<bool> is_held(columns_ * rows_);
    for (const point2<double> at : plan) {
      is_held[square_of(at)] = true;
    }
    is_open_.resize(is_held.size());
    for (std::size_t square = 0; square < is_held.size(); ++square) {
      open_round(square, is_held[square] ? -1 : 2);
    }
    const std::vector<point2<double>> ends = breaklines.positions();
    for (const auto [from, to] : breaklines.segments) {
      open_along(ends[from], ends[to]);
    }
    for (std::size_t place = 0; place < plan.size(); ++place) {
      if (const std::size_t own = square_of(plan[place]); is_open_[own] || is_held[own]) {
        places.push_back(place);
        is_held[own] = false;
      }
    }
    return places;
  }

 private:
  /// Empty squares all round.
  static constexpr std::size_t border = 1;

  [[nodiscard]] std::size_t index(double length) const {
    return border + static_cast<std::size_t>(length / side_);
  }

  [[nodiscard]] std::size_t square_of(point2<double> at) const {
    return (index(at.y - box_.south) * columns_) + index(at.x - box_.west);
  }

  void open_round(std::size_t square, int reach) {
    for (int up = -reach; up <= reach; ++up) {
      for (int right = -reach; right <= reach; ++right) {
        const std::size_t row = (square / columns_) + up;
        if (const std::size_t column = (square % columns_) + right;
            row < rows_ && column < columns_) {
          is_open_[(row * columns_) + column] = true;
        }
      }
    }
  }

  /// A circle's width is under four squares, and a piece of the segment under one.
  void open_along(point2<double> from, point2<double> to) {
    const map_box own = map_box::round(from).joined(map_box::round(to));
    const point2 middle{std::midpoint(from.x, to.x), std::midpoint(from.y, to.y)};
    if (!own.meets(box_)) {
      return;
    }
    if (std::hypot(to.x - from.x, to.y - from.y) > side_) {
      open_along(from, middle);
      open_along(middle, to);
    } else {
      open_round(square_of({std::clamp(middle.x, box_.west, box_.east),
                            std::clamp(middle.y, box_.south, box_.north)}),
                 5);
    }
  }

  map_box box_;
  double side_;
  std::size_t columns_;
  std::size_t rows_;
  std::vector<bool> is_open_;
};

point_buffer joined_points(any_executor on, const sample_list& all) {
  return concatenate(on,
                     std::vector<any_host_points>(all.points.runs.begin(), all.points.runs.end()));
}

triangulation mesh_along(any_executor on, const point_buffer& points, const sample_list& lines) {
  return lines.segments.empty() ? delaunay(on, points) : delaunay(on, points, lines.segments);
}

}  // namespace

sample_list fringe_of(any_executor on, const sample_list& breaklines, const sample_list& near,
                      const map_box& part, double radius) {
  // With fewer samples, the fringe can only grow.
  const sample_list some =
      near.only(occupancy{reach_of(part, radius), radius}.doubtful(near.positions(), breaklines));
  sample_list all = breaklines;
  all.append(some);
  const point_buffer points = joined_points(on, all);
  const triangulation mesh = mesh_along(on, points, breaklines);
  const std::vector<std::int32_t> part_of = alpha_shape(on, points, mesh, radius).part_of;
  std::vector<bool> is_fringe(all.size(), mesh.dimension < 2);
  for (std::size_t k = 0; mesh.dimension == 2 && k < mesh.simplices.values.size(); ++k) {
    if (part_of[k / 3] < 0) {
      is_fringe[mesh.simplices.values[k]] = true;
    }
  }
  for (const std::int32_t corner : mesh.hull.values) {
    is_fringe[corner] = true;
  }
  std::vector<std::uint64_t> places;
  for (std::size_t place = 0; place < some.size(); ++place) {
    if (is_fringe[mesh.vertex_of[breaklines.size() + place]]) {
      places.push_back(place);
    }
  }
  return some.only(places).part(part);
}

surface::surface(any_executor on, sample_list breaklines, sample_list others,
                 const surface_options& options, const io::coordinate_system* sphere)
    : options_{options.mixing} {
  sample_list& all = breaklines;
  const auto first_other = static_cast<std::ptrdiff_t>(all.size());
  all.append(std::exchange(others, {}));
  if (sphere != nullptr) {
    sphere_.emplace(on, *sphere, all.positions(), all.values, options.repeats, options_);
    return;
  }
  points_ = joined_points(on, all);
  all.points = {};
  const bool is_nearest = options_.method == interpolation::nearest;
  if (is_nearest) {  // The lowest row wins a tie. Equal points are in that order already.
    std::vector<std::uint64_t> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order.begin() + first_other, order.end(), {},
                             [&](std::uint64_t place) { return all.rows[place]; });
    points_ = gather(on, points_, order);
    all.values = io::picked(all.values, order);
  }
  values_ = merge_repeats(on, points_, std::exchange(all.values, {}), options.repeats);
  all.rows = {};
  if (options_.needs_mesh()) {
    mesh_ = mesh_along(on, points_, all);
  }
}

std::vector<double> surface::at(any_executor on, const raster& window) const {
  if (!sphere_) {
    return interpolate(on, points_, mesh_, values_, window, options_);
  }
  std::vector<places::degrees> centres;
  for (std::size_t i = 0; i < window.size(); ++i) {
    const auto [x, y] = window.centre(i % window.columns, i / window.columns);
    centres.push_back({x, std::clamp(y, -90.0, 90.0)});
  }
  return sphere_->at(on, centres);
}

std::vector<double> window_values(any_executor on, const sample_list& breaklines,
                                  const sample_list& fringe, sample_list near, const raster& window,
                                  double radius, const surface_options& options) {
  near.append(fringe.part(reach_of(window, radius), false));
  return surface{on, breaklines, std::move(near), options}.at(on, window);
}

}  // namespace taut::data
