#pragma once

#include <cstddef>
#include <type_traits>

#include <taut/core/detail/bits.hpp>
#include <taut/geometry/points/detail/strided_points.hpp>

namespace taut::detail {

/// A point of a pass that reads it just once. With `Packed`, which requires points.packed(), it
/// takes a single load that passes the caches by.
template <bool Packed, coordinate T>
__device__ point2<T> stream_point(const strided_points<T>& points, std::size_t i) {
  if constexpr (Packed) {
    using word = std::conditional_t<sizeof(T) == 8, longlong2, int2>;
    const word both = __ldcs(reinterpret_cast<const word*>(points.x) + i);
    return {bit_cast<T>(both.x), bit_cast<T>(both.y)};
  } else {
    return points[i];
  }
}

}  // namespace taut::detail
