#include <taut/geometry/unique.hpp>

#include <taut/core/detail/huge_pages.hpp>
#include <taut/geometry/points/detail/images.hpp>
#include <taut/geometry/unique/detail/unique_call.hpp>

namespace taut {
namespace detail {
namespace {

template <memory_space Space>
basic_unique_points<Space> unique_of(executor_for<Space> executor,
                                     const any_points<Space>& points) {
  return host_call([&] {
    return perform<Space>(executor, unique_call{order_image<Space>(executor, points).points});
  });
}

template <memory_space Space>
void write_order(executor_for<Space> executor, const any_points<Space>& points, sort_method method,
                 span_in<Space, std::uint64_t> order) {
  point_image<Space> image = order_image<Space>(executor, points);
  if (!image.points.interleaved()) {
    image.copy = gather(executor, any_points<Space>{image.points});
    image.points = image.copy.view();
  }
  const key_format format = with_coordinate_type(image.points.type, [&](auto number) {
    return format_of_numbers<decltype(number)>(points.dimension);
  });
  perform<Space>(executor, argsort_job{points.size, image.points.axes[0],
                                       static_cast<int>(image.points.point_bytes()), format,
                                       order.data(), method});
}

}  // namespace
}  // namespace detail

unique_points unique(any_executor executor, any_host_points points) {
  return detail::unique_of<memory_space::host>(executor, points);
}

device_unique_points unique(gpu& executor, any_device_points points) {
  return detail::unique_of<memory_space::device>(executor, points);
}

std::vector<std::uint64_t> sorted_indices(any_executor executor, any_host_points points,
                                          sort_method method) {
  return detail::host_call([&] {
    auto order = detail::make_vector<std::uint64_t>(points.size);
    detail::write_order<memory_space::host>(executor, points, method, order);
    return order;
  });
}

device_buffer<std::uint64_t> sorted_indices(gpu& executor, any_device_points points,
                                            sort_method method) {
  return detail::host_call([&] {
    device_buffer<std::uint64_t> order{executor, points.size};
    detail::write_order<memory_space::device>(executor, points, method, order);
    return order;
  });
}

}  // namespace taut
