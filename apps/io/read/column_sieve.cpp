#include "io/read/column_sieve.hpp"

#include <cmath>
#include <limits>
#include <span>

#include <taut/geometry/convex_hull.hpp>

#include "io/bytes/ordered_work.hpp"

namespace taut::io {
namespace {

using stored_corners = column_sieve::stored_corners;

/// Whole heights that lie strictly between the hull's bottom and its top. It starts with none.
struct height_range {
  std::int32_t low = std::numeric_limits<std::int32_t>::max();
  std::int32_t high = std::numeric_limits<std::int32_t>::min();

  [[nodiscard]] height_range within(height_range other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }

  [[nodiscard]] interior_sieve::interval interval() const {
    return {low, low <= high ? wrapped_distance(low, high) + 1 : 0};
  }
};

column_sieve::axis axis_between(std::int32_t low, std::int32_t high, std::uint32_t most_cells) {
  column_sieve::axis found{low};
  while (wrapped_distance(low, high) >> found.shift > most_cells) {
    ++found.shift;
  }
  found.cells = wrapped_distance(low, high) >> found.shift;
  return found;
}

/// About where the line at x meets the triangle's shadow, which it must.
std::pair<double, double> shadow_along(const stored_corners& corners, std::int64_t x) {
  std::pair found{HUGE_VAL, -HUGE_VAL};
  for (int k = 0; k < 3; ++k) {
    const auto [a, b] =
        std::minmax(corners[k], corners[(k + 1) % 3], [](auto p, auto q) { return p.x < q.x; });
    if (a.x <= x && x <= b.x && a.x != b.x) {
      const double share = static_cast<double>(x - a.x) / (static_cast<double>(b.x) - a.x);
      const double y = a.y + (share * (static_cast<double>(b.y) - a.y));
      found = {std::min(found.first, y), std::max(found.second, y)};
    }
  }
  return found;
}

/// Sets the top or the bottom at each node of a grid that lies in a triangle's shadow. The
/// weights are exact and have one sign, so a height is off by far less than a hundredth.
void draw_heights(const stored_corners& corners, column_sieve::axis x, column_sieve::axis y,
                  std::vector<height_range>& nodes) {
  __extension__ using product = __int128;
  const auto weight = [&](int k, std::int64_t u, std::int64_t v) {
    const point3<std::int32_t> a = corners[(k + 1) % 3];
    const point3<std::int32_t> b = corners[(k + 2) % 3];
    const product exact = (product{a.x - u} * (b.y - v)) - (product{a.y - v} * (b.x - u));
    const auto narrow = static_cast<std::int64_t>(exact);
    return narrow == exact ? static_cast<double>(narrow) : static_cast<double>(exact);
  };
  const double whole = weight(0, corners[0].x, corners[0].y);
  const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
  for (std::size_t i = left < x.first ? 0 : x.cell_of(left);
       whole != 0 && i < x.lines() && x.line(i) <= right; ++i) {
    const std::int64_t u = x.line(i);
    const auto [near, far] =
        u < left ? std::pair{1.0 * y.first, -HUGE_VAL} : shadow_along(corners, u);
    for (std::size_t j = y.cell_of(static_cast<std::int32_t>(std::max<double>(near - 1, y.first)));
         j < y.lines() && static_cast<double>(y.line(j)) <= far + 1; ++j) {
      const std::array shares{weight(0, u, y.line(j)) / whole, weight(1, u, y.line(j)) / whole,
                              weight(2, u, y.line(j)) / whole};
      const double z =
          (shares[0] * corners[0].z) + (shares[1] * corners[1].z) + (shares[2] * corners[2].z);
      if (std::ranges::min(shares) >= 0) {
        height_range& own = nodes[(i * y.lines()) + j];
        (whole > 0 ? own.high : own.low) = static_cast<std::int32_t>(std::clamp(
            whole > 0 ? std::ceil(z - 1.01) : std::floor(z + 1.01), -0x1p31, 0x1p31 - 1));
      }
    }
  }
}

}  // namespace

// The hull is convex, so a box is within it if its four upright edges are.
column_sieve::column_sieve(const any_host_points3& sample, unsigned threads) {
  cpu executor{threads};
  using point = point3<std::int32_t>;
  const std::span points{static_cast<const point*>(sample.axes[0]), sample.size};
  const hull3 hull = convex_hull(executor, points);
  if (hull.dimension != 3) {
    return;
  }
  // A finer grid would gain less than the sample's hull leaves out.
  const auto most =
      std::min((block * blocks) - 1, static_cast<std::uint32_t>(2 * std::sqrt(points.size())));
  const auto axis_of = [&](std::int32_t point::* own) {
    const auto [low, high] =
        std::ranges::minmax(hull.indices, {}, [&](std::uint64_t i) { return points[i].*own; });
    return axis_between(points[low].*own, points[high].*own, most);
  };
  x_ = axis_of(&point::x);
  y_ = axis_of(&point::y);
  cells_.resize(x_.lines() * y_.lines());
  std::vector<stored_corners> triangles;
  triangles.reserve(hull.triangles.size());
  for (const auto& [a, b, c] : hull.triangles) {
    triangles.push_back({points[a], points[b], points[c]});
  }
  std::uint32_t next = 0;
  run_in_order<std::uint32_t>(
      threads,
      [&](std::uint32_t& first) { return (first = std::exchange(next, next + block)) < x_.cells; },
      [&](std::uint32_t first) { fill_band(triangles, first); }, [](std::uint32_t /*first*/) {});
}

void column_sieve::fill_band(std::span<const stored_corners> triangles, std::uint32_t first) {
  const axis band{static_cast<std::int32_t>(x_.line(first)), x_.shift,
                  std::min(block, x_.cells - first)};
  const std::size_t row = y_.lines();
  std::vector<height_range> nodes(band.lines() * row);
  for (const stored_corners& corners : triangles) {
    const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
    if (right >= band.first && left <= band.line(band.cells)) {
      draw_heights(corners, band, y_, nodes);
    }
  }
  const auto over = [&](std::size_t i, std::size_t j, std::size_t side) {
    const height_range* const near = &nodes[(i * row) + j];
    const height_range* const far = near + (side * row);
    return near[0].within(near[side]).within(far[0]).within(far[side]).interval();
  };
  for (std::size_t i = 0; i < band.cells; ++i) {
    for (std::size_t j = 0; j < y_.cells; ++j) {
      cells_[((first + i) * row) + j] = over(i, j, 1);
    }
  }
  for (std::size_t j = 0; band.cells == block && j + block <= y_.cells; j += block) {
    blocks_[(std::size_t{first} / block * blocks) + (j / block)] = over(0, j, block);
  }
}

}  // namespace taut::io
