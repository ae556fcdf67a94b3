// Arrays of points and integers with their types reduced to tags, for kernels to take.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <taut/arith/detail/dyadic.hpp>
#include <taut/arith/detail/limbs.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>

namespace taut::detail {

template <any_coordinate T>
constexpr coordinate_type coordinate_type_of() {
  if (std::floating_point<T>) {
    return sizeof(T) == 8 ? coordinate_type::float64 : coordinate_type::float32;
  }
  if (std::integral<T>) {
    return sizeof(T) == 8 ? coordinate_type::int64 : coordinate_type::int32;
  }
  return coordinate_type::wide;
}

/// f(T{}), for a type that is not wide. Every choice by a coordinate's type goes through here.
TAUT_CALLS_ANYTHING
template <class F>
TAUT_INLINE auto with_coordinate_type(coordinate_type type, F f) {
  if (type == coordinate_type::float64) {
    return f(double{});
  }
  if (type == coordinate_type::float32) {
    return f(float{});
  }
  return type == coordinate_type::int32 ? f(std::int32_t{}) : f(std::int64_t{});
}

/// The numbers that stand for some points, in any regular layout.
struct point_array {
  const void* axes[3] = {};
  std::size_t size = 0;
  std::size_t stride = 1;  ///< From one point to the next, in coordinates or in limbs.
  int dimension = 2;
  coordinate_type type = coordinate_type::float64;
  int limbs = 1;

  /// `count` points, interleaved.
  template <coordinate T>
  static point_array of(const T* coordinates, std::size_t count, int dimension) {
    return point_array{.dimension = dimension, .type = coordinate_type_of<T>()}.copies_at(
        coordinates, count);
  }

  [[nodiscard]] TAUT_INLINE bool is_wide() const { return type == coordinate_type::wide; }

  [[nodiscard]] TAUT_INLINE bool is_floating() const {
    return type == coordinate_type::float64 || type == coordinate_type::float32;
  }

  /// Whether a double holds every value of the type.
  [[nodiscard]] bool fits_doubles() const {
    return is_floating() || type == coordinate_type::int32;
  }

  /// The first two axes. T is the coordinates' own type.
  template <any_coordinate T>
  [[nodiscard]] TAUT_INLINE strided_points<T> plane() const {
    using word = strided_points<T>::word;
    strided_points<T> points{static_cast<const word*>(axes[0]), static_cast<const word*>(axes[1]),
                             size, stride};
    if constexpr (!coordinate<T>) {
      points.limbs = limbs;
    }
    return points;
  }

  template <coordinate T>
  [[nodiscard]] TAUT_INLINE T at(std::uint64_t row, int axis) const {
#ifdef __CUDA_ARCH__  // An index that is not a constant would keep a copy of all this in memory.
    const void* const later = axis == 1 ? axes[1] : axes[2];
    return static_cast<const T*>(axis == 0 ? axes[0] : later)[row * stride];
#else
    return static_cast<const T*>(axes[axis])[row * stride];
#endif
  }

  /// Returns false for NaN and infinity.
  TAUT_INLINE bool read_exactly(std::uint64_t row, int axis, dyadic& number) const {
    return with_coordinate_type(type, [&](auto stored) {
      const auto value = at<decltype(stored)>(row, axis);
      number = decode(value);
      return is_finite(value);
    });
  }

  TAUT_INLINE bool read_exactly(std::uint64_t row, int axis, limb_span& number) const {
    number = {static_cast<const std::uint64_t*>(axes[axis]) + (row * stride), limbs};
    return true;
  }

  [[nodiscard]] std::size_t word_bytes() const {
    return type == coordinate_type::float32 || type == coordinate_type::int32 ? 4 : 8;
  }
  [[nodiscard]] std::size_t coordinate_bytes() const { return word_bytes() * limbs; }

  [[nodiscard]] const std::byte* address(std::uint64_t row, int axis) const {
    return static_cast<const std::byte*>(axes[axis]) + (row * stride * word_bytes());
  }

  [[nodiscard]] std::size_t point_bytes() const { return dimension * coordinate_bytes(); }

  void copy_point(std::uint64_t row, std::byte* target) const {
    for (int axis = 0; axis < dimension; ++axis) {
      std::memcpy(target + (axis * coordinate_bytes()), address(row, axis), coordinate_bytes());
    }
  }

  /// Whether the layout is x0 y0 x1 y1 ..., or the same with z.
  [[nodiscard]] bool interleaved() const { return size != 0 && copies_at(axes[0], size) == *this; }

  /// `count` such points, interleaved at `copies`.
  [[nodiscard]] point_array copies_at(const void* copies, std::size_t count) const {
    point_array moved{{},        count, static_cast<std::size_t>(dimension) * limbs,
                      dimension, type,  limbs};
    for (int axis = 0; axis < dimension && count != 0; ++axis) {
      moved.axes[axis] = static_cast<const std::byte*>(copies) + (axis * coordinate_bytes());
    }
    return moved;
  }

  /// The `count` points from `first` on.
  [[nodiscard]] point_array rows(std::size_t first, std::size_t count) const {
    point_array some = *this;
    for (int axis = 0; axis < dimension && count != 0; ++axis) {
      some.axes[axis] = address(first, axis);
    }
    some.size = count;
    return some;
  }

  friend bool operator==(const point_array&, const point_array&) = default;
};

/// Integers of 32 or 64 bits. Negative ones read as huge.
struct integer_array {
  const void* data = nullptr;
  std::size_t size = 0;
  int bytes = 8;
  bool is_signed = false;

  template <std::integral T>
  static integer_array of(const T* integers, std::size_t count) {
    static_assert(sizeof(T) == 4 || sizeof(T) == 8, "indices have 32 or 64 bits");
    return {integers, count, sizeof(T), std::is_signed_v<T>};
  }

  TAUT_INLINE std::uint64_t operator[](std::size_t i) const {
    if (bytes == 8) {
      return static_cast<const std::uint64_t*>(data)[i];
    }
    const std::uint32_t value = static_cast<const std::uint32_t*>(data)[i];
    return is_signed ? std::int64_t{static_cast<std::int32_t>(value)} : std::int64_t{value};
  }

  /// Those from `first` on, if there are any.
  [[nodiscard]] integer_array from(std::size_t first) const {
    return first >= size ? integer_array{}
                         : integer_array{static_cast<const std::byte*>(data) + (first * bytes),
                                         size - first, bytes, is_signed};
  }
};

}  // namespace taut::detail
