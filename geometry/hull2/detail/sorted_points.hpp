#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull2/detail/point_source.hpp>
#include <taut/geometry/predicates/detail/cascade.hpp>

namespace taut::detail {

/// The chains that a point may be a vertex of.
struct chain_membership {
  bool lower = false;
  bool upper = false;
};

/// Candidates in lexicographic order, at least one. The hull's lower and upper chains both run from
/// the first to the last.
template <coordinate T>
struct sorted_points {
  const indexed_pair<T>* items;
  std::size_t size;

  TAUT_INLINE point2<T> operator[](std::size_t position) const { return point_of(items[position]); }

  /// The line between the two ends tells the chains apart. Of equal points, just the first takes
  /// part, which has the lowest index.
  [[nodiscard]] TAUT_INLINE chain_membership membership(std::size_t position) const {
    const sorted_points& points = *this;
    const point2<T> p = points[position];
    if (position != 0 && coincide(p, points[position - 1])) {
      return {};
    }
    if (position == 0 || coincide(p, points[size - 1])) {
      return {.lower = true, .upper = true};
    }
    const sign lies = orientation(points[0], points[size - 1], p);
    return {.lower = lies == sign::negative, .upper = lies == sign::positive};
  }
};

/// Where a hull's vertices go, in ring order.
template <coordinate T>
struct ring_output {
  std::uint64_t* indices;
  point2<T>* points;

  TAUT_INLINE void put(std::size_t place, const indexed_pair<T>& vertex) const {
    indices[place] = vertex.index;
    points[place] = point_of(vertex);
  }
};

}  // namespace taut::detail
