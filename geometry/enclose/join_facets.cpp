// A face grows from the largest facet that is left. It takes a neighbour only if that touches it
// along one edge and nowhere else, so it stays a polygon with all its vertices on the rim.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include <taut/geometry/enclose/detail/simplifying.hpp>

namespace taut::detail {
namespace {

struct joined_face {
  std::vector<std::uint64_t> facets;  ///< The largest first.
  std::vector<std::uint64_t> ring{};
};

class face_growth {
 public:
  face_growth(const vertex_list& points, vector3 stretch, double tolerance, const hull3& hull)
      : points_{&points},
        stretch_{stretch},
        tolerance_{tolerance},
        hull_{&hull},
        across_{structure_of(hull).facet_neighbours},
        taken_(hull.planes.size()),
        owner_(points.size(), no_neighbour),
        next_(points.size()) {}

  std::vector<joined_face> run() {
    std::vector<std::pair<double, std::uint64_t>> order;
    for (std::size_t f = 0; f < taken_.size(); ++f) {
      const auto ring = hull_->facet(f);
      const auto spoke = [&](std::size_t k) { return (*points_)[ring[k]] - (*points_)[ring[0]]; };
      order.emplace_back(0, f);
      for (std::size_t k = 2; k < ring.size(); ++k) {
        order.back().first -= length_of(cross_product(spoke(k - 1), spoke(k)));
      }
    }
    std::ranges::sort(order);
    std::vector<joined_face> faces;
    for (const auto& [size, f] : order) {
      if (!taken_[f]) {
        faces.push_back(grow(f));
      }
    }
    return faces;
  }

  double deepest = 0;

 private:
  [[nodiscard]] vector3 normal_of(std::size_t f) const {
    const plane own = hull_->planes[f];
    const vector3 normal{own.x / stretch_.x, own.y / stretch_.y, own.z / stretch_.z};
    return normalised((1 / largest_component(normal)) * normal);
  }

  /// Its sides take their places in the ring, but for the one that it shares.
  void take(std::uint64_t f, std::uint64_t seed, joined_face& face) {
    const auto ring = hull_->facet(f);
    for (std::size_t k = 0; k < ring.size(); ++k) {
      const std::uint64_t to = ring[(k + 1) % ring.size()];
      if (owner_[ring[k]] != seed || owner_[to] != seed) {
        next_[ring[k]] = to;
      }
    }
    std::ranges::for_each(ring, [&](std::uint64_t v) { owner_[v] = seed; });
    taken_[f] = true;
    face.facets.push_back(f);
  }

  /// How far its corners are below the seed's plane, or infinity if it cannot join.
  [[nodiscard]] double depth_of(std::uint64_t f, std::uint64_t seed, vector3 normal) const {
    constexpr double least_cosine = 0.7;
    if (taken_[f] || dot(normal, normal_of(f)) < least_cosine) {
      return HUGE_VAL;
    }
    const vector3 origin = (*points_)[hull_->facet(seed)[0]];
    double depth = 0;
    int shared = 0;
    for (const std::uint64_t v : hull_->facet(f)) {
      depth = std::max(depth, std::fabs(dot(normal, (*points_)[v] - origin)));
      shared += owner_[v] == seed ? 1 : 0;
    }
    return shared == 2 ? depth : HUGE_VAL;
  }

  joined_face grow(std::uint64_t seed) {
    const vector3 normal = normal_of(seed);
    joined_face face;
    take(seed, seed, face);
    for (std::size_t k = 0; k < face.facets.size(); ++k) {
      const std::uint64_t f = face.facets[k];
      for (std::uint64_t s = hull_->facet_offsets[f]; s < hull_->facet_offsets[f + 1]; ++s) {
        if (const double depth = depth_of(across_[s], seed, normal); depth <= tolerance_) {
          deepest = std::max(deepest, depth);
          take(across_[s], seed, face);
        }
      }
    }
    const std::uint64_t start = hull_->facet(seed)[0];
    for (std::uint64_t v = start; face.ring.empty() || v != start; v = next_[v]) {
      face.ring.push_back(v);
    }
    std::ranges::rotate(face.ring, std::ranges::min_element(face.ring));
    return face;
  }

  const vertex_list* points_;
  vector3 stretch_;
  double tolerance_;
  const hull3* hull_;
  std::vector<std::uint64_t> across_;
  std::vector<bool> taken_;
  std::vector<std::uint64_t> owner_;  ///< The seed of the last face to have each vertex.
  std::vector<std::uint64_t> next_;   ///< In that face's ring.
};

}  // namespace

double join_facets(const vertex_list& points, vector3 stretch, double tolerance, hull3& hull) {
  if (hull.dimension < 3) {
    return 0;
  }
  face_growth growth{points, stretch, tolerance, hull};
  std::vector<joined_face> faces = growth.run();
  std::ranges::sort(faces, {}, &joined_face::ring);
  hull3 joined{{hull.indices, {0}, {}, {}, {}, {}}, hull.dimension, hull.area, hull.volume};
  std::vector<std::uint64_t> places(hull.triangles.size());
  for (const joined_face& face : faces) {
    joined.facet_indices.insert(joined.facet_indices.end(), face.ring.begin(), face.ring.end());
    joined.facet_offsets.push_back(joined.facet_indices.size());
    joined.planes.push_back(hull.planes[face.facets[0]]);
    for (const std::uint64_t f : face.facets) {
      for (std::uint64_t t = hull.facet_offsets[f] - (2 * f);
           t < hull.facet_offsets[f + 1] - (2 * (f + 1)); ++t) {
        places[t] = joined.triangles.size();
        joined.triangles.push_back(hull.triangles[t]);
        joined.neighbours.push_back(hull.neighbours[t]);
      }
    }
  }
  for (auto& three : joined.neighbours) {
    std::ranges::for_each(three, [&](std::uint64_t& t) { t = places[t]; });
  }
  const double deepest = growth.deepest;
  hull = std::move(joined);
  return deepest;
}

}  // namespace taut::detail
