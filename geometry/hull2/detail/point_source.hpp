// What a round of culling reads: the input, the survivors of an earlier round, or a sample of them.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/scratch.hpp>
#include <taut/core/errors.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/sample_rows.hpp>
#include <taut/geometry/points/detail/strided_points.hpp>
#include <taut/sort/detail/indexed_pair.hpp>

namespace taut::detail {

/// Points that may be vertices, each with its index in the input.
template <coordinate T>
using candidates = scratch<indexed_pair<T>>;

template <coordinate T>
TAUT_INLINE point2<T> point_of(const indexed_pair<T>& candidate) {
  return {candidate.x, candidate.y};
}

template <coordinate T>
struct point_source {
  strided_points<T> points;
  const indexed_pair<T>* survivors = nullptr;  ///< What `points` looks into; null for the input.

  /// The candidate for p, which is points[i].
  [[nodiscard]] TAUT_INLINE indexed_pair<T> candidate(point2<T> p, std::size_t i) const {
    return {p.x, p.y, survivors == nullptr ? i : survivors[i].index};
  }

  TAUT_INLINE indexed_pair<T> operator[](std::size_t i) const { return candidate(points[i], i); }
};

/// Requires at least one survivor.
template <coordinate T>
point_source<T> source_of(const candidates<T>& survivors) {
  const indexed_pair<T>* const first = survivors.data();
  return {.points = {.x = &first->x,
                     .y = &first->y,
                     .size = survivors.size(),
                     .stride = sizeof(indexed_pair<T>) / sizeof(T)},
          .survivors = first};
}

/// The points at some sample_rows.
template <any_coordinate T>
class point_sample {
 public:
  point_sample(strided_points<T> points, std::size_t wanted)
      : points_{points}, rows_{points.size, wanted} {}

  /// All of the points.
  explicit point_sample(strided_points<T> points) : point_sample{points, 2 * points.size} {}

  [[nodiscard]] TAUT_INLINE std::size_t size() const { return rows_.size(); }
  TAUT_INLINE point2<T> operator[](std::size_t k) const { return points_[rows_[k]]; }

 private:
  strided_points<T> points_;
  sample_rows rows_;
};

}  // namespace taut::detail
