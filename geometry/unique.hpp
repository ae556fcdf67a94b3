// Exact de-duplication of 2D and 3D points. Every executor gives the same result.
#pragma once

#include <cstdint>
#include <vector>

#include <taut/geometry/points/detail/any_points.hpp>

namespace taut {

/// The distinct points, in lexicographic order. -0 equals 0.
struct unique_points {
  std::vector<std::uint64_t> first;    ///< The lowest index of each.
  std::vector<std::uint64_t> counts;   ///< How often each occurs.
  std::vector<std::uint64_t> inverse;  ///< For every input point, its place in those two.

  friend bool operator==(const unique_points&, const unique_points&) = default;
};

/// The same in device memory.
struct device_unique_points {
  device_buffer<std::uint64_t> first;
  device_buffer<std::uint64_t> counts;
  device_buffer<std::uint64_t> inverse;

  [[nodiscard]] unique_points to_host() const {
    return {first.to_host(), counts.to_host(), inverse.to_host()};
  }
};

/// Throws invalid_input, naming the first such point, if a coordinate is NaN or infinite.
[[nodiscard]] unique_points unique(cpu& executor, any_host_points2 points);
[[nodiscard]] unique_points unique(cpu& executor, any_host_points3 points);
[[nodiscard]] unique_points unique(gpu& executor, any_host_points2 points);
[[nodiscard]] unique_points unique(gpu& executor, any_host_points3 points);
[[nodiscard]] device_unique_points unique(gpu& executor, any_device_points2 points);
[[nodiscard]] device_unique_points unique(gpu& executor, any_device_points3 points);

}  // namespace taut
