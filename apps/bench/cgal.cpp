#include "bench/cgal.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <vector>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/convex_hull_2.h>
#include <oneapi/tbb/blocked_range.h>

#include "bench/workload.hpp"

namespace taut::bench {
namespace {

using cgal_point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_2;
using range = tbb::blocked_range<std::size_t>;

cgal_point to_cgal(point p) {
  return {p.x, p.y};
}

std::vector<cgal_point> to_cgal(std::span<const point> points) {
  std::vector<cgal_point> converted(points.size());
  std::ranges::transform(points, converted.begin(), [](point p) { return to_cgal(p); });
  return converted;
}

void find_hulls(std::span<const cgal_point> points, std::size_t group, const range& groups) {
  std::vector<cgal_point> hull;
  for (std::size_t first = groups.begin() * group; first < groups.end() * group; first += group) {
    const auto part = points.subspan(first, std::min(group, points.size() - first));
    hull.clear();
    CGAL::convex_hull_2(part.begin(), part.end(), std::back_inserter(hull));
  }
}

struct vertex {
  point at;
  std::uint64_t index;
};

bool before(point a, point b) {
  return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/// Whether `chain` ascends, always turns as `inside` says, and has every point on or inside it.
bool chain_holds(std::span<const point> points, const std::vector<vertex>& chain, sign inside) {
  const bool convex = for_all(chain.size() - 1, [&](std::size_t i) {
    return before(chain[i].at, chain[i + 1].at) &&
           (i == 0 || cgal_turn(chain[i - 1].at, chain[i].at, chain[i + 1].at) == inside);
  });
  return convex && for_all(points.size(), [&](std::size_t i) {
           const point p = points[i];
           const auto next = std::ranges::lower_bound(chain, p, before, &vertex::at);
           if (next != chain.end() && next->at == p) {
             return next->index <= i;
           }
           return next != chain.end() && next != chain.begin() &&
                  cgal_turn(std::prev(next)->at, next->at, p) != -inside;
         });
}

bool measures_hold(const std::vector<vertex>& ring, const hull2& hull) {
  long double twice_area = 0;
  long double perimeter = 0;
  const auto from_first = [&](const vertex& v) {
    return point2{static_cast<long double>(v.at.x) - ring[0].at.x,
                  static_cast<long double>(v.at.y) - ring[0].at.y};
  };
  for (std::size_t i = 0; i + 1 < ring.size(); ++i) {
    const auto p = from_first(ring[i]);
    const auto q = from_first(ring[i + 1]);
    twice_area += (p.x * q.y) - (p.y * q.x);
    perimeter += std::sqrt(((q.x - p.x) * (q.x - p.x)) + ((q.y - p.y) * (q.y - p.y)));
  }
  const auto close = [](double got, long double want) {
    return std::abs(got - want) <= 1e-10L * want;
  };
  return close(hull.area, twice_area / 2) && close(hull.perimeter, perimeter);
}

}  // namespace

sign cgal_turn(point a, point b, point c) {
  return static_cast<sign>(CGAL::orientation(to_cgal(a), to_cgal(b), to_cgal(c)));
}

double cgal_hulls_ms(std::span<const point> points, std::size_t group) {
  const auto converted = to_cgal(points);
  const range all{0, (points.size() + group - 1) / group};
  return median_wall_ms([&] { find_hulls(converted, group, all); });
}

double cgal_parallel_hulls_ms(std::span<const point> points, std::size_t group) {
  const auto converted = to_cgal(points);
  const range all{0, (points.size() + group - 1) / group};
  return median_wall_ms([&] {
    tbb::parallel_for(all, [&](const range& some) { find_hulls(converted, group, some); });
  });
}

bool cgal_confirms(std::span<const point> points, const hull2& hull) {
  const std::size_t size = hull.indices.size();
  if (size == 0 || std::ranges::max(hull.indices) >= points.size() ||
      hull.dimension != static_cast<int>(std::min<std::size_t>(size, 3)) - 1) {
    return false;
  }
  std::vector<vertex> ring(size + 1);  // Closed.
  for (std::size_t i = 0; i <= size; ++i) {
    ring[i] = {.at = points[hull.indices[i % size]], .index = hull.indices[i % size]};
  }
  const auto last = std::ranges::max_element(ring, before, &vertex::at);
  const std::vector<vertex> lower(ring.begin(), std::next(last));
  const std::vector<vertex> upper(
      ring.rbegin(), size == 1 ? std::next(ring.rbegin()) : std::reverse_iterator{last});
  return chain_holds(points, lower, sign::positive) && chain_holds(points, upper, sign::negative) &&
         measures_hold(ring, hull);
}

}  // namespace taut::bench
