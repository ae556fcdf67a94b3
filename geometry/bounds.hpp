// Exact bounding boxes of 2D and 3D points. Every executor gives the same result.
#pragma once

#include <cstdint>

#include <taut/geometry/point_view.hpp>

namespace taut {

/// A box is named by the points that touch it, so it is exact for every type and frame.
struct bounding_box {
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  /// On each axis, the first point with the least and the first with the greatest coordinate. They
  /// are `none` without points, and on the z axis in 2D.
  std::uint64_t lowest[3];
  std::uint64_t highest[3];

  friend bool operator==(const bounding_box&, const bounding_box&) = default;
};

template <memory_space Space>
struct basic_group_boxes {
  array_in<Space, bounding_box> boxes;
  array_in<Space, std::int64_t> labels;  ///< Ascending, if the groups were given by labels.

  [[nodiscard]] basic_group_boxes<memory_space::host> to_host() const
    requires(Space == memory_space::device)
  {
    return {boxes.to_host(), labels.to_host()};
  }

  friend bool operator==(const basic_group_boxes&, const basic_group_boxes&) = default;
};

using group_boxes = basic_group_boxes<memory_space::host>;
using device_group_boxes = basic_group_boxes<memory_space::device>;

/// Throws invalid_input, naming the first such point, if a coordinate is NaN or infinite.
[[nodiscard]] bounding_box bounds(any_executor executor, any_host_points points);
[[nodiscard]] bounding_box bounds(gpu& executor, any_device_points points);

/// A box for each group. Offsets and labels are as for `convex_hulls`, in hull_groups.hpp.
[[nodiscard]] group_boxes bounds(any_executor executor, any_host_points points,
                                 any_host_integers offsets);
[[nodiscard]] device_group_boxes bounds(gpu& executor, any_device_points points,
                                        any_device_integers offsets);
[[nodiscard]] group_boxes bounds_by_label(any_executor executor, any_host_points points,
                                          any_host_integers labels);
[[nodiscard]] device_group_boxes bounds_by_label(gpu& executor, any_device_points points,
                                                 any_device_integers labels);

}  // namespace taut
