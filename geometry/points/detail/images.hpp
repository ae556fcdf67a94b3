// Numbers that can stand for the exact coordinates of points in a frame. Kernels see only these.
#pragma once

#include <algorithm>
#include <span>

#include <taut/geometry/point_buffer.hpp>

namespace taut::detail {

/// Some points' own numbers, or a copy that was made for a call.
template <memory_space Space>
struct point_image {
  point_array points;
  basic_point_buffer<Space> copy{};
};

/// The points under a map that stretches and shifts each axis. So orders, orientations, and all
/// that follows from them, are those of the points; lengths and angles are not.
template <memory_space Space>
point_image<Space> affine_image(executor_for<Space> executor, const any_points<Space>& points);

/// Whether the affine images of both are in one space, and doubles or else int64 hold them all.
template <memory_space Space>
bool are_comparable(const any_points<Space>& a, const any_points<Space>& b) {
  const bool mirrors = std::ranges::min(a.frame.scale) < 0;  // Which is not the same for integers.
  return a.frame == b.frame && !a.is_wide() &&
         ((a.is_floating() && b.is_floating()) || a.type == b.type ||
          (a.fits_doubles() && b.fits_doubles() && !mirrors));
}

/// Built-in numbers that have only the coordinates' order along each axis.
template <memory_space Space>
point_image<Space> order_image(executor_for<Space> executor, const any_points<Space>& points);

/// The parts' points, one after the other, as wide integers with no more of a frame than a unit.
/// Throws as `concatenate` does.
point_buffer as_wide(cpu& executor, std::span<const any_host_points> parts);

/// Whether the frame has a scale or an offset, and not only a unit that all axes share.
inline bool has_axis_frames(const coordinate_frame& frame) {
  return !coordinate_frame{frame.scale, frame.offset}.is_plain();
}

/// The same points in the other memory, or as they are if they lie there.
inline point_buffer on_host(point_buffer points) {
  return points;
}

point_buffer on_host(const device_point_buffer& points);

device_point_buffer to_device(gpu& executor, const point_buffer& points);

/// Copies in host memory of all the points, or of those at some indices in their own memory.
template <memory_space Space, class... Indices>
point_buffer fetch(executor_for<Space> executor, const any_points<Space>& points,
                   const Indices&... indices) {
  return on_host(gather(executor, points, indices...));
}

}  // namespace taut::detail
