#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/host_device.hpp>
#include <taut/geometry/point.hpp>

namespace taut::detail {

struct limb_span;

/// The limbs of the widest coordinate.
constexpr int most_limbs = 128;

/// What the algorithms take as a coordinate: a built-in number, or a wide integer where it lies.
template <class T>
concept any_coordinate = coordinate<T> || std::same_as<T, limb_span>;

/// Points in any regular layout, in host or device memory. Wide ones have a form of their own.
template <any_coordinate T>
struct strided_points {
  using word = T;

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

  /// The layout of `count` points, one after the other.
  [[nodiscard]] strided_points copies_at(const word* words, std::size_t count) const {
    return {.x = words, .y = count == 0 ? words : words + 1, .size = count, .stride = 2};
  }
};

template <coordinate T>
strided_points<T> strided(const point2<T>* points, std::size_t size) {
  static_assert(sizeof(point2<T>) == 2 * sizeof(T));
  return strided_points<T>{}.copies_at(reinterpret_cast<const T*>(points), size);
}

}  // namespace taut::detail
