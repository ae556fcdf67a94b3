// Distributions of keys to sort, and the order that they must come out in.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include <taut/geometry/point.hpp>

namespace taut::testing {

/// The first two are smooth. Each of the others defeats some way of slicing.
inline constexpr std::array<std::string_view, 10> key_families{
    "uniform", "gaussian", "outlier", "log_uniform", "zipf",
    "sixteen", "equal",    "sorted",  "reversed",    "clusters"};

/// Of a family in `key_families`, made by all threads.
std::vector<double> make_keys(std::string_view family, std::size_t count, std::uint64_t seed = 1);

/// The documented order, written with the language's own comparisons.
template <class T>
bool key_less(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    return a < b || (a == a && b != b);  // NOLINT(misc-redundant-expression): NaNs go last.
  } else if constexpr (std::is_integral_v<T>) {
    return a < b;
  } else {
    if (key_less(a.x, b.x) || key_less(b.x, a.x)) {
      return key_less(a.x, b.x);
    }
    if constexpr (requires { a.z; }) {
      return key_less(point2{a.y, a.z}, point2{b.y, b.z});
    } else {
      return key_less(a.y, b.y);
    }
  }
}

}  // namespace taut::testing
