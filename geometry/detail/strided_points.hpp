#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/host_device.hpp>
#include <taut/geometry/point.hpp>

namespace taut::detail {

/// Points in any regular layout, in host or device memory.
template <coordinate T>
struct strided_points {
  const T* x = nullptr;
  const T* y = nullptr;
  std::size_t size = 0;
  std::size_t stride = 1;  ///< From one point to the next, in coordinates.

  TAUT_INLINE point2<T> operator[](std::size_t i) const { return {x[i * stride], y[i * stride]}; }

  /// Whether the layout is x0 y0 x1 y1 ...
  [[nodiscard]] bool interleaved() const { return stride == 2 && y == x + 1; }

  /// Whether one aligned load can fetch a point.
  [[nodiscard]] bool packed() const {
    return interleaved() && reinterpret_cast<std::uintptr_t>(x) % (2 * sizeof(T)) == 0;
  }
};

template <coordinate T>
strided_points<T> strided(const point2<T>* points, std::size_t size) {
  static_assert(sizeof(point2<T>) == 2 * sizeof(T));
  const auto* const x = reinterpret_cast<const T*>(points);
  return {.x = x, .y = size == 0 ? x : x + 1, .size = size, .stride = 2};
}

}  // namespace taut::detail
