#include <taut/geometry/bounds.hpp>

#include <taut/geometry/measure/detail/bounds_call.hpp>
#include <taut/geometry/points/detail/images.hpp>

namespace taut {
namespace {

using group_kind = detail::grouping::by;

template <memory_space Space>
basic_group_boxes<Space> boxes_of(executor_for<Space> executor, const any_points<Space>& points,
                                  detail::grouping groups = {}) {
  return detail::host_call([&] {
    return detail::perform<Space>(
        executor, detail::bounds_call{detail::order_image<Space>(executor, points).points, groups});
  });
}

}  // namespace

bounding_box bounds(any_executor executor, any_host_points points) {
  return boxes_of(executor, points).boxes.front();
}

bounding_box bounds(gpu& executor, any_device_points points) {
  return boxes_of(executor, points).to_host().boxes.front();
}

group_boxes bounds(any_executor executor, any_host_points points, any_host_integers offsets) {
  return boxes_of(executor, points, {group_kind::offsets, offsets});
}

device_group_boxes bounds(gpu& executor, any_device_points points, any_device_integers offsets) {
  return boxes_of(executor, points, {group_kind::offsets, offsets});
}

group_boxes bounds_by_label(any_executor executor, any_host_points points,
                            any_host_integers labels) {
  return boxes_of(executor, points, {group_kind::labels, labels});
}

device_group_boxes bounds_by_label(gpu& executor, any_device_points points,
                                   any_device_integers labels) {
  return boxes_of(executor, points, {group_kind::labels, labels});
}

}  // namespace taut
