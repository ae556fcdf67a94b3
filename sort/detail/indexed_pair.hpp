#pragma once

#include <cstdint>

#include <taut/core/detail/host_device.hpp>

namespace taut::detail {

/// Two numbers, neither a NaN, and the place in the input that they came from.
template <class T>
struct alignas(2 * sizeof(T) == 8 ? 16 : 8) indexed_pair {
  T x;
  T y;
  std::uint64_t index;
};

/// By x, then y, then index: a total order, so every sort gives the same result. -0 ties with 0.
struct lexicographic_order {
  template <class T>
  TAUT_INLINE bool operator()(const indexed_pair<T>& a, const indexed_pair<T>& b) const {
    if (a.x != b.x) {
      return a.x < b.x;
    }
    return a.y != b.y ? a.y < b.y : a.index < b.index;
  }
};

}  // namespace taut::detail
