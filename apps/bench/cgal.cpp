#include "bench/cgal.hpp"

#include <algorithm>
#include <atomic>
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

sign turn(point a, point b, point c) {
  return static_cast<sign>(CGAL::orientation(to_cgal(a), to_cgal(b), to_cgal(c)));
}

template <class Holds>
bool for_all(std::size_t count, Holds holds) {
  std::atomic<bool> all = true;
  tbb::parallel_for(range{0, count, 1024}, [&](const range& part) {
    for (std::size_t i = part.begin(); i != part.end(); ++i) {
      if (!holds(i)) {
        all = false;
      }
    }
  });
  return all;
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
           (i == 0 || turn(chain[i - 1].at, chain[i].at, chain[i + 1].at) == inside);
  });
  return convex && for_all(points.size(), [&](std::size_t i) {
           const point p = points[i];
           const auto next = std::ranges::lower_bound(chain, p, before, &vertex::at);
           if (next != chain.end() && next->at == p) {
             return next->index <= i;
           }
           return next != chain.end() && next != chain.begin() &&
                  turn(std::prev(next)->at, next->at, p) != -inside;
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

double cgal_orientations_ms(const triple_arrays& tests) {
  const auto a = to_cgal(tests.a.span());
  const auto b = to_cgal(tests.b.span());
  const auto c = to_cgal(tests.c.span());
  std::vector<sign> signs(a.size());
  return median_wall_ms([&] {
    tbb::parallel_for(range{0, signs.size()}, [&](const range& part) {
      for (std::size_t i = part.begin(); i != part.end(); ++i) {
        signs[i] = static_cast<sign>(CGAL::orientation(a[i], b[i], c[i]));
      }
    });
  });
}

double cgal_hulls_ms(std::span<const point> points, std::size_t group) {
  const auto converted = to_cgal(points);
  std::vector<cgal_point> hull;
  return median_wall_ms([&] {
    for (std::size_t first = 0; first < converted.size(); first += group) {
      const auto part = std::span{converted}.subspan(first, std::min(group, points.size() - first));
      hull.clear();
      CGAL::convex_hull_2(part.begin(), part.end(), std::back_inserter(hull));
    }
  });
}

bool cgal_confirms(const triple_arrays& tests, std::span<const sign> signs) {
  return signs.size() == tests.a.span().size() && for_all(signs.size(), [&](std::size_t i) {
           return signs[i] == turn(tests.a.span()[i], tests.b.span()[i], tests.c.span()[i]);
         });
}

bool cgal_confirms(std::span<const point> points, const hull2& hull) {
  const std::size_t size = hull.indices.size();
  if (size == 0 || std::ranges::max(hull.indices) >= points.size() ||
      hull.dimension != static_cast<int>(std::min<std::size_t>(size, 3)) - 1) {
    return false;
  }
  std::vector<vertex> ring(size + 1);  // Closed.
  tbb::parallel_for(std::size_t{0}, ring.size(), [&](std::size_t i) {
    ring[i] = {.at = points[hull.indices[i % size]], .index = hull.indices[i % size]};
  });
  const auto last = std::ranges::max_element(ring, before, &vertex::at);
  const std::vector<vertex> lower(ring.begin(), std::next(last));
  const std::vector<vertex> upper(
      ring.rbegin(), size == 1 ? std::next(ring.rbegin()) : std::reverse_iterator{last});
  return chain_holds(points, lower, sign::positive) && chain_holds(points, upper, sign::negative) &&
         measures_hold(ring, hull);
}

}  // namespace taut::bench
