#include "io/read/interior_sieve.hpp"

#include <algorithm>
#include <vector>

#include <taut/geometry/convex_hull.hpp>

#include "io/points/point_stream.hpp"

namespace taut::io {
namespace {

__extension__ using int128 = __int128;

/// The least whole y that lies strictly above the line from a to b at x, where a.x <= x <= b.x.
std::int64_t first_above(point2<std::int64_t> a, point2<std::int64_t> b, std::int64_t x) {
  const int128 rise = int128{b.y - a.y} * (x - a.x);
  const std::int64_t run = b.x - a.x;
  return a.y + static_cast<std::int64_t>(rise / run) - (rise % run < 0 ? 1 : 0) + 1;
}

/// The same for a lower chain, whose x ascend strictly and reach beyond this one at both ends.
std::int64_t first_above(const std::vector<point2<std::int64_t>>& chain, std::int64_t x) {
  const auto next = std::ranges::upper_bound(chain, x, {}, &point2<std::int64_t>::x);
  return first_above(next[-1], *next, x);
}

}  // namespace

interior_sieve interior_sieve::within(const any_host_points2& sample) {
  const std::span points{static_cast<const point2<std::int32_t>*>(sample.axes[0]), sample.size};
  const hull2 hull = convex_hull(this_thread_alone(), points);
  if (hull.dimension != 2) {
    return {};
  }
  // Upside down, the upper chain is a lower one.
  std::vector<point2<std::int64_t>> lower;
  std::vector<point2<std::int64_t>> upper;
  const std::size_t vertices = hull.indices.size();
  for (std::size_t k = 0; k < vertices; ++k) {
    const point2<std::int32_t> before = points[hull.indices[(k + vertices - 1) % vertices]];
    const point2<std::int32_t> here = points[hull.indices[k]];
    const point2<std::int32_t> after = points[hull.indices[(k + 1) % vertices]];
    if (before.x < here.x || here.x < after.x) {
      lower.push_back({here.x, here.y});
    }
    if (before.x > here.x || here.x > after.x) {
      upper.push_back({here.x, -std::int64_t{here.y}});
    }
  }
  std::ranges::sort(upper, {}, &point2<std::int64_t>::x);

  // The hull is convex, so a rectangle is inside if its corners are.
  const std::int64_t left = lower.front().x + 1;
  const std::int64_t right = lower.back().x;
  interior_sieve sieve;
  sieve.left = static_cast<std::int32_t>(left);
  while ((right - left) >> sieve.shift > interior_sieve::slabs) {
    ++sieve.shift;
  }
  const std::int64_t width = std::int64_t{1} << sieve.shift;
  for (std::int64_t x = left, slab = 0; x + width <= right; x += width, ++slab) {
    const std::int64_t low = std::max(first_above(lower, x), first_above(lower, x + width - 1));
    const std::int64_t high = -std::max(first_above(upper, x), first_above(upper, x + width - 1));
    if (low <= high) {
      sieve.intervals.at(slab) = {static_cast<std::int32_t>(low),
                                  static_cast<std::uint32_t>(high - low + 1)};
    }
  }
  return sieve;
}

}  // namespace taut::io
