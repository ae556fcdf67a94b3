// What a round of culling reads: the input, the survivors of an earlier round, or a sample of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/hash.hpp>
#include <taut/core/detail/scratch.hpp>
#include <taut/core/errors.hpp>
#include <taut/geometry/detail/strided_points.hpp>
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

/// Points drawn evenly from the whole length of an array, so that sorted input does not mislead,
/// at a random place in each stretch, so that periodic input does not either.
template <any_coordinate T>
class point_sample {
 public:
  /// About `wanted` points, at least one and fewer than 2^31. Requires points.size > 0.
  point_sample(strided_points<T> points, std::size_t wanted) : points_{points}, size_{points.size} {
    const std::size_t runs = clamp(wanted / run_length, std::size_t{1}, std::size_t{1} << 24);
    if (runs * run_length < points.size) {
      size_ = runs * run_length;
      stretch_ = (points.size << fraction_bits) / runs;
    }
  }

  [[nodiscard]] TAUT_INLINE std::size_t size() const { return size_; }

  TAUT_INLINE point2<T> operator[](std::size_t k) const {
    if (stretch_ == 0) {
      return points_[k];
    }
    const std::size_t run = k / run_length;
    const std::size_t play = (stretch_ >> fraction_bits) - run_length + 1;
    const std::size_t offset = ((hash(run) >> 40) * play) >> 24;
    return points_[((run * stretch_) >> fraction_bits) + offset + (k % run_length)];
  }

 private:
  static constexpr std::size_t run_length = 8;  ///< Memory delivers neighbours at no extra cost.
  static constexpr int fraction_bits = 16;

  strided_points<T> points_;
  std::size_t size_;
  std::size_t stretch_ = 0;  ///< Points for each run, in fixed point; 0 to take all.
};

[[noreturn]] inline void throw_non_finite_point(std::uint64_t index) {
  throw invalid_input{
      "convex_hull: point " + std::to_string(index) + " has a coordinate that is NaN or infinite",
      index};
}

}  // namespace taut::detail
