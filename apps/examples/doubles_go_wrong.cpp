// Five points, typed as if on the line y = 3x + 0.1, on which the textbook hull in doubles fails.
// As doubles they lie just off that line, and rounding makes the orientation test contradict
// itself.
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/predicates.hpp>

namespace {

using point = taut::point2<double>;
using ring = std::vector<std::uint64_t>;

/// Andrew's scan with the determinant in doubles, for points already in order of x.
ring plain_hull(const std::vector<point>& points) {
  ring hull;
  for (const bool forwards : {true, false}) {
    const std::size_t start = hull.size();
    for (std::size_t step = 0; step < points.size(); ++step) {
      const std::size_t next = forwards ? step : points.size() - 1 - step;
      while (hull.size() >= start + 2 &&
             taut::orientation_determinant(points[hull[hull.size() - 2]], points[hull.back()],
                                           points[next]) <= 0) {
        hull.pop_back();
      }
      hull.push_back(next);
    }
    hull.pop_back();
  }
  return hull;
}

void show(const char* method, const ring& hull, const std::vector<point>& points) {
  std::cout << method << " vertices";
  for (const std::uint64_t index : hull) {
    std::cout << ' ' << index;
  }
  int outside = 0;
  for (const point p : points) {
    bool beyond = false;
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const point to = points[hull[(i + 1) % hull.size()]];
      beyond = beyond || taut::orient2d(points[hull[i]], to, p) == taut::sign::negative;
    }
    outside += beyond ? 1 : 0;
  }
  std::cout << ", with " << outside << " of the points outside an edge\n";
}

}  // namespace

int main() try {
  const std::vector<point> points{{0.5, 1.6}, {1.2, 3.7}, {1.8, 5.5}, {1.9, 5.8}, {2.0, 6.1}};
  std::cout << "points:       ";
  for (const point p : points) {
    std::cout << " (" << p.x << ", " << p.y << ')';
  }
  std::cout << '\n';

  taut::cpu cpu;
  const ring plain = plain_hull(points);
  const ring exact = taut::convex_hull(cpu, points).indices;
  show("plain doubles:", plain, points);
  show("taut:         ", exact, points);
  std::cout << "The hull in plain doubles is " << (plain == exact ? "right" : "wrong") << ".\n";
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
