// Checking a triangulation on the sphere.
#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "places/sphere_mesh.hpp"

namespace taut::places {
namespace {

using fault = triangulation_fault;

/// Seen from d, the circle turns the other way if d is inside it. An image's error grows with the
/// square of its size.
bool is_inside_circle(const std::array<degrees, 3>& corners, degrees d) {
  std::array<point2<double>, 3> images{};
  std::ranges::transform(corners, images.begin(),
                         [d](degrees at) { return bearing{d, at}.inverted(); });
  double area = 0;
  double error = 0;
  for (int k = 0; k < 3; ++k) {
    const auto [x, y] = images.at(k);
    const point2<double> from = images.at((k + 1) % 3);
    const point2<double> to = images.at((k + 2) % 3);
    area += ((from.x - x) * (to.y - y)) - ((from.y - y) * (to.x - x));
    error += place_error * (4 + (x * x) + (y * y)) * std::hypot(to.x - from.x, to.y - from.y);
  }
  return area < -3 * error;
}

struct half_edge {
  std::uint64_t from;
  std::uint64_t to;
  std::uint64_t apex;
  std::uint64_t simplex;

  [[nodiscard]] auto ends() const { return std::pair{from, to}; }
};

class sphere_checker {
 public:
  explicit sphere_checker(std::span<const degrees> points)
      : points_{points}, corners_{directions_to(points)}, firsts_(points.size()) {
    std::map<std::tuple<double, double, double>, std::uint64_t> seen;
    for (std::uint64_t i = 0; const auto [x, y, z] : corners_) {
      firsts_[i] = seen.try_emplace({x, y, z}, i).first->second;
      ++i;
    }
  }

  /// Each triangle is turned counter-clockwise. One that may be flat is taken as it comes.
  triangulation_verdict list_edges(std::span<const std::uint64_t> corners) {
    for (std::uint64_t t = 0; 3 * t < corners.size(); ++t) {
      std::array<std::uint64_t, 3> own{};
      if (std::ranges::max(corners.subspan(3 * t, 3)) >= points_.size()) {
        return {fault::not_an_input_point, t};
      }
      std::ranges::transform(corners.subspan(3 * t, 3), own.begin(),
                             [this](std::uint64_t i) { return firsts_[i]; });
      if (own[0] == own[1] || own[1] == own[2] || own[2] == own[0]) {
        return {fault::flat_simplex, t};
      }
      if (turn_of(corners_[own[0]], corners_[own[1]], corners_[own[2]]) < 0) {
        std::swap(own[0], own[1]);
      }
      for (int k = 0; k < 3; ++k) {
        edges_.push_back({own.at(k), own.at((k + 1) % 3), own.at((k + 2) % 3), t});
      }
    }
    std::ranges::stable_sort(edges_, {}, &half_edge::ends);
    const auto twice = std::ranges::adjacent_find(edges_, {}, &half_edge::ends);
    return twice == edges_.end()
               ? triangulation_verdict{}
               : triangulation_verdict{fault::overlap, twice->simplex, std::next(twice)->simplex};
  }

  [[nodiscard]] triangulation_verdict check_vertices() const {
    for (std::uint64_t i = 0; i < points_.size(); ++i) {
      if (firsts_[i] == i && !std::ranges::binary_search(edges_, i, {}, &half_edge::from)) {
        return {fault::missing_point, 0, 0, i};
      }
    }
    return {};
  }

  /// A convex rim, or none, round a disk or a sphere that is covered just once.
  [[nodiscard]] triangulation_verdict check_cover() const {
    std::map<std::uint64_t, const half_edge*> rim;
    double area = 0;
    for (const half_edge& own : edges_) {
      if (across(own) == nullptr && !rim.try_emplace(own.from, &own).second) {
        return {fault::not_convex, own.simplex};
      }
      const direction a = corners_[own.from];
      const direction b = corners_[own.to];
      const direction c = corners_[own.apex];
      area +=
          2 * std::atan2(inner(a, outer(b, c)), 1 + inner(a, b) + inner(b, c) + inner(c, a)) / 3;
    }
    for (const auto& [from, own] : rim) {
      if (const auto next = rim.find(own->to);
          next == rim.end() ||
          turn_of(corners_[from], corners_[own->to], corners_[next->second->to]) < 0) {
        return {fault::not_convex, own->simplex};
      }
    }
    std::size_t vertices = 0;
    for (std::uint64_t i = 0; i < firsts_.size(); ++i) {
      vertices += firsts_[i] == i ? 1 : 0;
    }
    const bool is_whole = (edges_.size() / 3) + rim.size() + (rim.empty() ? 4 : 2) == 2 * vertices;
    return edges_.empty() || (is_whole && area < 5 * std::numbers::pi)
               ? triangulation_verdict{}
               : triangulation_verdict{fault::not_convex};
  }

  [[nodiscard]] triangulation_verdict check_circles() const {
    for (const half_edge& own : edges_) {
      if (const half_edge* const other = own.from < own.to ? across(own) : nullptr;
          other != nullptr &&
          is_inside_circle({points_[own.from], points_[own.to], points_[own.apex]},
                           points_[other->apex])) {
        return {fault::not_delaunay, own.simplex, 0, other->apex};
      }
    }
    return {};
  }

 private:
  [[nodiscard]] const half_edge* across(const half_edge& own) const {
    const std::pair back{own.to, own.from};
    const auto found = std::ranges::lower_bound(edges_, back, {}, &half_edge::ends);
    return found != edges_.end() && found->ends() == back ? &*found : nullptr;
  }

  std::span<const degrees> points_;
  std::vector<direction> corners_;
  std::vector<std::uint64_t> firsts_;  ///< For each point, the first at its place.
  std::vector<half_edge> edges_;
};

}  // namespace

triangulation_verdict verify_on_sphere(std::span<const degrees> points,
                                       std::span<const std::uint64_t> corners) {
  sphere_checker checker{points};
  triangulation_verdict verdict = checker.list_edges(corners);
  for (const auto check : {&sphere_checker::check_vertices, &sphere_checker::check_cover,
                           &sphere_checker::check_circles}) {
    verdict = verdict.fault == fault::none ? (checker.*check)() : verdict;
  }
  return verdict;
}

}  // namespace taut::places
