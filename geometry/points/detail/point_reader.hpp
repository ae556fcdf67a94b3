// Points of any built-in type, read as one of two. A double holds every float and int32, so most
// kernels are compiled only for double and int64.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/prefetch.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/points/detail/coordinates.hpp>
#include <taut/geometry/points/detail/point_array.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>

namespace taut::detail {

template <any_coordinate W>
class point_reader {
 public:
  explicit point_reader(const point_array& layout)
      : layout_{layout},
        packed_{layout.type == coordinate_type_of<W>() && layout.plane<W>().packed()} {}

  [[nodiscard]] TAUT_INLINE std::size_t size() const { return layout_.size; }

  TAUT_INLINE point2<W> operator[](std::size_t i) const {
    if (packed_) {
      return aligned_point(static_cast<const point2<W>*>(layout_.axes[0]), i);
    }
    if constexpr (std::same_as<W, double>) {
      if (layout_.type == coordinate_type::float32) {
        return as<float>(i);
      }
      if (layout_.type == coordinate_type::int32) {
        return as<std::int32_t>(i);
      }
    }
    return as<W>(i);
  }

  /// On a GPU, starts to fetch packed points into the first cache.
  TAUT_INLINE void prefetch(std::size_t begin, std::size_t end) const {
    const auto* const points = static_cast<const point2<W>*>(layout_.axes[0]);
    for (std::size_t i = begin; packed_ && i < end; i += device_line_bytes / sizeof(*points)) {
      prefetch_on_device<1>(points + i);
    }
  }

 private:
  template <coordinate T>
  [[nodiscard]] TAUT_INLINE point2<W> as(std::size_t i) const {
    return {static_cast<W>(layout_.at<T>(i, 0)), static_cast<W>(layout_.at<T>(i, 1))};
  }

  point_array layout_;
  bool packed_;
};

template <>
class point_reader<limb_span> {
 public:
  explicit point_reader(const point_array& layout) : points_{layout.plane<limb_span>()} {}

  [[nodiscard]] std::size_t size() const { return points_.size; }
  wide_point operator[](std::size_t i) const { return points_[i]; }

 private:
  wide_points points_;
};

/// f(reader), for points that are not wide.
template <class F>
auto with_reader(const point_array& points, F f) {
  return points.fits_doubles() ? f(point_reader<double>{points})
                               : f(point_reader<std::int64_t>{points});
}

}  // namespace taut::detail
