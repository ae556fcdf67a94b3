// Coordinates of any built-in type as unsigned integers in the same order.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/geometry/points/detail/point_array.hpp>
#include <taut/sort/detail/key_format.hpp>

namespace taut::detail {

TAUT_INLINE std::uint64_t key_of_double(double value) {
  return ordered_word(bit_cast<std::uint64_t>(value), word_kind::floating);
}

/// Of the coordinate as a double or an int64. Reports the row if it is not finite.
TAUT_INLINE std::uint64_t ordered_key(const point_array& points, std::uint64_t row, int axis,
                                      first_index* fault) {
  return with_coordinate_type(points.type, [&](auto stored) {
    const auto value = points.at<decltype(stored)>(row, axis);
    if constexpr (std::floating_point<decltype(stored)>) {
      if (!is_finite(value)) {
        fault->report(row);
      }
      return key_of_double(value);
    } else {
      return ordered_word(static_cast<std::uint64_t>(std::int64_t{value}),
                          word_kind::signed_integer);
    }
  });
}

/// The double that a key stands for.
TAUT_INLINE double double_of_key(std::uint64_t key) {
  constexpr std::uint64_t top = top_bit<std::uint64_t>;
  return bit_cast<double>((key & top) != 0 ? key ^ top : 0 - key);
}

}  // namespace taut::detail
