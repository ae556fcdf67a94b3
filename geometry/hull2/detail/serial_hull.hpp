// The hull of a few points in one host thread, with none of the parallel method's set-up.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <taut/geometry/hull2.hpp>
#include <taut/geometry/hull2/detail/find_ring.hpp>

namespace taut::detail {

/// The lexicographically first and last points, and a lowest and a highest one.
template <coordinate T>
struct compass {
  point2<T> west;
  point2<T> south;
  point2<T> east;
  point2<T> north;
};

/// Requires a point. Throws invalid_input on NaN and infinity.
template <coordinate T>
compass<T> find_compass(strided_points<T> points) {
  // Positions and single coordinates, unlike whole points, are updated without branches.
  std::array<std::size_t, 4> at{};
  point2<T> low = points[0];
  point2<T> high = low;
  for (std::size_t i = 0; i < points.size; ++i) {
    const point2<T> p = points[i];
    if (!is_finite(p)) {
      throw_non_finite("convex_hull", "point", i);
    }
    const auto update = [i](std::size_t& best, bool better) {
      best ^= (best ^ i) & (0 - static_cast<std::size_t>(better));
    };
    update(at[0], p.x == low.x ? p.y < points[at[0]].y : p.x < low.x);
    update(at[1], p.y < low.y);
    update(at[2], p.x == high.x ? p.y > points[at[2]].y : p.x > high.x);
    update(at[3], p.y > high.y);
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  return {points[at[0]], points[at[1]], points[at[2]], points[at[3]]};
}

/// Copies the points that are not certainly on the inner side of the path west, `corner`, east,
/// which turns as `Turn` says, and returns them.
template <sign Turn, coordinate T>
std::span<indexed_pair<T>> keep_beyond(strided_points<T> points, const compass<T>& ends,
                                       point2<T> corner, indexed_pair<T>* kept) {
  const double error =
      box_error(difference(ends.east.x, ends.west.x), difference(ends.north.y, ends.south.y));
  const std::array<point2<double>, 2> edges{difference(corner, ends.west),
                                            difference(ends.east, corner)};
  std::size_t count = 0;
  for (std::size_t i = 0; i < points.size; ++i) {
    const point2<T> p = points[i];
    // A vertical side belongs to the lower chain in the east, and to the upper one in the west.
    const bool past_corner = Turn == sign::positive ? p.x >= corner.x : p.x > corner.x;
    const point2<double> edge = edges[past_corner ? 1 : 0];
    const point2<double> offset = difference(p, corner);
    const double inwards = static_cast<int>(Turn) * ((edge.x * offset.y) - (edge.y * offset.x));
    kept[count] = {p.x, p.y, i};
    count += inwards > error ? 0 : 1;
  }
  return {kept, count};
}

/// Sorts `points` and cuts them down to the chain that turns as `Turn` says: Andrew's scan.
template <sign Turn, coordinate T>
std::span<indexed_pair<T>> scan_chain(std::span<indexed_pair<T>> points) {
  std::sort(points.begin(), points.end(), lexicographic_order{});
  std::size_t size = 0;
  for (const indexed_pair<T> next : points) {
    const point2<T> p = point_of(next);
    if (size != 0 && coincide(p, point_of(points[size - 1]))) {
      continue;
    }
    while (size >= 2 &&
           orientation(point_of(points[size - 2]), point_of(points[size - 1]), p) != Turn) {
      --size;
    }
    points[size++] = next;
  }
  return points.first(size);
}

/// The same tree of sums as measure_ring's, in place of a back end's launches.
template <coordinate T>
ring_measures measure_small_ring(std::span<const point2<T>> ring) {
  edge_sums total = sum_edges(ring.data(), ring.size(), 0);
  if (ring.size() > edge_sums::fan_in) {
    std::vector<edge_sums> level(divide_up(ring.size(), edge_sums::fan_in));
    for (std::size_t node = 0; node < level.size(); ++node) {
      level[node] = sum_edges(ring.data(), ring.size(), node);
    }
    total = sum_to_root(level);
  }
  const auto measures = total.measures(ring.size());
  return measures ? *measures : measure_slowly(ring);
}

/// Requires a point.
template <coordinate T>
hull2 serial_hull(scratch_source& memory, strided_points<T> points) {
  const compass<T> ends = find_compass(points);
  const candidates<T> space{memory, 2 * points.size};
  const auto lower = scan_chain<sign::positive>(
      keep_beyond<sign::positive>(points, ends, ends.south, space.data()));
  const auto upper = scan_chain<sign::negative>(
      keep_beyond<sign::negative>(points, ends, ends.north, space.data() + lower.size()));
  const scratch<point2<T>> ring{memory, points.size};

  // Both chains run from the first point to the last.
  std::vector<std::uint64_t> indices(std::max<std::size_t>(lower.size() + upper.size() - 2, 1));
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const indexed_pair<T>& vertex = i < lower.size() ? lower[i] : upper[indices.size() - i];
    ring.data()[i] = point_of(vertex);
    indices[i] = vertex.index;
  }
  const ring_measures measures = measure_small_ring<T>({ring.data(), indices.size()});
  return make_hull<memory_space::host>(std::move(indices), measures);
}

}  // namespace taut::detail
