// The hull of points that come in chunks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/convex_hull.hpp>

namespace taut {
namespace detail {

/// points[indices[i]] for every i, from device memory.
template <coordinate T>
std::vector<point2<T>> fetch_points(gpu& executor, strided_points<T> points,
                                    device_span<const std::uint64_t> indices);

}  // namespace detail

/// Gives the very hull that one call on all the chunks, one after the other, would give. It keeps
/// only a few times as many points as the largest hull so far had, in host memory. A call that
/// throws leaves it as it was.
template <coordinate T>
class hull_accumulator {
 public:
  /// The points added so far.
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// `chunk` is anything that convex_hull(executor, chunk) takes. An invalid_input's index counts
  /// from the first chunk's start.
  template <class Executor, class Points>
  void add(Executor& executor, const Points& chunk) {
    const detail::strided_points<T> points = detail::view_layout(chunk);
    detail::host_call([&] {
      hull_accumulator part;
      part.size_ = points.size;
      try {
        part.keep(executor, points, convex_hull(executor, chunk));
      } catch (const invalid_input& fault) {
        const std::uint64_t index = size_ + fault.index().value_or(0);
        throw invalid_input{"convex_hull: point " + std::to_string(index) +
                                " has a coordinate that is NaN or infinite",
                            index};
      }
      merge(part);
    });
  }

  /// As if the chunks of `later` were added now, so its indices go up by size().
  void merge(const hull_accumulator& later) {
    detail::host_call([&] {
      if (points_.size() > 2 * settled_) {
        settle();
      }
      const std::size_t added = later.points_.size();
      if (const std::size_t wanted = points_.size() + added;
          wanted > std::min(points_.capacity(), indices_.capacity())) {
        points_.reserve(wanted + points_.size());
        indices_.reserve(wanted + points_.size());
      }
      for (std::size_t k = 0; k < added; ++k) {
        points_.push_back(later.points_[k]);
        indices_.push_back(size_ + later.indices_[k]);
      }
      size_ += later.size_;
    });
  }

  /// With indices into all the points added.
  [[nodiscard]] hull2 hull() const {
    hull2 found = hull_of_kept();
    for (std::uint64_t& index : found.indices) {
      index = indices_[index];
    }
    return found;
  }

  /// The coordinates of hull()'s vertices, in its order.
  [[nodiscard]] std::vector<point2<T>> vertices() const { return picked(points_, hull_of_kept()); }

 private:
  template <class Values>
  static auto picked(const Values& values, const hull2& chosen) {
    std::vector<std::decay_t<decltype(values[0])>> some(chosen.indices.size());
    std::ranges::transform(chosen.indices, some.begin(),
                           [&](std::uint64_t i) { return values[i]; });
    return some;
  }

  template <class Executor>
  void keep(Executor& /*executor*/, detail::strided_points<T> points, hull2 found) {
    points_ = picked(points, found);
    indices_ = std::move(found.indices);
  }

  void keep(gpu& executor, detail::strided_points<T> points, const device_hull2& found) {
    points_ = detail::fetch_points(executor, points, found.indices);
    indices_ = found.indices.to_host();
  }

  /// Of equal points, the one from the earliest chunk is kept first, and so wins.
  [[nodiscard]] hull2 hull_of_kept() const {
    cpu host;
    return convex_hull(host, points_);
  }

  void settle() {
    const hull2 found = hull_of_kept();
    auto points = picked(points_, found);
    indices_ = picked(indices_, found);
    points_ = std::move(points);
    settled_ = points_.size();
  }

  std::vector<point2<T>> points_;
  std::vector<std::uint64_t> indices_;
  std::size_t settled_ = 0;  ///< Of the points kept, how many were vertices at the last look.
  std::uint64_t size_ = 0;
};

}  // namespace taut
