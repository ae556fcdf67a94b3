// A convex ring in CGAL's kernel over exact rationals, measured by trying everything.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <taut/geometry/measure.hpp>

namespace taut::testing {

/// long double holds every coordinate of every type exactly.
using exact_point = point2<long double>;

template <class T>
exact_point exactly(point2<T> p) {
  return {static_cast<long double>(p.x), static_cast<long double>(p.y)};
}

template <class T>
std::vector<exact_point> ring_of(const std::vector<point2<T>>& points,
                                 std::span<const std::uint64_t> indices) {
  std::vector<exact_point> ring;
  for (const std::uint64_t index : indices) {
    ring.push_back(exactly(points[index]));
  }
  return ring;
}

/// The ring may be flat, and may repeat vertices.
sign cgal_place(const std::vector<exact_point>& ring, exact_point query);

/// Each number within an ulp, and the true corners. Requires a vertex.
hull_measures cgal_measures(const std::vector<exact_point>& ring,
                            std::span<const std::uint64_t> indices);

}  // namespace taut::testing
