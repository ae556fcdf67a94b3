// Vertices go one by one, the least prominent first. Each that has gone keeps a witness: a mix of
// up to four that stay, which lies within the tolerance of it. So the bound needs no other proof.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include <taut/geometry/enclose/detail/simplifying.hpp>

namespace taut::detail {
namespace {

struct witness {
  std::array<std::uint32_t, 4> corners{};
  int size = 0;
  vector3 gap{};  ///< From the point to the mix.
  double distance = HUGE_VAL;

  [[nodiscard]] std::span<const std::uint32_t> used() const {
    return std::span{corners}.first(size);
  }
};

/// Vectors whose products with a step give its weights on the edges.
std::array<vector3, 3> dual_basis(const std::array<vector3, 3>& edges, int count) {
  if (count == 1) {
    return {(1 / dot(edges[0], edges[0])) * edges[0]};
  }
  const vector3 normal = cross_product(edges[0], edges[1]);
  const vector3 third = count == 2 ? normal : edges[2];
  const double factor = 1 / dot(normal, third);
  return {factor * cross_product(edges[1], third), factor * cross_product(third, edges[0]),
          factor * normal};
}

/// Fills in the mix of its corners that is nearest to p, unless that lies outside them. A second
/// pass mends the first one's rounding.
void project(const vertex_list& points, vector3 p, witness& own) {
  const int count = own.size - 1;
  const vector3 base = points[own.corners[0]] - p;
  std::array<vector3, 3> edges{};
  for (int k = 0; k < count; ++k) {
    edges[k] = points[own.corners[k + 1]] - points[own.corners[0]];
  }
  const std::array<vector3, 3> duals = dual_basis(edges, count);
  std::array<double, 3> weights{};
  own.gap = base;
  for (int pass = 0; pass < 2; ++pass) {
    for (int k = 0; k < count; ++k) {
      weights[k] -= dot(duals[k], own.gap);
    }
    own.gap = base + (weights[0] * edges[0]) + (weights[1] * edges[1]) + (weights[2] * edges[2]);
  }
  if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0 &&
      weights[0] + weights[1] + weights[2] <= 1) {
    own.distance = length_of(own.gap);
  }
}

/// The best mix of `added` and some of the old corners.
witness with_corner(const vertex_list& points, vector3 p, const witness& old, std::uint32_t added) {
  witness best = old;
  for (unsigned subset = 0; subset < std::min(1U << old.size, 15U); ++subset) {
    witness own{{added}, 1};
    for (unsigned rest = subset; rest != 0; rest &= rest - 1) {
      own.corners[own.size++] = old.corners[lowest_bit(rest)];
    }
    project(points, p, own);
    best = own.distance < best.distance ? own : best;
  }
  return best;
}

/// The mix of those offered that is nearest to p, as Gilbert, Johnson and Keerthi find it. It stops
/// once it is near `enough`, or plainly cannot come within `limit`.
witness nearest_mix(const vertex_list& points, vector3 p, std::span<const std::uint32_t> offered,
                    double enough, double limit) {
  const auto away = [&](std::uint32_t v) { return points[v] - p; };
  witness best = with_corner(points, p, {}, std::ranges::min(offered, {}, [&](std::uint32_t v) {
                               return dot(away(v), away(v));
                             }));
  for (double before = HUGE_VAL; best.distance > enough && best.distance < before;) {
    before = best.distance;
    const auto level = [&](std::uint32_t v) { return dot(away(v), best.gap); };
    const std::uint32_t lowest = std::ranges::min(offered, {}, level);
    if (level(lowest) > limit * best.distance || std::ranges::count(best.used(), lowest) != 0) {
      break;
    }
    best = with_corner(points, p, best, lowest);
  }
  return best;
}

class decimation {
 public:
  decimation(const vertex_list& points, double tolerance)
      : points_{&points},
        tolerance_{tolerance},
        kept_(points.size()),
        witnesses_(points.size()),
        stays_(points.size()) {
    std::iota(kept_.begin(), kept_.end(), std::uint64_t{0});
  }

  /// Of the vertices that might go, tries the less prominent half. Returns whether there were any.
  bool round(cpu& executor) {
    const hull3 hull = convex_hull(executor, points_at(*points_, kept_));
    if (hull.dimension < 2) {
      return false;
    }
    const vertex_lists neighbours = neighbours_in(hull);
    const vertex_lists witnessed = witnessed_by_each();
    std::vector<std::pair<double, std::uint32_t>> ranked;
    for (const std::uint64_t v : kept_) {
      if (!stays_[v]) {
        const double height = mix_for(v, offered_for(v, neighbours), 0).distance;
        stays_[v] = height > tolerance_;
        if (!stays_[v]) {
          ranked.emplace_back(height, static_cast<std::uint32_t>(v));
        }
      }
    }
    std::ranges::sort(ranked);
    std::vector<bool> held(points_->size());
    for (const auto& [height, v] :
         std::span{ranked}.first(divide_up<std::size_t>(ranked.size(), 2))) {
      if (!held[v]) {
        stays_[v] = !drop(v, offered_for(v, neighbours), witnessed[v], held);
      }
    }
    std::erase_if(kept_, [&](std::uint64_t v) { return is_gone(v); });
    return !ranked.empty();
  }

  kept_vertices result() && {
    double distance = 0;
    for (const witness& own : witnesses_) {
      distance = std::max(distance, own.size != 0 ? own.distance : 0);
    }
    return {std::move(kept_), distance};
  }

 private:
  [[nodiscard]] bool is_gone(std::uint64_t v) const { return witnesses_[v].size != 0; }

  [[nodiscard]] witness mix_for(std::uint64_t v, std::span<const std::uint32_t> offered,
                                double enough) const {
    return nearest_mix(*points_, (*points_)[v], offered, enough, tolerance_);
  }

  /// The list after all the points' has the hull's vertices.
  [[nodiscard]] vertex_lists neighbours_in(const hull3& hull) const {
    return {points_->size() + 1, [&](auto add) {
              for (std::size_t f = 0; f < hull.planes.size(); ++f) {
                const auto ring = hull.facet(f);
                for (std::size_t k = 0; k < ring.size(); ++k) {
                  const std::uint64_t next = kept_[ring[(k + 1) % ring.size()]];
                  add(kept_[ring[k]], next);
                  if (hull.dimension == 2) {
                    add(next, kept_[ring[k]]);
                  }
                }
              }
              for (const std::uint64_t place : hull.indices) {
                add(points_->size(), kept_[place]);
              }
            }};
  }

  /// A point that its rounding has put inside has no neighbours.
  [[nodiscard]] std::span<const std::uint32_t> offered_for(std::uint64_t v,
                                                           const vertex_lists& neighbours) const {
    return neighbours[neighbours[v].empty() ? points_->size() : v];
  }

  [[nodiscard]] vertex_lists witnessed_by_each() const {
    return {points_->size(), [&](auto add) {
              for (std::size_t p = 0; p < witnesses_.size(); ++p) {
                for (const std::uint32_t v : witnesses_[p].used()) {
                  add(v, p);
                }
              }
            }};
  }

  /// The new witnesses' corners are `held` for the rest of the round, whose lists do not have them.
  bool drop(std::uint32_t v, std::span<const std::uint32_t> neighbours,
            std::span<const std::uint32_t> witnessed, std::vector<bool>& held) {
    offered_.clear();
    std::ranges::copy_if(neighbours, std::back_inserter(offered_),
                         [&](std::uint32_t other) { return !is_gone(other); });
    const std::size_t shared = offered_.size();
    changes_.assign(1, {v, shared == 0 ? witness{} : mix_for(v, offered_, 0)});
    for (std::size_t k = 0; k < witnessed.size() && changes_.back().second.distance <= tolerance_;
         ++k) {
      const auto old = witnesses_[witnessed[k]].used();
      offered_.resize(shared);
      std::ranges::remove_copy(old, std::back_inserter(offered_), v);
      if (offered_.size() < shared + old.size()) {
        changes_.emplace_back(witnessed[k], mix_for(witnessed[k], offered_, tolerance_ / 16));
      }
    }
    if (changes_.back().second.distance > tolerance_) {
      return false;
    }
    for (const auto& [p, own] : changes_) {
      for (const std::uint32_t corner : own.used()) {
        held[corner] = held[corner] || std::ranges::count(witnesses_[p].used(), corner) == 0;
      }
      witnesses_[p] = own;
    }
    for (const std::uint32_t other :
         neighbours.first(neighbours.size() < most_held ? neighbours.size() : 0)) {
      held[other] = true;
    }
    return true;
  }

  /// A neighbour's own neighbours change, so it waits for the next round, unless there are so many.
  static constexpr std::size_t most_held = 32;

  const vertex_list* points_;
  double tolerance_;
  std::vector<std::uint64_t> kept_;
  std::vector<witness> witnesses_;
  std::vector<bool> stays_;
  std::vector<std::uint32_t> offered_;
  std::vector<std::pair<std::uint32_t, witness>> changes_;
};

}  // namespace

kept_vertices drop_vertices(cpu& executor, const vertex_list& points, double tolerance) {
  decimation work{points, tolerance};
  while (work.round(executor)) {
  }
  return std::move(work).result();
}

}  // namespace taut::detail
