#include <taut/geometry/enclose/detail/coarse_polytopes.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <queue>
#include <utility>

#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/hull3/detail/serial_growth.hpp>

namespace taut::detail {
namespace {

vector3 stretched(vector3 p, vector3 origin, double factor) {
  return origin + (factor * (p - origin));
}

/// Finds how far a hull reaches in a direction, by climbing along its edges.
class support_finder {
 public:
  support_finder(const vertex_list& points, const hull3& hull)
      : points_{&points}, ends_{points.size(), [&](auto add) {
                                  for (std::size_t f = 0; f < hull.planes.size(); ++f) {
                                    const auto ring = hull.facet(f);
                                    for (std::size_t k = 0; k < ring.size(); ++k) {
                                      add(ring[k], ring[(k + 1) % ring.size()]);
                                    }
                                  }
                                }} {}

  [[nodiscard]] double reach(vector3 direction, std::uint64_t from) const {
    double most = dot(direction, (*points_)[from]);
    for (std::uint64_t at = points_->size(); at != from;) {
      at = from;
      for (const std::uint32_t end : ends_[at]) {
        if (const double there = dot(direction, (*points_)[end]); there > most) {
          most = there;
          from = end;
        }
      }
    }
    return most;
  }

 private:
  const vertex_list* points_;
  vertex_lists ends_;  ///< Of each vertex's edges.
};

/// Each facet's plane as the point n / h, for n . p = h. None unless the origin is inside.
vertex_list polar_points(const hull3& hull) {
  vertex_list polar;
  for (const plane& facing : hull.planes) {
    if (facing.offset >= 0) {
      return {};
    }
    polar.push_back((-1 / facing.offset) * normal_of(facing));
  }
  return hull.dimension == 3 && all_finite(polar) ? polar : vertex_list{};
}

/// Of `best`, whose volume is `least`, and the polytope with these polar points.
void keep_smaller(cpu& executor, const vertex_list& polar, vertex_list& best, double& least) {
  vertex_list own = all_finite(polar) ? polar_points(convex_hull(executor, polar)) : vertex_list{};
  if (const double volume = own.empty() ? HUGE_VAL : convex_hull(executor, own).volume;
      volume < least) {
    least = volume;
    best = std::move(own);
  }
}

}  // namespace

std::vector<std::uint64_t> choose_greedily(cpu& executor, const vertex_list& points,
                                           std::size_t count, vector3 towards) {
  std::vector<std::uint64_t> rows(points.size());
  std::iota(rows.begin(), rows.end(), std::uint64_t{0});
  std::swap(rows[0], *std::ranges::max_element(rows, {}, [&](std::uint64_t i) {
              return dot(points[i], towards == vector3{} ? points[i] : towards);
            }));
  cpu_backend& host = host_of(executor);
  const mesh_points coordinates =
      gather_mesh_points(host, "enclose", any_host_points3{points}, rows.data(), rows.size());
  growing_hulls growing = seed_hulls(host, coordinates, {nullptr, 1, rows.size()});
  const seed first = *growing.seeds.data();
  if (first.dimension < 3 || count < 4) {
    return {};
  }
  std::vector chosen{rows[0], rows[bidder(first.found[0])], rows[bidder(first.found[1])],
                     rows[bidder(first.found[2])]};
  serial_growth growth{host, growing};
  std::priority_queue<std::pair<bid, std::uint32_t>> offers;
  for (std::uint32_t seen = 0; chosen.size() < count;) {
    for (; seen < growing.pool.used; ++seen) {
      offers.emplace(growing.pool.view.bids[seen], seen);
    }
    const auto [best, triangle] = offers.top();
    if (best == 0) {
      break;
    }
    offers.pop();
    if (growing.pool.view.lives(triangle)) {
      chosen.push_back(rows[bidder(best)]);
      growth.insert(triangle, false);
    }
  }
  return chosen;
}

vertex_list nearest_points(cpu& executor, const point_buffer& points) {
  const std::vector<double> near = nearest_doubles(executor, points);
  vertex_list found(points.size());
  for (std::size_t k = 0; k < found.size(); ++k) {
    found[k] = {near[3 * k], near[(3 * k) + 1], near[(3 * k) + 2]};
  }
  return found;
}

bool all_finite(const vertex_list& points) {
  return std::ranges::all_of(points, [](vector3 p) { return is_finite(p); });
}

vector3 centroid(const vertex_list& points, const hull3& hull) {
  const vector3 apex = points[hull.indices[0]];
  vector3 moment{};
  double mass = 0;
  for (const auto& triangle : hull.triangles) {
    const vector3 a = points[triangle[0]] - apex;
    const vector3 b = points[triangle[1]] - apex;
    const vector3 c = points[triangle[2]] - apex;
    const double part = std::fabs(dot(cross_product(a, b), c));
    moment = moment + (part * (a + b + c));
    mass += part;
  }
  return apex + ((0.25 / mass) * moment);
}

// Each facet has to move out by some factor to clear the hull. Moving every vertex by its facets'
// mean evens those out, and the greatest of them then moves all.
vertex_list inflate_vertices(cpu& executor, const vertex_list& points, const hull3& hull,
                             std::size_t budget) {
  constexpr int passes = 16;
  const std::vector<std::uint64_t> chosen = choose_greedily(executor, points, budget);
  const support_finder support{points, hull};
  vertex_list moved = points_at(points, chosen);
  vertex_list best;
  double least = std::numeric_limits<double>::infinity();
  for (int pass = 0; pass < passes && all_finite(moved); ++pass) {
    const hull3 coarse = convex_hull(executor, moved);
    if (coarse.dimension < 3) {
      break;
    }
    const vector3 centre = centroid(moved, coarse);
    std::vector<double> sums(moved.size());
    std::vector<double> weights(moved.size());
    std::vector<double> needs(coarse.planes.size());
    for (std::size_t f = 0; f < needs.size(); ++f) {
      const vector3 normal = normal_of(coarse.planes[f]);
      const double level = dot(normal, centre);
      needs[f] = (support.reach(normal, chosen[coarse.facet(f)[0]]) - level) /
                 (-coarse.planes[f].offset - level);
    }
    const auto [lowest, greatest] = std::ranges::minmax(needs);
    for (std::size_t f = 0; f < needs.size(); ++f) {
      // The facets that stick out least count most.
      const double weight = std::pow((needs[f] - lowest) / (greatest - lowest + 1e-9), 6) + 1e-9;
      for (const std::uint64_t v : coarse.facet(f)) {
        sums[v] += weight * needs[f];
        weights[v] += weight;
      }
    }
    if (const double volume = coarse.volume * std::pow(greatest, 3); lowest > 0 && volume < least) {
      least = volume;
      best = moved;
      std::ranges::for_each(
          best, [&, factor = greatest](vector3& p) { p = stretched(p, centre, factor); });
    }
    for (const std::uint64_t v : coarse.indices) {
      moved[v] = stretched(moved[v], centre, sums[v] / weights[v]);
    }
  }
  return best;
}

// A polytope's facets are the vertices of its polar, and m of those have at most 2 m - 4 facets.
vertex_list intersect_facets(cpu& executor, const hull3& hull, std::size_t budget) {
  const vertex_list polar = polar_points(hull);
  if (polar.empty()) {
    return {};
  }
  // How evenly they spread round a curved side depends on the first few.
  vertex_list best;
  double least = HUGE_VAL;
  for (const vector3 towards :
       {vector3{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, -1, 0}, {0, -1, -1}}) {
    keep_smaller(executor, points_at(polar, choose_greedily(executor, polar, budget, towards)),
                 best, least);
  }
  return best;
}

vertex_list fixed_tetrahedron(cpu& executor, const vertex_list& points) {
  vertex_list best;
  double least = HUGE_VAL;
  for (int corner = 0; corner < 8; ++corner) {
    const auto side = [corner](int bit) { return (corner & bit) == 0 ? 1.0 : -1.0; };
    const auto [x, y, z] = vector3{side(1), side(2), side(4)};
    for (vertex_list polar : {vertex_list{{x, y, z}, {x, -y, -z}, {-x, y, -z}, {-x, -y, z}},
                              vertex_list{{x, y, z}, {-x, 0, 0}, {0, -y, 0}, {0, 0, -z}}}) {
      for (vector3& normal : polar) {
        const auto reach = [&](vector3 p) { return dot(normal, p); };
        normal = (1 / reach(std::ranges::max(points, {}, reach))) * normal;
      }
      keep_smaller(executor, polar, best, least);
    }
  }
  return best;
}

}  // namespace taut::detail
