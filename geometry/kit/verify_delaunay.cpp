// Positive simplices that meet in pairs from opposite sides cover each place as often as their free
// facets wind round it. If those are the hull's boundary, that is once. Such a triangulation is
// Delaunay if each pair of neighbours is.
#include <taut/geometry/kit/verify_delaunay.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include <taut/geometry/kit/detail/verdicts.hpp>
#include <taut/geometry/predicates.hpp>
#include <taut/geometry/unique.hpp>

namespace taut::detail {
namespace {

template <int D>
class triangulation_check {
 public:
  triangulation_check(any_executor executor, const any_host_points& points)
      : executor_{executor}, points_{points}, distinct_{unique(executor, points)} {}

  triangulation_verdict run(integer_array corners) {
    std::ignore = take(corners) && orient() && pair_facets() && has_all_points() && bounds_hull() &&
                  has_empty_spheres();
    return verdict_;
  }

 private:
  using fault = triangulation_fault;
  using facet = std::conditional_t<D == 2, point2<std::int32_t>, point3<std::int32_t>>;

  bool blame(fault kind, std::uint64_t simplex) {
    verdict_.fault = kind;
    verdict_.simplex = simplex;
    return false;
  }

  bool take(integer_array corners) {
    simplices_.resize(corners.size / (D + 1));
    for (std::size_t k = 0; k < corners.size; ++k) {
      if (corners[k] >= points_.size) {
        return blame(fault::not_an_input_point, k / (D + 1));
      }
      simplices_[k / (D + 1)].at(k % (D + 1)) =
          static_cast<std::int32_t>(distinct_.first[distinct_.inverse[corners[k]]]);
    }
    return true;
  }

  bool orient() {
    std::vector<sign> signs(simplices_.size());
    if constexpr (D == 2) {
      orient2d.indexed(executor_, points_, simplices_, signs);
    } else {
      orient3d.indexed(executor_, points_, simplices_, signs);
    }
    for (std::size_t t = 0; t < signs.size(); ++t) {
      if (signs[t] == sign::zero) {
        return blame(fault::flat_simplex, t);
      }
      std::swap(simplices_[t][0], simplices_[t][signs[t] == sign::negative ? 1 : 0]);
    }
    return true;
  }

  /// Facet (D + 1) t + k lies opposite corner k. Its corners, turned to face away from that.
  [[nodiscard]] std::array<std::int32_t, D> corners_of(std::size_t f) const {
    std::array<std::int32_t, D> own{};
    for (std::size_t k = 0; k < D; ++k) {
      own.at(k) = simplices_[f / (D + 1)].at(k + (k >= f % (D + 1) ? 1 : 0));
    }
    std::swap(own[0], own.at(f % (D + 1) % 2));
    return own;
  }

  bool pair_facets() {
    std::vector<facet> keys((D + 1) * simplices_.size());
    std::vector<bool> is_odd(keys.size());
    for (std::size_t f = 0; f < keys.size(); ++f) {
      auto own = corners_of(f);
      is_odd[f] = ((own[0] > own[1]) != (D == 3 && own[0] > own[D - 1])) != (own[1] > own[D - 1]);
      std::ranges::sort(own);
      keys[f] = std::bit_cast<facet>(own);
    }
    const std::vector<std::uint64_t> order = sorted_indices(executor_, keys);
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
      for (end = first + 1; end < order.size() && keys[order[end]] == keys[order[first]]; ++end) {
        for (std::size_t k = first; k < end; ++k) {
          if (is_odd[order[k]] == is_odd[order[end]]) {
            verdict_.other = order[end] / (D + 1);
            return blame(fault::overlap, order[k] / (D + 1));
          }
        }
      }
      end == first + 1 ? free_.push_back(order[first])
                       : pairs_.push_back({order[first], order[first + 1]});
    }
    std::ranges::sort(free_);
    std::ranges::sort(pairs_);
    return true;
  }

  bool has_all_points() {
    if (simplices_.empty() && convex_hull(executor_, points_).dimension < D) {
      return false;
    }
    std::vector<bool> is_corner(points_.size);
    for (const auto& own : simplices_) {
      std::ranges::for_each(own, [&](std::int32_t corner) { is_corner[corner] = true; });
    }
    for (; verdict_.point < points_.size; ++verdict_.point) {
      if (!is_corner[distinct_.first[distinct_.inverse[verdict_.point]]]) {
        return blame(fault::missing_point, 0);
      }
    }
    verdict_.point = 0;
    return true;
  }

  bool bounds_hull() {
    std::vector<std::int32_t> corners;
    hull_verdict boundary;
    if constexpr (D == 2) {
      // The edges make closed paths, since they bound something. There must be just one.
      std::map<std::int32_t, std::size_t> leaving;
      for (const std::size_t f : free_) {
        if (!leaving.try_emplace(corners_of(f)[0], f).second) {
          return blame(fault::not_convex, f / 3);
        }
      }
      std::vector<std::size_t> path;
      for (auto next = leaving.find(corners_of(free_[0])[0]); next != leaving.end();
           next = leaving.find(corners_of(path.back())[1])) {
        corners.push_back(next->first);
        path.push_back(next->second);
        leaving.erase(next);
      }
      if (!leaving.empty()) {
        return blame(fault::not_convex, leaving.begin()->second / 3);
      }
      free_ = std::move(path);
      boundary = verify_hull(executor_, points_, corners);
    } else {
      for (const std::size_t f : free_) {
        std::ranges::copy(corners_of(f), std::back_inserter(corners));
      }
      boundary = verify_mesh(executor_, points_,
                             any_host_triangles{integer_array::of(corners.data(), corners.size())});
      boundary.vertex /= 3;
    }
    return (boundary.fault == hull_fault::none && !boundary.mixed) ||
           blame(fault::not_convex, free_[boundary.vertex] / (D + 1));
  }

  bool has_empty_spheres() {
    std::vector<std::array<std::int32_t, D + 2>> tests(pairs_.size());
    for (std::size_t k = 0; k < tests.size(); ++k) {
      const auto [own, across] = pairs_[k];
      std::ranges::copy(simplices_[own / (D + 1)], tests[k].begin());
      tests[k].back() = simplices_[across / (D + 1)].at(across % (D + 1));
    }
    std::vector<sign> signs(tests.size());
    if constexpr (D == 2) {
      incircle.indexed(executor_, points_, tests, signs);
    } else {
      insphere.indexed(executor_, points_, tests, signs);
    }
    verdict_.ties = std::ranges::count(signs, sign::zero);
    const std::size_t inside = std::ranges::find(signs, sign::positive) - signs.begin();
    verdict_.point = inside == signs.size() ? 0 : tests[inside].back();
    return inside == signs.size() || blame(fault::not_delaunay, pairs_[inside][0] / (D + 1));
  }

  any_executor executor_;
  any_points<memory_space::host, D> points_;
  unique_points distinct_;
  std::vector<std::array<std::int32_t, D + 1>> simplices_;
  std::vector<std::size_t> free_;
  std::vector<std::array<std::size_t, 2>> pairs_;
  triangulation_verdict verdict_;
};

}  // namespace
}  // namespace taut::detail

namespace taut {

triangulation_verdict verify_delaunay(any_executor executor, any_host_points points,
                                      any_host_integers corners) {
  constexpr const char* name = "verify_delaunay";
  return detail::host_call(name, [&] {
    detail::require_geometric(name, points);
    detail::require_built_in(name, points);
    detail::require_finite(detail::host_of(executor), name, "point", points);
    if (points.size > std::size_t{std::numeric_limits<std::int32_t>::max()} ||
        corners.size % (points.dimension + 1) != 0) {
      throw invalid_input{name + (": " + std::to_string(corners.size)) +
                          " corners are not whole simplices of fewer than 2^31 points"};
    }
    return points.dimension == 2 ? detail::triangulation_check<2>{executor, points}.run(corners)
                                 : detail::triangulation_check<3>{executor, points}.run(corners);
  });
}

triangulation_verdict verify_delaunay(any_executor executor, any_host_points points,
                                      any_host_points vertices, any_host_integers corners) {
  return verify_delaunay(
      executor, points,
      detail::match_corners(executor, "verify_delaunay", points, vertices, corners));
}

}  // namespace taut
