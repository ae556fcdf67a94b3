// Copies of points: chosen ones, images, and those in the other memory.
#include <algorithm>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/points/detail/gather_call.hpp>
#include <taut/geometry/points/detail/images.hpp>
#include <taut/geometry/points/detail/uploads.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>
#include <taut/sort/detail/sort_by.hpp>

namespace taut {
namespace detail {
namespace {

/// A copy on the host needs no GPU.
template <memory_space Space>
basic_point_buffer<Space> copy_of(executor_for<Space> executor, const gather_call& asked,
                                  const coordinate_frame& frame = {}) {
  basic_point_buffer<Space> copies;
  if constexpr (Space == memory_space::host) {
    copies = run_on_cpu(executor.host(), asked);
  } else {
    copies = run_on_gpu(executor, asked);
  }
  copies.frame = frame;
  return copies;
}

/// Each coordinate's place among the distinct ones of its axis.
point_buffer ranks_of(cpu_backend& host, const point_array& points) {
  point_buffer ranks{.dimension = points.dimension};
  std::vector<std::int64_t>& values = ranks.values_as<std::int64_t>();
  values.resize(points.size * points.dimension);
  for (int axis = 0; axis < points.dimension; ++axis) {
    const auto order_of = [&](std::uint64_t i, std::uint64_t j) {
      limb_span a{};
      limb_span b{};
      points.read_exactly(i, axis, a);
      points.read_exactly(j, axis, b);
      return compare(a, b);
    };
    auto order = sequence<std::uint64_t>(host, points.size);
    sort_by(host, order,
            [&](std::uint64_t i, std::uint64_t j) { return order_of(i, j) == sign::negative; });
    const std::uint64_t* const rows = order.data();
    for (std::size_t k = 1, rank = 0; k < points.size; ++k) {
      rank += order_of(rows[k - 1], rows[k]) == sign::zero ? 0 : 1;
      values[(rows[k] * points.dimension) + axis] = static_cast<std::int64_t>(rank);
    }
  }
  return ranks;
}

}  // namespace

template <memory_space Space>
point_image<Space> affine_image(executor_for<Space> executor, const any_points<Space>& points) {
  point_image<Space> image{points};
  gather_call mirror{points};
  for (int axis = 0; axis < points.dimension; ++axis) {
    mirror.mirrored |= (decode(points.frame.scale.at(axis)).mantissa < 0 ? 1U : 0U) << axis;
  }
  if (mirror.mirrored != 0) {
    image.copy = copy_of<Space>(executor, mirror);
    image.points = image.copy.view();
  }
  if (points.is_wide() && points.limbs == 1) {
    image.points.type = coordinate_type::int64;
  }
  return image;
}

template <memory_space Space>
point_image<Space> order_image(executor_for<Space> executor, const any_points<Space>& points) {
  point_image<Space> image = affine_image<Space>(executor, points);
  if (image.points.is_wide()) {
    const point_buffer fetched = on_host(copy_of<Space>(executor, {image.points}));
    image.copy = placed<Space>(executor, ranks_of(host_of(executor), fetched.view()));
    image.points = image.copy.view();
  }
  return image;
}

template point_image<memory_space::host> affine_image(any_executor, const any_host_points&);
template point_image<memory_space::device> affine_image(gpu&, const any_device_points&);
template point_image<memory_space::host> order_image(any_executor, const any_host_points&);
template point_image<memory_space::device> order_image(gpu&, const any_device_points&);

point_buffer on_host(const device_point_buffer& points) {
  point_buffer copies{points.dimension, points.frame, {}, points.limbs};
  std::visit([&](const auto& values) { copies.values = values.to_host(); }, points.values);
  return copies;
}

device_point_buffer to_device(gpu& executor, const point_buffer& points) {
  device_point_buffer copies{points.dimension, points.frame, {}, points.limbs};
  std::visit([&](const auto& values) { copies.values = device_buffer{executor, values}; },
             points.values);
  return copies;
}

point_array upload(uploader& up, const point_array& points) {
  const bool packed = points.size == 0 || points.interleaved();
  const point_buffer staged =
      packed ? point_buffer{} : copy_of<memory_space::host>(up.executor(), {points});
  const auto* const first =
      static_cast<const std::byte*>(packed ? points.axes[0] : staged.view().axes[0]);
  return points.copies_at(up(std::span{first, points.size * points.point_bytes()}).data(),
                          points.size);
}

integer_array upload(uploader& up, integer_array integers) {
  integers.data =
      up(std::span{static_cast<const std::byte*>(integers.data), integers.size * integers.bytes})
          .data();
  return integers;
}

}  // namespace detail

point_buffer gather(any_executor executor, any_host_points points, any_host_integers indices) {
  return detail::copy_of<memory_space::host>(executor, {points, indices}, points.frame);
}

device_point_buffer gather(gpu& executor, any_device_points points, any_device_integers indices) {
  return detail::copy_of<memory_space::device>(executor, {points, indices}, points.frame);
}

point_buffer gather(any_executor executor, any_host_points points) {
  return detail::copy_of<memory_space::host>(executor, {points}, points.frame);
}

device_point_buffer gather(gpu& executor, any_device_points points) {
  return detail::copy_of<memory_space::device>(executor, {points}, points.frame);
}

}  // namespace taut
