#include "support/cgal_space.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/convex_hull_3.h>

#include "support/parallel.hpp"

namespace taut::testing {
namespace {

using kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using exact_point = kernel::Point_3;
using rational = kernel::Exact_kernel::FT;
using triple = std::array<std::uint64_t, 3>;

/// It holds every coordinate, and the measures to eleven bits more than a double.
using extended = long double;
using stored_point = std::array<extended, 3>;
static_assert(std::numeric_limits<extended>::digits >= 64);

stored_point stored(const detail::point_array& points, std::size_t i) {
  return detail::with_coordinate_type(points.type, [&](auto type) {
    const auto at = [&](int axis) {
      return static_cast<extended>(points.at<decltype(type)>(i, axis));
    };
    return stored_point{at(0), at(1), at(2)};
  });
}

exact_point to_cgal(const stored_point& p) {
  const std::array high{static_cast<double>(p[0]), static_cast<double>(p[1]),
                        static_cast<double>(p[2])};
  if (std::ranges::equal(p, high)) {
    return {high[0], high[1], high[2]};
  }
  const auto sum = [&](int k) { return kernel::FT{high[k]} + static_cast<double>(p[k] - high[k]); };
  return {sum(0), sum(1), sum(2)};
}

std::vector<exact_point> to_cgal(const detail::point_array& points) {
  std::vector<exact_point> converted(points.size);
  for (std::size_t i = 0; i < points.size; ++i) {
    converted[i] = to_cgal(stored(points, i));
  }
  return converted;
}

/// A dyadic rational of any size.
extended rounded(rational value) {
  const rational step{0x1p512};
  int exponent = 0;
  for (; CGAL::abs(value) > step; exponent += 512) {
    value /= step;
  }
  for (; value != 0 && CGAL::abs(value) < 1 / step; exponent -= 512) {
    value *= step;
  }
  const double high = CGAL::to_double(value);
  return std::ldexp(extended{high} + CGAL::to_double(rational{value - high}), exponent);
}

bool is_near(double got, extended want) {
  return got == static_cast<double>(want) || std::fabs(got - want) <= (0x1p-51L * want) + 1e-323L;
}

rational exact_volume(const exact_point& a, const exact_point& b, const exact_point& c,
                      const exact_point& apex) {
  return 6 * CGAL::volume(a.exact(), c.exact(), b.exact(), apex.exact());
}

class certificate {
 public:
  certificate(const detail::point_array& points, const hull3& hull)
      : points_{points}, hull_{&hull} {}

  std::string objection() {
    using step = std::pair<bool (certificate::*)(), const char*>;
    for (const auto& [holds, fault] : {
             step{&certificate::counts_fit, "the arrays do not fit together"},
             step{&certificate::is_canonical, "the facets or their fans are out of order"},
             step{&certificate::is_closed, "the surface is not closed"},
             step{&certificate::is_convex, "an edge is concave, or a facet is not whole"},
             step{&certificate::has_only_corners, "a vertex is no corner"},
             step{&certificate::winds_once, "the surface does not go once round its inside"},
             step{&certificate::contains_all, "a point is outside, or is a vertex's earlier twin"},
             step{&certificate::measures_hold, "a plane, the area or the volume is off"},
         }) {
      if (!(this->*holds)()) {
        return fault;
      }
    }
    return {};
  }

  [[nodiscard]] rational six_volumes() const {
    rational sum = 0;
    for (std::size_t t = 0; t < corners_.size(); ++t) {
      sum += exact_volume(at(t, 0), at(t, 1), at(t, 2), vertices_[0]);
    }
    return sum;
  }

  bool counts_fit() {
    const hull3& h = *hull_;
    if (h.dimension != 3 || h.indices.size() < 4 || h.indices.back() >= points_.size ||
        std::ranges::adjacent_find(h.indices, std::greater_equal{}) != h.indices.end() ||
        h.triangles.size() != (2 * h.indices.size()) - 4 ||
        h.neighbours.size() != h.triangles.size() ||
        h.facet_offsets.size() != h.planes.size() + 1 ||
        h.facet_offsets.back() != h.facet_indices.size() ||
        h.facet_indices.size() != h.triangles.size() + (2 * h.planes.size())) {
      return false;
    }
    for (const std::uint64_t index : h.indices) {
      vertices_.push_back(to_cgal(stored(points_, index)));
    }
    corners_ = h.triangles;
    return for_all(3 * corners_.size(), [&](std::size_t e) {
      std::uint64_t& corner = corners_[e / 3][e % 3];
      corner = std::ranges::lower_bound(h.indices, corner) - h.indices.begin();
      return corner < h.indices.size() && h.indices[corner] == h.triangles[e / 3][e % 3];
    });
  }

  [[nodiscard]] const exact_point& at(std::size_t t, std::size_t k) const {
    return vertices_[corners_[t][k % 3]];
  }

  [[nodiscard]] CGAL::Sign side(std::size_t t, const exact_point& q) const {
    return CGAL::orientation(at(t, 0), at(t, 1), at(t, 2), q);
  }

  [[nodiscard]] const std::vector<exact_point>& vertices() const { return vertices_; }

 private:
  bool is_canonical() {
    for (std::size_t f = 0; f < hull_->planes.size(); ++f) {
      const auto ring = hull_->facet(f);
      if (ring.size() < 3 || std::ranges::min(ring) != ring[0] ||
          (f != 0 && !std::ranges::lexicographical_compare(hull_->facet(f - 1), ring))) {
        return false;
      }
      for (std::size_t k = 2; k < ring.size(); ++k) {
        if (hull_->triangles[facet_of_.size()] != triple{ring[0], ring[k - 1], ring[k]}) {
          return false;
        }
        facet_of_.push_back(f);
      }
    }
    return true;
  }

  /// The corner of the neighbour across from corner k of t that is not on their edge, or 3.
  [[nodiscard]] std::size_t facing(std::size_t t, std::size_t k) const {
    const std::uint64_t other = hull_->neighbours[t][k];
    for (std::size_t j = 0; j < 3 && other < corners_.size(); ++j) {
      if (hull_->neighbours[other][j] == t &&
          corners_[other][(j + 1) % 3] == corners_[t][(k + 2) % 3] &&
          corners_[other][(j + 2) % 3] == corners_[t][(k + 1) % 3]) {
        return j;
      }
    }
    return 3;
  }

  bool is_closed() {
    return for_all(3 * corners_.size(), [&](std::size_t e) { return facing(e / 3, e % 3) < 3; });
  }

  bool is_convex() {
    return for_all(3 * corners_.size(), [&](std::size_t e) {
      const std::uint64_t other = hull_->neighbours[e / 3][e % 3];
      return side(e / 3, at(other, facing(e / 3, e % 3))) ==
             (facet_of_[other] == facet_of_[e / 3] ? CGAL::ZERO : CGAL::NEGATIVE);
    });
  }

  bool has_only_corners() {
    std::vector<int> facets(vertices_.size());
    for (const std::uint64_t index : hull_->facet_indices) {
      ++facets[std::ranges::lower_bound(hull_->indices, index) - hull_->indices.begin()];
    }
    return std::ranges::min(facets) >= 3;
  }

  /// Whether the ray from the centre through q passes on the far side of the edge across from k.
  [[nodiscard]] bool passes(std::size_t t, std::size_t k, const exact_point& q) const {
    return CGAL::orientation(centre_, at(t, k + 1), at(t, k + 2), q) == CGAL::NEGATIVE;
  }

  bool winds_once() {
    const auto deepest = std::ranges::max_element(vertices_, [&](const auto& a, const auto& b) {
      return CGAL::compare_signed_distance_to_plane(at(0, 0), at(0, 1), at(0, 2), a, b) ==
             CGAL::LARGER;
    });
    const exact_point target = CGAL::centroid(at(0, 0), at(0, 1), at(0, 2));
    centre_ = CGAL::midpoint(target, *deepest);
    centre_.exact();
    target.exact();
    return for_all(corners_.size(), [&](std::size_t t) {
      return side(t, centre_) == CGAL::NEGATIVE &&
             (t == 0 || passes(t, 0, target) || passes(t, 1, target) || passes(t, 2, target));
    });
  }

  /// Walks from triangle t to the one that the ray through q meets.
  [[nodiscard]] bool contains(const stored_point& p, std::size_t& t) const {
    const exact_point q = to_cgal(p);
    for (std::size_t k = 0, stayed = 0; stayed < 3; k = (k + 1) % 3) {
      const bool moves = passes(t, k, q);
      t = moves ? hull_->neighbours[t][k] : t;
      stayed = moves ? 0 : stayed + 1;
    }
    return side(t, q) != CGAL::POSITIVE;
  }

  /// Most points lie in a ball or a column that is plainly inside. A walk for one of the rest
  /// starts where that for the one before ended, and they go in an order that keeps neighbours
  /// together.
  bool contains_all() {
    std::map<stored_point, std::uint64_t> named;
    stored_point low = stored(points_, hull_->indices[0]);
    stored_point high = low;
    for (const std::uint64_t index : hull_->indices) {
      const stored_point p = named.emplace(stored(points_, index), index).first->first;
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], p[axis]);
        high[axis] = std::max(high[axis], p[axis]);
      }
    }
    const inner_region inner = find_inner(low, high);
    std::vector<std::uint8_t> doubtful(points_.size);
    const bool firsts = for_all(points_.size, [&](std::size_t i) {
      const stored_point p = stored(points_, i);
      if (inner.holds(p)) {
        return true;
      }
      const auto twin = named.find(p);
      doubtful[i] = twin == named.end() ? 1 : 0;
      return twin == named.end() || twin->second <= i;
    });
    std::vector<std::pair<std::uint64_t, std::size_t>> rest;
    for (std::size_t i = 0; i < points_.size; ++i) {
      if (doubtful[i] != 0) {
        rest.emplace_back(inner.curve_key(stored(points_, i)), i);
      }
    }
    std::ranges::sort(rest);
    const std::size_t run = 64 + (rest.size() / 1024);
    return firsts && for_all((rest.size() + run - 1) / run, [&](std::size_t r) {
             std::size_t t = 0;
             return std::all_of(
                 rest.begin() + (r * run), rest.begin() + std::min((r + 1) * run, rest.size()),
                 [&](const auto& entry) { return contains(stored(points_, entry.second), t); });
           });
  }

  struct inner_region {
    stored_point middle;
    stored_point half;
    extended radius = 0;
    std::array<std::vector<double>, 3> cuts;  ///< Of nearly all the bounding box into columns.
    std::vector<std::uint8_t> posts;  ///< Whether the upright edge at each x and y is inside.

    [[nodiscard]] bool holds(const stored_point& p) const {
      extended square = 0;
      bool boxed = true;
      std::size_t next[3];
      for (int axis = 0; axis < 3; ++axis) {
        square += (p[axis] - middle[axis]) * (p[axis] - middle[axis]);
        next[axis] = std::ranges::upper_bound(cuts[axis], p[axis]) - cuts[axis].begin();
        boxed = boxed && next[axis] != 0 && next[axis] != cuts[axis].size() &&
                cuts[axis][next[axis] - 1] < p[axis];
      }
      for (std::size_t k = 0; k < 4 && boxed; ++k) {
        boxed = posts[((next[1] - (k / 2)) * cuts[0].size()) + next[0] - (k % 2)] != 0;
      }
      return boxed || square < radius * radius;
    }

    [[nodiscard]] std::uint64_t curve_key(const stored_point& p) const {
      std::uint64_t key = 0;
      for (int bit = 0; bit < 30; ++bit) {
        const extended place =
            std::clamp((p[bit % 3] - middle[bit % 3]) / half[bit % 3], -1.0L, 1.0L);
        key |= ((static_cast<std::uint64_t>(511 * (place + 1)) >> (bit / 3)) & 1U) << bit;
      }
      return key;
    }
  };

  void find_posts(inner_region& inner) const {
    const std::size_t across = 2 + (static_cast<std::size_t>(std::sqrt(points_.size)) / 40);
    for (int axis = 0; axis < 3; ++axis) {
      const std::size_t count = axis == 2 ? 2 : across;
      for (std::size_t k = 0; k < count; ++k) {
        const extended share = 0.996L * ((2.0L * k / (count - 1)) - 1);
        inner.cuts[axis].push_back(
            static_cast<double>(inner.middle[axis] + (share * inner.half[axis])));
      }
    }
    inner.posts.resize(across * across);
    for_all(across, [&](std::size_t row) {
      std::size_t from[2] = {};
      for (std::size_t k = 0; k < across; ++k) {
        const auto has_end = [&](int end) {
          return contains({inner.cuts[0][k], inner.cuts[1][row], inner.cuts[2][end]}, from[end]);
        };
        inner.posts[(row * across) + k] = has_end(0) && has_end(1) ? 1 : 0;
      }
      return true;
    });
  }

  [[nodiscard]] inner_region find_inner(const stored_point& low, const stored_point& high) const {
    inner_region inner{};
    for (int axis = 0; axis < 3; ++axis) {
      inner.middle[axis] = static_cast<double>((low[axis] + high[axis]) / 2);
      inner.half[axis] = (high[axis] - low[axis]) / 2;
    }
    std::size_t t = 0;
    if (points_.size < 4 * vertices_.size() || !contains(inner.middle, t)) {
      return inner;
    }
    find_posts(inner);
    double square = std::numeric_limits<double>::max();
    const exact_point middle = to_cgal(inner.middle);
    for (t = 0; t < corners_.size(); ++t) {
      const kernel::FT distance =
          CGAL::squared_distance(kernel::Plane_3{at(t, 0), at(t, 1), at(t, 2)}, middle);
      square = std::min(square, std::max(CGAL::to_interval(distance).first, 0.0));
    }
    inner.radius = 0.99999L * std::sqrt(extended{square});
    return inner;
  }

  bool measures_hold() {
    std::vector<extended> areas(corners_.size());
    const bool planes_hold = for_all(corners_.size(), [&](std::size_t t) {
      const auto normal = CGAL::normal(at(t, 0).exact(), at(t, 1).exact(), at(t, 2).exact());
      const stored_point n{rounded(normal.x()), rounded(normal.y()), rounded(normal.z())};
      const extended length = std::hypot(n[0], n[1], n[2]);
      areas[t] = length / 2;
      const plane& given = hull_->planes[facet_of_[t]];
      const stored_point p = stored(points_, hull_->triangles[t][0]);
      const extended offset = -((n[0] * p[0]) + (n[1] * p[1]) + (n[2] * p[2])) / length;
      return std::hypot(given.x - (n[0] / length), given.y - (n[1] / length),
                        given.z - (n[2] / length)) < 0x1p-50L &&
             (std::fabs(given.offset - offset) <=
                  (0x1p-49L * std::hypot(p[0], p[1], p[2])) + 2e-323L ||
              std::hypot(p[0], p[1], p[2]) > std::numeric_limits<double>::max());
    });
    for (std::size_t size = areas.size(); size > 1; size = (size + 1) / 2) {
      for (std::size_t k = 0; k < size / 2; ++k) {
        areas[k] += areas[size - 1 - k];
      }
    }
    return planes_hold && is_near(hull_->area, areas[0]) &&
           is_near(hull_->volume, rounded(six_volumes()) / 6);
  }

  detail::point_array points_;
  const hull3* hull_;
  std::vector<exact_point> vertices_;
  std::vector<triple> corners_;  ///< The triangles, as places among the vertices.
  std::vector<std::size_t> facet_of_;
  exact_point centre_;
};

}  // namespace

std::string cgal_objection(any_host_points3 points, const hull3& hull) {
  return certificate{points, hull}.objection();
}

bool cgal_agrees(any_host_points3 points, const hull3& hull) {
  // CGAL 5.5 corrupts its memory if the first point is also the last, so it gets no repeats.
  std::vector<exact_point> all = to_cgal(points);
  std::ranges::sort(all, std::less{});
  all.erase(std::ranges::unique(all, std::equal_to{}).begin(), all.end());
  std::vector<exact_point> theirs;
  std::vector<std::array<std::size_t, 3>> triangles;
  CGAL::convex_hull_3(all.begin(), all.end(), theirs, triangles);
  rational six_volumes = 0;
  for (const auto& [a, b, c] : triangles) {
    six_volumes += exact_volume(theirs[a], theirs[b], theirs[c], theirs[0]);
  }
  std::ranges::sort(theirs, std::less{});
  certificate ours{points, hull};
  // CGAL 5.5 turns the hull of just four points inside out.
  return ours.counts_fit() && ours.six_volumes() == CGAL::abs(six_volumes) &&
         std::ranges::all_of(ours.vertices(), [&](const exact_point& p) {
           return std::ranges::binary_search(theirs, p, std::less{});
         });
}

int cgal_dimension(any_host_points3 points) {
  std::vector<exact_point> basis;
  for (std::size_t i = 0; i < points.size && basis.size() < 4; ++i) {
    const exact_point p = to_cgal(stored(points, i));
    if (basis.empty() || (basis.size() == 1 && p != basis[0]) ||
        (basis.size() == 2 && !CGAL::collinear(basis[0], basis[1], p)) ||
        (basis.size() == 3 && !CGAL::coplanar(basis[0], basis[1], basis[2], p))) {
      basis.push_back(p);
    }
  }
  return static_cast<int>(basis.size()) - 1;
}

std::vector<sign> cgal_places(any_host_points3 points, const hull3& hull,
                              any_host_points3 queries) {
  certificate solid{points, hull};
  std::vector<sign> places;
  for (const exact_point& q : solid.counts_fit() ? to_cgal(queries) : std::vector<exact_point>{}) {
    CGAL::Sign highest = CGAL::NEGATIVE;
    for (std::size_t t = 0; t < hull.triangles.size() && highest != CGAL::POSITIVE; ++t) {
      highest = std::max(highest, solid.side(t, q));
    }
    places.push_back(-static_cast<sign>(highest));
  }
  return places;
}

}  // namespace taut::testing
