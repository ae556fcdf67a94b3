// The exact order and de-duplication of 2D and 3D points. Every executor gives the same result.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/point_view.hpp>
#include <taut/sort/sort_method.hpp>

namespace taut {

/// The distinct points, in lexicographic order. -0 equals 0.
template <memory_space Space>
struct basic_unique_points {
  array_in<Space, std::uint64_t> first;    ///< The lowest index of each.
  array_in<Space, std::uint64_t> counts;   ///< How often each occurs.
  array_in<Space, std::uint64_t> inverse;  ///< For every input point, its place in those two.

  [[nodiscard]] basic_unique_points<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {first.to_host(), counts.to_host(), inverse.to_host()};
  }

  friend bool operator==(const basic_unique_points&, const basic_unique_points&) = default;
};

using unique_points = basic_unique_points<memory_space::host>;
using device_unique_points = basic_unique_points<memory_space::device>;

/// Throws invalid_input, naming the first such point, if a coordinate is NaN or infinite.
[[nodiscard]] unique_points unique(any_executor executor, any_host_points points);
[[nodiscard]] device_unique_points unique(gpu& executor, any_device_points points);

/// As `argsort` in sort.hpp, for points of any layout, type and frame.
[[nodiscard]] std::vector<std::uint64_t> sorted_indices(
    any_executor executor, any_host_points points, sort_method method = sort_method::automatic);
[[nodiscard]] device_buffer<std::uint64_t> sorted_indices(
    gpu& executor, any_device_points points, sort_method method = sort_method::automatic);

}  // namespace taut
