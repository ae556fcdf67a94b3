// The triangle on the sphere that holds a query.
#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "places/sphere_mesh.hpp"

namespace taut::places {
namespace {

/// Walks from one query to the next.
class sphere_walker {
 public:
  sphere_walker(std::span<const degrees> points, any_simplices<memory_space::host> mesh)
      : corners_{directions_to(points)}, mesh_{mesh}, seen_(mesh.simplices.size() / 3) {}

  std::int32_t find(direction at) {
    constexpr double surely = 1000;
    for (std::size_t left = seen_.size(); left > 0; --left) {
      const auto turn = [&](std::size_t k, double margin) {
        return turn_of(corner(last_, k + 1), corner(last_, k + 2), at, margin);
      };
      const std::array turns{turn(0, 1), turn(1, 1), turn(2, 1)};
      const std::size_t k = std::ranges::min_element(turns) - turns.begin();
      const std::int32_t next = mesh_.neighbours[(3 * last_) + k];
      if (turns.at(k) > 0) {
        return static_cast<std::int32_t>(last_);
      }
      if (next < 0 && turn(k, surely) < 0) {
        return -1;
      }
      if (next < 0 || turns.at(k) == 0) {
        break;
      }
      last_ = next;
    }
    return find_nearest(at);
  }

 private:
  /// How far from a triangle rounding may have put a query of its own.
  static constexpr double near = 4 * place_error;

  [[nodiscard]] direction corner(std::size_t t, std::size_t k) const {
    return corners_[mesh_.simplices[(3 * t) + (k % 3)]];
  }

  /// The sine of the angle to an edge's inside, or the chord to its end.
  static double distance(direction from, direction to, direction at) {
    const direction ahead = step(from, to);
    if (inner(ahead, step(from, at)) <= 0 || inner(ahead, step(to, at)) >= 0 ||
        inner(sum(from, to), at) <= 0) {
      return std::min(length(step(from, at)), length(step(to, at)));
    }
    const direction normal = outer(from, ahead);
    return std::fabs(inner(normal, step(from, at))) / length(normal);
  }

  [[nodiscard]] double distance(std::size_t t, direction at) const {
    double least = HUGE_VAL;
    bool is_inside = true;
    for (std::size_t k = 0; k < 3; ++k) {
      least = std::min(least, distance(corner(t, k), corner(t, k + 1), at));
      is_inside = is_inside && turn_of(corner(t, k), corner(t, k + 1), at) > 0;
    }
    return is_inside ? 0 : least;
  }

  /// Of several triangles that may hold a query, one with it for a corner is best, and then the
  /// broadest. A sliver may pass that near to points that are none of its own.
  [[nodiscard]] std::pair<bool, double> fitness(std::size_t t, direction at) const {
    const spherical_triangle own{corner(t, 0), corner(t, 1), corner(t, 2)};
    return {std::ranges::count(own.corners, at) != 0, own.breadth()};
  }

  /// Beside an edge's great circle, turns say nothing, but distances do. The hull is convex, so
  /// the way to a query in it passes only triangles that are no further off than the last.
  std::int32_t find_nearest(direction at) {
    using entry = std::pair<double, std::size_t>;
    std::priority_queue<entry, std::vector<entry>, std::greater<>> open;
    const auto meet = [&](std::int64_t t) {
      if (t >= 0 && std::exchange(seen_[t], searches_) != searches_) {
        open.emplace(distance(t, at), t);
      }
    };
    ++searches_;
    meet(static_cast<std::int64_t>(last_));
    std::int32_t found = -1;
    for (double least = HUGE_VAL; !open.empty() && open.top().first <= least + (2 * near);) {
      const auto [own, t] = open.top();
      open.pop();
      if (own < least) {
        least = own;
        last_ = t;
      }
      if (own <= near && (found < 0 || fitness(t, at) > fitness(found, at))) {
        found = static_cast<std::int32_t>(t);
      }
      std::ranges::for_each(mesh_.neighbours.subspan(3 * t, 3), meet);
    }
    return found;
  }

  std::vector<direction> corners_;
  any_simplices<memory_space::host> mesh_;
  std::vector<std::uint64_t> seen_;  ///< By which search each triangle last was.
  std::uint64_t searches_ = 0;
  std::size_t last_ = 0;
};

}  // namespace

// The queries are taken in bands of latitude.
std::vector<std::int32_t> find_on_sphere(std::span<const degrees> points,
                                         any_simplices<memory_space::host> mesh,
                                         std::span<const degrees> queries) {
  std::vector<std::int32_t> found(queries.size(), -1);
  if (mesh.width != 3 || mesh.simplices.empty()) {
    return found;
  }
  std::vector<std::size_t> order(queries.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, {}, [&](std::size_t i) { return queries[i].y; });
  const auto band = static_cast<std::size_t>(std::sqrt(order.size())) + 1;
  for (std::size_t first = 0; first < order.size(); first += band) {
    std::ranges::sort(std::span{order}.subspan(first, std::min(band, order.size() - first)), {},
                      [&](std::size_t i) { return queries[i].x; });
  }
  sphere_walker walker{points, mesh};
  for (const std::size_t i : order) {
    found[i] = walker.find(direction_of(queries[i]));
  }
  return found;
}

}  // namespace taut::places
