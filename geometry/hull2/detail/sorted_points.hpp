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

  /// In place of the items, where these are null. The points are aligned to their size.
  const point2<T>* points = nullptr;
  const std::uint32_t* rows = nullptr;

  TAUT_INLINE point2<T> operator[](std::size_t position) const {
    if (items != nullptr) {
      return point_of(items[position]);
    }
    return aligned_point(points, position);
  }

  [[nodiscard]] TAUT_INLINE std::uint64_t index(std::size_t position) const {
    return items != nullptr ? items[position].index : rows[position];
  }
};

/// Candidates in lexicographic order, at least one. The hull's lower and upper chains both run from
/// the first to the last.
template <any_coordinate T>
struct sorted_points : candidate_list<T> {
  /// The line between the two ends tells the chains apart. Of equal points, just the first takes
  /// part, which has the lowest index.
  [[nodiscard]] TAUT_INLINE chain_membership membership(std::size_t position) const {
    return membership(position, (*this)[position], before(position));
  }

  /// The first point is its own.
  [[nodiscard]] TAUT_INLINE point2<T> before(std::size_t position) const {
    return (*this)[position == 0 ? 0 : position - 1];
  }

  /// The same for a caller that has loaded p, at `position`, and the point before it.
  [[nodiscard]] TAUT_INLINE chain_membership membership(std::size_t position, point2<T> p,
                                                        point2<T> previous) const {
    if (position != 0 && coincide(p, previous)) {
      return {};
    }
    const point2<T> last = (*this)[this->size - 1];
    if (position == 0 || coincide(p, last)) {
      return {.lower = true, .upper = true};
    }
    const sign lies = orientation((*this)[0], last, p);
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
    const point2<T> vertex = from[position];
    indices[place] = from.index(position);
    aligned_point(points, place) = vertex;
  }
};

}  // namespace taut::detail
