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

/// Candidates with their coordinates beside them. Wide ones have a form of their own.
template <any_coordinate T>
struct candidate_list {
  const indexed_pair<T>* items;
  std::size_t size;

  TAUT_INLINE point2<T> operator[](std::size_t position) const { return point_of(items[position]); }
};

/// Candidates in lexicographic order, at least one. The hull's lower and upper chains both run from
/// the first to the last.
template <any_coordinate T>
struct sorted_points : candidate_list<T> {
  /// The line between the two ends tells the chains apart. Of equal points, just the first takes
  /// part, which has the lowest index.
  [[nodiscard]] TAUT_INLINE chain_membership membership(std::size_t position) const {
    const sorted_points& points = *this;
    const point2<T> p = points[position];
    if (position != 0 && coincide(p, points[position - 1])) {
      return {};
    }
    if (position == 0 || coincide(p, points[this->size - 1])) {
      return {.lower = true, .upper = true};
    }
    const sign lies = orientation(points[0], points[this->size - 1], p);
    return {.lower = lies == sign::negative, .upper = lies == sign::positive};
  }
};

/// Where a hull's vertices go, in ring order.
template <any_coordinate T>
struct ring_output {
  std::uint64_t* indices;
  point2<T>* points;

  TAUT_INLINE void put(std::size_t place, const candidate_list<T>& from,
                       std::size_t position) const {
    const indexed_pair<T> vertex = from.items[position];
    indices[place] = vertex.index;
    points[place] = point_of(vertex);
  }
};

}  // namespace taut::detail
