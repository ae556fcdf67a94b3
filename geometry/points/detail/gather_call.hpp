// Copies of chosen points, side by side, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <taut/core/detail/call.hpp>
#include <taut/core/detail/primitives.hpp>
#include <taut/geometry/point_buffer.hpp>
#include <taut/geometry/points/detail/checks.hpp>

namespace taut::detail {

struct gather_call {
  static constexpr const char* name = "gather";
  template <memory_space Space>
  using result = basic_point_buffer<Space>;  ///< With no frame.
  static constexpr bool synchronizes = false;

  point_array points;
  std::optional<integer_array> indices{};  ///< Without them, all points are copied.
  unsigned mirrored = 0;                   ///< A bit for each axis whose order is to be reversed.
};

/// T is a coordinate's type, or a limb's.
template <class T>
struct copy_points {
  point_array points;
  integer_array indices;  ///< With no data, each point's own.
  unsigned mirrored;
  T* target;
  first_index* fault;

  TAUT_INLINE void operator()(std::size_t k) const {
    const std::uint64_t row = indices.data == nullptr ? k : indices[k];
    if (row >= points.size) {
      fault->report(k);
      return;
    }
    const int words = std::unsigned_integral<T> ? points.limbs : 1;
    // Unrolled, or each of a GPU's threads would copy the layout to index its axes.
    TAUT_UNROLL_ALL
    for (int axis = 0; axis < 3; ++axis) {
      for (int word = 0; axis < points.dimension && word < words; ++word) {
        const T value = static_cast<const T*>(points.axes[axis])[(row * points.stride) + word];
        target[(((k * points.dimension) + axis) * words) + word] =
            ((mirrored >> axis) & 1U) == 0 ? value : mirror(value);
      }
    }
  }

  /// For integers -1 - value, which never overflows.
  TAUT_INLINE static T mirror(T value) {
    if constexpr (std::integral<T>) {
      return ~value;
    } else {
      return -value;
    }
  }
};

template <backend Backend>
basic_point_buffer<Backend::space> run(call<Backend>& on, const gather_call& asked) {
  const point_array& points = asked.points;
  const integer_array indices = asked.indices.value_or(integer_array{.size = points.size});
  basic_point_buffer<Backend::space> copies{.dimension = points.dimension, .limbs = points.limbs};
  const fault_watch watch{on.backend};
  const auto copy = [&]<class T>(T /*number*/) {
    auto values = on.template make<T>(indices.size * points.dimension * points.limbs);
    on.backend.for_each(
        indices.size, copy_points<T>{points, indices, asked.mirrored, values.data(), watch.get()});
    copies.values = std::move(values);
  };
  points.is_wide() ? copy(std::uint64_t{}) : with_coordinate_type(points.type, copy);
  watch.check([&](std::uint64_t k) {
    throw_bad_index(on.name, "place", k, read_integer(on.backend, indices, k), points.size);
  });
  return copies;
}

}  // namespace taut::detail
