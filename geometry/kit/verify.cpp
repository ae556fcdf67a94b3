#include <taut/geometry/kit/verify.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <utility>

#include <taut/geometry/kit/detail/verdicts.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {
namespace {

template <class W>
class ring_check {
 public:
  explicit ring_check(std::vector<point2<W>> ring) : ring_{std::move(ring)} {
    const std::size_t size = ring_.size();
    for (std::size_t i = 0; i < size; ++i) {
      if (i == 0 || ring_[i] != ring_[i - 1]) {
        places_.push_back(i);
      } else if (i + 1 < size || ring_[i] != ring_[0]) {
        verdict_.redundant.push_back(i);
      }
    }
    if (places_.size() > 1 && ring_[places_.back()] == ring_[0]) {
      if (places_.back() + 1 < size) {
        verdict_.redundant.push_back(places_.back());
      }
      places_.pop_back();
    }
    const auto first = std::ranges::min_element(
        places_, [](point2<W> a, point2<W> b) { return precedes(a, b); },
        [&](std::size_t i) { return ring_[i]; });
    std::ranges::rotate(places_, first);
  }

  hull_verdict run(any_executor executor, const any_host_points2& points) {
    std::vector<point2<W>> corners = find_corners();
    std::ranges::sort(verdict_.redundant);
    if (verdict_.fault != hull_fault::none) {
      return verdict_;
    }
    if (verdict_.clockwise) {
      std::reverse(corners.begin() + 1, corners.end());
    }
    hull2 hull;
    hull.indices.resize(corners.size());
    std::iota(hull.indices.begin(), hull.indices.end(), std::uint64_t{0});
    blame_first_outside(executor, corners, hull, points, verdict_);
    return verdict_;
  }

 private:
  [[nodiscard]] point2<W> at(std::size_t k) const { return ring_[places_[k % places_.size()]]; }

  [[nodiscard]] sign turn_at(std::size_t k) const {
    return orientation(at(k + places_.size() - 1), at(k), at(k + 1));
  }

  [[nodiscard]] bool reverses_at(std::size_t k) const {
    return precedes(at(k + places_.size() - 1), at(k)) != precedes(at(k), at(k + 1));
  }

  void blame(hull_fault fault, std::size_t k) {
    if (verdict_.fault == hull_fault::none || fault < verdict_.fault) {
      verdict_.fault = fault;
      verdict_.vertex = places_[k];
    }
  }

  /// A ring is convex if it always turns one way, and its lexicographic order reverses just twice.
  /// It starts at its first point in that order, where a simple ring turns as it goes round.
  std::vector<point2<W>> find_corners() {
    const std::size_t size = places_.size();
    sign direction = sign::zero;
    for (std::size_t k = 0; k < size && direction == sign::zero; ++k) {
      direction = turn_at(k);
    }
    verdict_.clockwise = direction == sign::negative;
    std::vector<point2<W>> corners;
    int reversals = 0;
    for (std::size_t k = 0; k < size; ++k) {
      const sign turn = turn_at(k);
      const bool reverses = size == 1 || reverses_at(k);
      if (turn == sign::zero && !reverses) {
        verdict_.redundant.push_back(places_[k]);
      } else if (turn != direction) {
        blame(hull_fault::reflex_turn, k);
      } else {
        corners.push_back(at(k));
      }
      if (reverses && ++reversals == 3) {
        blame(hull_fault::winds_twice, k);
      }
    }
    return corners;
  }

  std::vector<point2<W>> ring_;
  std::vector<std::size_t> places_;  ///< Of the vertices that differ from the one before.
  hull_verdict verdict_;
};

}  // namespace
}  // namespace taut::detail

namespace taut {

hull_verdict verify_hull(any_executor executor, any_host_points2 points, any_host_integers ring) {
  using namespace detail;
  return host_call("verify_hull", [&] {
    const auto numbers = checked_image(executor, "verify_hull", points);
    return with_reader(numbers.points, [&]<class W>(point_reader<W> reader) {
      std::vector<point2<W>> vertices(ring.size);
      for (std::size_t k = 0; k < ring.size; ++k) {
        if (ring[k] >= points.size) {
          return stranger_at(k);
        }
        vertices[k] = reader[ring[k]];
      }
      return ring_check<W>{std::move(vertices)}.run(executor, any_host_points2{numbers.points});
    });
  });
}

hull_verdict verify_hull(any_executor executor, any_host_points2 points, any_host_points2 ring) {
  return verify_hull(executor, points,
                     detail::match_vertices(executor, "verify_hull", points, ring));
}

}  // namespace taut
