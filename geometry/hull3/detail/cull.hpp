// Drops 3D points that cannot be vertices. It may keep too many, never too few.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <taut/geometry/hull3/detail/fence_pass.hpp>
#include <taut/geometry/hull3/detail/tuning.hpp>
#include <taut/geometry/mesh/detail/mesh_points.hpp>
#include <taut/geometry/points/detail/sample_rows.hpp>

namespace taut::detail {

template <backend Backend>
std::optional<image_map> fit_map(Backend& backend, const point_array& points,
                                 const point_format& format) {
  constexpr std::size_t enough = 512;
  const sample_rows rows{points.size, enough};
  const auto sample = tabulate<mesh_point>(backend, rows.size(), [=] TAUT_LAMBDA(std::size_t k) {
    return read_mesh_point(points, rows[k]);
  });
  return image_map::fit(format, download(backend, sample));
}

/// In each cell of `grid`, the sample's image that lies farthest out.
template <backend Backend>
std::vector<fence_image> find_outermost(Backend& backend, const beyond_fence& source,
                                        sample_rows rows, direction_grid grid) {
  const auto votes = allocate_zeroed<std::uint64_t>(backend, grid.cells());
  const auto outermost = allocate<fence_image>(backend, grid.cells());
  std::uint64_t* const farthest = votes.data();
  fence_image* const images = outermost.data();
  backend.for_each(rows.size(), [=] TAUT_LAMBDA(std::size_t k) {
    const fence_image p = source.image_of(read_mesh_point(source.points, rows[k]));
    if (const float square = dot(p, p); square < image_map::reach * image_map::reach) {
      contested_max(farthest[grid.cell_of(p)],
                    (std::uint64_t{bit_cast<std::uint32_t>(square)} << 32) | k);
    }
  });
  backend.for_each(votes.size(), [=] TAUT_LAMBDA(std::size_t cell) {
    const auto k = static_cast<std::uint32_t>(farthest[cell]);
    images[cell] = farthest[cell] == 0 ? fence_image{}
                                       : source.image_of(read_mesh_point(source.points, rows[k]));
  });
  std::vector<fence_image> found = download(backend, outermost);
  std::erase(found, fence_image{});
  return found;
}

/// A polytope's gauge, the greatest of its walls', is convex on a face of the cube. So a plane that
/// is at least the gauge at a cell's four nodes is so all over the cell.
struct cell_fitter {
  /// The walls are shared out among this many threads for each node.
  static constexpr int shares = 8;

  direction_grid grid;
  const half_space* walls;
  int wall_count;
  std::uint32_t* gauges;  ///< The bits of positive floats, which order as they do.
  half_space* cells;

  [[nodiscard]] TAUT_INLINE int nodes() const { return 6 * (grid.side + 1) * (grid.side + 1); }

  [[nodiscard]] TAUT_INLINE float line(int k) const {
    return static_cast<float>((2 * k) - grid.side) / static_cast<float>(grid.side);
  }

  TAUT_INLINE void gauge_node(int node, int share) const {
    const int lines = grid.side + 1;
    const fence_image towards = direction_grid::from_face(
        node / lines / lines, 1.0F, line(node / lines % lines), line(node % lines));
    float most = 0;
    for (int k = share * wall_count / shares; k < (share + 1) * wall_count / shares; ++k) {
      most = detail::max(most, walls[k].gauge(towards));
    }
    contested_max(gauges[node], bit_cast<std::uint32_t>(most));
  }

  TAUT_INLINE void fit(int cell) const {
    const int lines = grid.side + 1;
    const int face = cell / grid.side / grid.side;
    const int row = cell / grid.side % grid.side;
    const int column = cell % grid.side;
    const auto at = [&](int down, int right) -> double {
      return bit_cast<float>(gauges[(((face * lines) + row + down) * lines) + column + right]);
    };
    const double by_row = (at(1, 0) - at(0, 0) + at(1, 1) - at(0, 1)) * grid.side / 4;
    const double by_column = (at(0, 1) - at(0, 0) + at(1, 1) - at(1, 0)) * grid.side / 4;
    double level = at(0, 0) - (by_row * line(row)) - (by_column * line(column));
    for (int node = 1; node < 4; ++node) {
      level = detail::max(level, at(node / 2, node % 2) - (by_row * line(row + (node / 2))) -
                                     (by_column * line(column + (node % 2))));
    }
    const fence_image found = direction_grid::from_face(
        face, static_cast<float>(level), static_cast<float>(by_row), static_cast<float>(by_column));
    cells[cell] = {found.x, found.y, found.z};
  }
};

template <backend Backend>
scratch<half_space> fit_cells(Backend& backend, direction_grid grid,
                              const std::vector<half_space>& walls) {
  const scratch<half_space> sent = upload(backend, walls);
  auto cells = allocate<half_space>(backend, grid.cells());
  cell_fitter planned{grid, sent.data(), static_cast<int>(walls.size()), nullptr, cells.data()};
  const auto gauges = allocate_zeroed<std::uint32_t>(backend, planned.nodes());
  planned.gauges = gauges.data();
  const cell_fitter fitter = planned;
  const auto gauge = [=] TAUT_LAMBDA(std::size_t k) {
    fitter.gauge_node(static_cast<int>(k) % fitter.nodes(), static_cast<int>(k) / fitter.nodes());
  };
  backend.for_each(gauges.size() * cell_fitter::shares, gauge,
                   1 + (walls.size() / cell_fitter::shares));
  backend.for_each(cells.size(),
                   [=] TAUT_LAMBDA(std::size_t cell) { fitter.fit(static_cast<int>(cell)); });
  return cells;
}

struct cull_round {
  mesh_points kept;

  /// Most outermost images were vertices, so the cells limit the fence and another would be no
  /// tighter.
  bool is_smooth;
};

/// The rows of `points` outside a fence round about `sampled` of them, unless it would keep nearly
/// all. See point_copier for `origins`.
template <backend Backend>
std::optional<cull_round> cull_once(Backend& backend, cpu_backend& host, const point_array& points,
                                    const std::uint64_t* origins, const image_map& map,
                                    std::size_t sampled, const hull3_tuning& tuning) {
  constexpr const char* name = "convex_hull";
  direction_grid grid{32};
  for (std::size_t size = points.size; size < tuning.fine_points && grid.side > 8; size *= 16) {
    grid.side /= 2;
  }
  const direction_grid coarse{grid.side / 2};
  beyond_fence keep{points, point_format::of(name, points), {map, grid, nullptr}};
  const sample_rows rows{points.size, sampled};
  const std::vector<half_space> walls =
      walls_round(host, map, find_outermost(backend, keep, rows, coarse));
  if (walls.empty()) {
    return std::nullopt;
  }
  const scratch<half_space> cells = fit_cells(backend, grid, walls);
  keep.bounds.cells = cells.data();
  const selection outside = select(backend, points.size, keep);
  if (outside.size > points.size - (points.size / 8)) {
    return std::nullopt;
  }
  const auto fill = [&](const point_copier& copy) { for_each_member(backend, outside, copy); };
  return cull_round{make_mesh_points(backend, name, points, origins, outside.size, fill),
                    walls.size() > static_cast<std::size_t>(coarse.cells())};
}

/// The points that may be vertices. Throws invalid_input on NaN and infinity.
///
/// The first round reads the input once. Each later one tightens the fence round the survivors, for
/// as long as that halves them.
template <backend Backend>
mesh_points cull_space(Backend& backend, cpu_backend& host, const point_array& points,
                       const hull3_tuning& tuning) {
  const point_format format = point_format::of("convex_hull", points);
  const std::optional<image_map> map = points.size < tuning.cull_threshold || format.is_wide()
                                           ? std::nullopt
                                           : fit_map(backend, points, format);
  const auto usual = [&](std::size_t size) {
    return std::max(size / tuning.sample_ratio, tuning.small_sample);
  };
  std::optional<cull_round> round =
      map ? cull_once(backend, host, points, nullptr, *map, usual(points.size), tuning)
          : std::nullopt;
  if (map && !round && usual(points.size) < points.size) {
    // A few points that the sample missed may hide all the rest.
    round = cull_once(backend, host, points, nullptr, *map, points.size, tuning);
  }
  if (!map || !round) {
    return gather_mesh_points(backend, "convex_hull", points, nullptr, points.size);
  }
  for (std::size_t before = points.size; !round->is_smooth &&
                                         round->kept.size() >= tuning.later_cull &&
                                         round->kept.size() <= before / 2;) {
    before = round->kept.size();
    if (auto next = cull_once(backend, host, round->kept.layout(), round->kept.indices.data(), *map,
                              usual(before), tuning)) {
      round = std::move(next);
    }
  }
  return std::move(round->kept);
}

}  // namespace taut::detail
