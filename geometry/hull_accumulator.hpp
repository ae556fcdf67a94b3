// The hull of points that come in chunks.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/hull/detail/rename_vertices.hpp>
#include <taut/geometry/points/detail/gather.hpp>

namespace taut {

/// Gives the very hull that one call on all the chunks, one after the other, would give. It keeps
/// only a few times as many points as the largest hull so far had, in host memory. A call that
/// throws leaves it as it was.
template <coordinate T, int Dimension = 2>
class hull_accumulator {
  static_assert(Dimension == 2 || Dimension == 3);

 public:
  using point_type = std::conditional_t<Dimension == 2, point2<T>, point3<T>>;
  using hull_type = std::conditional_t<Dimension == 2, hull2, hull3>;

  /// The points added so far.
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// `chunk` is anything of this type and dimension that convex_hull(executor, chunk) takes. An
  /// invalid_input's index counts from the first chunk's start.
  template <class Executor, class Points>
  void add(Executor& executor, const Points& chunk) {
    const layout_type typed = detail::view_layout(chunk);
    const detail::point_layout points{typed};
    detail::host_call([&] {
      hull_accumulator part;
      part.size_ = points.size;
      try {
        part.keep(executor, points, convex_hull(executor, chunk).indices);
      } catch (const invalid_input& fault) {
        const std::uint64_t index = size_ + fault.index().value_or(0);
        throw invalid_input{"convex_hull: point " + std::to_string(index) +
                                " has a coordinate that is NaN or infinite",
                            index};
      }
      if constexpr (std::same_as<Executor, cpu>) {
        threads_ = executor.threads();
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
  [[nodiscard]] hull_type hull() const {
    hull_type found = hull_of_kept();
    detail::rename_vertices(found, indices_);
    return found;
  }

  /// The coordinates of the points at hull().indices.
  [[nodiscard]] std::vector<point_type> vertices() const {
    return detail::host_call([&] { return picked(points_, hull_of_kept()); });
  }

 private:
  using layout_type =
      std::conditional_t<Dimension == 2, detail::strided_points<T>, detail::strided_points3<T>>;

  template <class Value>
  static std::vector<Value> picked(const std::vector<Value>& values, const hull_type& chosen) {
    std::vector<Value> some(chosen.indices.size());
    std::ranges::transform(chosen.indices, some.begin(),
                           [&](std::uint64_t i) { return values[i]; });
    return some;
  }

  template <class Executor>
  void keep(Executor& /*executor*/, const detail::point_layout& points,
            std::vector<std::uint64_t> indices) {
    indices_ = std::move(indices);
    points_.resize(indices_.size());
    for (std::size_t k = 0; k < indices_.size(); ++k) {
      points.copy_point(indices_[k], Dimension, reinterpret_cast<std::byte*>(&points_[k]));
    }
  }

  void keep(gpu& executor, const detail::point_layout& points,
            const device_buffer<std::uint64_t>& indices) {
    indices_ = indices.to_host();
    points_.resize(indices_.size());
    detail::fetch_points(executor, points, Dimension, indices, points_.data());
  }

  /// Of equal points, the one from the earliest chunk is kept first, and so wins. In 3D all are in
  /// the order of their indices, on which that of the facets depends.
  [[nodiscard]] hull_type hull_of_kept() const {
    cpu host{threads_};
    return convex_hull(host, points_);
  }

  void settle() {
    const hull_type found = hull_of_kept();
    auto points = picked(points_, found);
    indices_ = picked(indices_, found);
    points_ = std::move(points);
    settled_ = points_.size();
  }

  std::vector<point_type> points_;
  std::vector<std::uint64_t> indices_;
  std::size_t settled_ = 0;  ///< Of the points kept, how many were vertices at the last look.
  std::uint64_t size_ = 0;
  unsigned threads_ = 0;  ///< Its own hulls take no more than the last cpu executor had.
};

}  // namespace taut
