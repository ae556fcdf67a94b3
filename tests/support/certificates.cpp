#include "support/certificates.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <limits>
#include <utility>
#include <vector>

#include "support/cgal_predicates.hpp"

namespace taut::testing {
namespace {

using point = point2<double>;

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

double least_rectangle(std::span<const point> points, std::span<const std::uint64_t> ring) {
  double least = ring.size() < 3 ? 0 : std::numeric_limits<double>::infinity();
  for (std::size_t k = 0; ring.size() >= 3 && k < ring.size(); ++k) {
    const point a = points[ring[k]];
    const point b = points[ring[(k + 1) % ring.size()]];
    const point edge{b.x - a.x, b.y - a.y};
    double back = 0;
    double front = 0;
    double height = 0;
    for (const std::uint64_t index : ring) {
      const point p{points[index].x - a.x, points[index].y - a.y};
      back = std::min(back, (edge.x * p.x) + (edge.y * p.y));
      front = std::max(front, (edge.x * p.x) + (edge.y * p.y));
      height = std::max(height, (edge.x * p.y) - (edge.y * p.x));
    }
    least = std::min(least, (front - back) * height / ((edge.x * edge.x) + (edge.y * edge.y)));
  }
  return least;
}

}  // namespace

bool confirms_hull(std::span<const point> points, const hull2& hull) {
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

bool confirms_groups(std::span<const point> points, std::span<const std::uint64_t> offsets,
                     const hull2_groups& hulls, std::span<const hull_measures> measures) {
  return hulls.offsets.size() == offsets.size() && for_all(hulls.size(), [&](std::size_t g) {
           hull2 hull{{}, hulls.dimension(g), measures[g].area, measures[g].perimeter};
           for (const std::uint64_t index : hulls.ring(g)) {
             hull.indices.push_back(index - offsets[g]);
           }
           return confirms_hull(points.subspan(offsets[g], offsets[g + 1] - offsets[g]), hull);
         });
}

bool confirms_rectangles(std::span<const point> points, const hull2_groups& hulls,
                         std::span<const hull_measures> measures) {
  return for_all(hulls.size(), [&](std::size_t g) {
    const rectangle& box = measures[g].min_rectangle;
    bool holds = std::fabs(box.area - least_rectangle(points, hulls.ring(g))) <= 1e-9 * box.area;
    for (int k = 0; k < 4; ++k) {
      holds = holds && std::ranges::none_of(hulls.ring(g), [&](std::uint64_t index) {
                return cgal_turn(box.corners[k], box.corners[(k + 1) % 4], points[index]) ==
                       sign::negative;
              });
    }
    return holds;
  });
}

bool confirms_unique(std::span<const point> points, const unique_points& found) {
  const std::size_t distinct = found.first.size();
  std::vector<std::atomic<std::uint64_t>> counts(distinct);
  const auto key = [&](std::size_t r) {
    return std::pair{points[found.first[r]].x, points[found.first[r]].y};
  };
  const auto is_mapped = [&](std::size_t i) {
    const std::uint64_t r = found.inverse[i];
    return r < distinct && found.first[r] <= i && points[found.first[r]] == points[i] &&
           ++counts[r] != 0;
  };
  return found.inverse.size() == points.size() && for_all(points.size(), is_mapped) &&
         for_all(distinct, [&](std::size_t r) {
           return counts[r] != 0 && counts[r] == found.counts[r] && (r == 0 || key(r - 1) < key(r));
         });
}

bool confirms_places(std::span<const point> ring, std::span<const point> queries,
                     std::span<const sign> places) {
  const auto east = std::ranges::max_element(ring, {}, &point::x);
  const std::vector<point> lower(ring.begin(), east + 1);
  std::vector<point> upper{ring.front()};
  upper.insert(upper.end(), ring.rbegin(), std::reverse_iterator{east});
  return for_all(queries.size(), [&](std::size_t i) {
    const point q = queries[i];
    const auto side = [&](const std::vector<point>& chain) {
      const auto next =
          std::ranges::lower_bound(chain.begin() + 1, chain.end() - 1, q.x, {}, &point::x);
      return cgal_turn(*(next - 1), *next, q);
    };
    const bool beyond = q.x < ring.front().x || q.x > east->x;
    return places[i] == (beyond ? sign::negative : std::min(side(lower), -side(upper)));
  });
}

}  // namespace taut::testing
