// Arrays of points and integers with their types reduced to tags, for compiled calls to take.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include <taut/arith/detail/dyadic.hpp>
#include <taut/core/detail/arrays.hpp>
#include <taut/geometry/point_view.hpp>

namespace taut::detail {

enum class coordinate_kind : std::uint8_t { float64, float32, int32, int64, wide };

template <any_coordinate T>
constexpr coordinate_kind coordinate_kind_of() {
  if (std::floating_point<T>) {
    return sizeof(T) == 8 ? coordinate_kind::float64 : coordinate_kind::float32;
  }
  if (std::integral<T>) {
    return sizeof(T) == 8 ? coordinate_kind::int64 : coordinate_kind::int32;
  }
  return coordinate_kind::wide;
}

/// f(T{}), for a kind that is not wide.
TAUT_CALLS_ANYTHING
template <class F>
TAUT_INLINE auto with_coordinate_type(coordinate_kind kind, F f) {
  if (kind == coordinate_kind::float64) {
    return f(double{});
  }
  if (kind == coordinate_kind::float32) {
    return f(float{});
  }
  return kind == coordinate_kind::int32 ? f(std::int32_t{}) : f(std::int64_t{});
}

struct point_layout {
  const void* axes[3] = {};
  std::size_t size = 0;
  std::size_t stride = 1;  ///< From one point to the next, in coordinates or in limbs.
  coordinate_kind kind = coordinate_kind::float64;
  int limbs = 1;

  point_layout() = default;

  template <any_coordinate T>
  explicit point_layout(const strided_points<T>& points, const void* z = nullptr)
      : axes{points.x, points.y, z},
        size{points.size},
        stride{points.stride},
        kind{coordinate_kind_of<T>()} {
    if constexpr (!coordinate<T>) {
      limbs = points.limbs;
    }
  }

  template <any_coordinate T>
  explicit point_layout(const strided_points3<T>& points) : point_layout{points.plane, points.z} {}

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
    return static_cast<const T*>(axes[axis])[row * stride];
  }

  /// Returns false for NaN and infinity.
  TAUT_INLINE bool read_exactly(std::uint64_t row, int axis, dyadic& number) const {
    return with_coordinate_type(kind, [&](auto type) {
      const auto value = at<decltype(type)>(row, axis);
      number = decode(value);
      return is_finite(value);
    });
  }

  TAUT_INLINE bool read_exactly(std::uint64_t row, int axis, limb_span& number) const {
    number = {static_cast<const std::uint64_t*>(axes[axis]) + (row * stride), limbs};
    return true;
  }

  [[nodiscard]] std::size_t word_bytes() const {
    return kind == coordinate_kind::float32 || kind == coordinate_kind::int32 ? 4 : 8;
  }
  [[nodiscard]] std::size_t coordinate_bytes() const { return word_bytes() * limbs; }

  [[nodiscard]] const std::byte* address(std::uint64_t row, int axis) const {
    return static_cast<const std::byte*>(axes[axis]) + (row * stride * word_bytes());
  }

  void copy_point(std::uint64_t row, int dimension, std::byte* target) const {
    for (int axis = 0; axis < dimension; ++axis) {
      std::memcpy(target + (axis * coordinate_bytes()), address(row, axis), coordinate_bytes());
    }
  }

  /// Whether the layout is x0 y0 x1 y1 ..., or the same with z.
  [[nodiscard]] bool interleaved(int dimension) const {
    return size != 0 && copies_at(axes[0], size, dimension) == *this;
  }

  /// The layout of `count` such points, interleaved at `copies`. Requires count > 0.
  [[nodiscard]] point_layout copies_at(const void* copies, std::size_t count, int dimension) const {
    point_layout moved = *this;
    for (int axis = 0; axis < dimension; ++axis) {
      moved.axes[axis] = static_cast<const std::byte*>(copies) + (axis * coordinate_bytes());
    }
    moved.size = count;
    moved.stride = static_cast<std::size_t>(dimension) * limbs;
    return moved;
  }

  friend bool operator==(const point_layout&, const point_layout&) = default;
};

/// Integers of 32 or 64 bits. Negative ones read as huge.
struct integer_layout {
  const void* data = nullptr;
  std::size_t size = 0;
  int bytes = 8;
  bool is_signed = false;

  template <std::integral T>
  void assign(const T* integers, std::size_t count) {
    static_assert(sizeof(T) == 4 || sizeof(T) == 8, "indices have 32 or 64 bits");
    *this = {integers, count, sizeof(T), std::is_signed_v<T>};
  }

  TAUT_INLINE std::uint64_t operator[](std::size_t i) const {
    if (bytes == 8) {
      return static_cast<const std::uint64_t*>(data)[i];
    }
    const std::uint32_t value = static_cast<const std::uint32_t*>(data)[i];
    return is_signed ? std::int64_t{static_cast<std::int32_t>(value)} : std::int64_t{value};
  }

  /// Those from `first` on, if there are any.
  [[nodiscard]] integer_layout from(std::size_t first) const {
    return first >= size ? integer_layout{}
                         : integer_layout{static_cast<const std::byte*>(data) + (first * bytes),
                                          size - first, bytes, is_signed};
  }
};

/// Arrays in host memory, which go with either executor.
struct host_memory_tag {
  using home = cpu;
  template <class T>
  using span = std::span<T>;

  struct executor {
    executor(cpu& chosen) : host{&chosen} {}
    executor(gpu& chosen) : device{&chosen} {}

    cpu* host = nullptr;
    gpu* device = nullptr;
  };

  template <class F>
  static auto visit(executor on, F f) {
    return on.host != nullptr ? f(*on.host) : f(*on.device);
  }

  template <class Points, int Dimension>
  static constexpr bool holds = Dimension == 2 ? host_points2<Points> : host_points3<Points>;
};

struct device_memory_tag {
  using home = gpu;
  template <class T>
  using span = device_span<T>;
  using executor = gpu&;

  template <class F>
  static auto visit(gpu& on, F f) {
    return f(on);
  }

  template <class Points, int Dimension>
  static constexpr bool holds = Dimension == 2 ? device_points2<Points> : device_points3<Points>;
};

/// A parameter that takes any array or view of such points.
template <int Dimension, class Memory>
struct any_points : point_layout {
  template <class Points>
    requires Memory::template
  holds<Points, Dimension> any_points(const Points& points) : point_layout{view_layout(points)} {}

  explicit any_points(const point_layout& layout) : point_layout{layout} {}
};

/// A parameter that takes integers in a row, or arrays or structs of just `Width` of them.
template <int Width, class Memory>
struct index_tuples : integer_layout {
  explicit index_tuples(const integer_layout& layout) : integer_layout{layout} {}

  template <array_for<typename Memory::home> Array>
    requires(Width > 1 || std::integral<element_of<Array>>)
  index_tuples(const Array& array) {
    using element = element_of<Array>;
    if constexpr (std::integral<element>) {
      assign(std::data(array), std::size(array));
    } else {
      using integer = std::remove_cvref_t<decltype(first_of(std::declval<element>()))>;
      static_assert(sizeof(element) == Width * sizeof(integer), "a tuple has one index a point");
      assign(reinterpret_cast<const integer*>(std::data(array)), Width * std::size(array));
    }
  }

 private:
  template <class Tuple>
  static auto first_of(const Tuple& tuple) {
    if constexpr (requires { tuple.x; }) {
      return tuple.x;
    } else {
      return tuple[0];
    }
  }
};

}  // namespace taut::detail

namespace taut {

/// Parameters that take any array or view of points, and any array of 32- or 64-bit integers. They
/// refer to the argument, and copy nothing.
using any_host_points2 = detail::any_points<2, detail::host_memory_tag>;
using any_host_points3 = detail::any_points<3, detail::host_memory_tag>;
using any_host_integers = detail::index_tuples<1, detail::host_memory_tag>;
using any_host_triangles = detail::index_tuples<3, detail::host_memory_tag>;
using any_device_points2 = detail::any_points<2, detail::device_memory_tag>;
using any_device_points3 = detail::any_points<3, detail::device_memory_tag>;
using any_device_integers = detail::index_tuples<1, detail::device_memory_tag>;

/// A parameter that takes a cpu or a gpu.
using any_executor = detail::host_memory_tag::executor;

}  // namespace taut
