#include "python/native/arrays.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>

#include <algorithm>

namespace taut::python {
namespace {

coordinate_type type_of(const array& points) {
  using enum coordinate_type;
  const nb::dlpack::dtype type = points.dtype();
  if (points.ndim() == 3) {
    return wide;
  }
  if (type == nb::dtype<double>() || type == nb::dtype<float>()) {
    return type.bits == 64 ? float64 : float32;
  }
  if (type == nb::dtype<std::int64_t>() || type == nb::dtype<std::int32_t>()) {
    return type.bits == 64 ? int64 : int32;
  }
  throw nb::type_error("coordinates must be float64, float32, int64 or int32");
}

/// Freeing device memory whose executor has gone waits for the device, and work there may be
/// waiting for the GIL.
void drop_owner(void* kept) noexcept {
  std::unique_ptr<owned_array> values{static_cast<owned_array*>(kept)};
  if (values->device != no_device) {
    without_gil([&] { values.reset(); });
  }
}

}  // namespace

given_points::given_points(nb::handle points) {
  coordinate_frame frame;
  if (nb::isinstance<nb::tuple>(points)) {
    using axes = std::array<double, 3>;
    std::tie(stored, frame.scale, frame.offset, frame.twos, frame.tens) =
        nb::cast<std::tuple<array, axes, axes, int, int>>(points);
  } else {
    stored = nb::cast<array>(points);
  }
  const int dimension = stored.ndim() == 1 ? 1 : static_cast<int>(stored.shape(1));
  const int limbs = stored.ndim() == 3 ? static_cast<int>(stored.shape(2)) : 1;
  const std::size_t size = stored.shape(0);
  const std::size_t stride = size > 1 ? stored.stride(0) : std::int64_t{dimension} * limbs;
  const auto axis = [&](int k) -> const void* {
    const std::int64_t step = stored.ndim() == 1 ? 0 : stored.stride(1) * stored.itemsize();
    return size != 0 && k < dimension ? static_cast<const std::byte*>(stored.data()) + (k * step)
                                      : nullptr;
  };
  view_ = any_host_points{
      {{axis(0), axis(1), axis(2)}, size, stride, dimension, type_of(stored), limbs}, frame};
}

bool lies_on_device(const array& values) {
  return values.device_type() != nb::device::cpu::value;
}

owned_array owned_array::as(nb::dlpack::dtype number, std::size_t columns) const {
  owned_array typed = *this;
  typed.type = number;
  typed.shape = {shape.front() / (number.bits / 8) / std::max<std::size_t>(columns, 1)};
  if (columns != 0) {
    typed.shape.push_back(columns);
  }
  return typed;
}

nb::object exported(const owned_array& values) {
  const nb::capsule owner{new owned_array{values}, drop_owner};
  const std::vector<std::size_t>& shape = values.shape;
  if (values.device != no_device) {
    return nb::ndarray<nb::array_api>{values.data,
                                      shape.size(),
                                      shape.data(),
                                      owner,
                                      nullptr,
                                      values.type,
                                      nb::device::cuda::value,
                                      values.device}
        .cast();
  }
  static std::max_align_t nothing{};  // Not every consumer takes a null pointer.
  void* const data = values.data != nullptr ? values.data : &nothing;
  const nb::object made =
      nb::ndarray<nb::numpy>{data, shape.size(), shape.data(), owner, nullptr, values.type}.cast();
  // The buffer protocol makes it numpy.longlong, which pandas does not take for an integer type.
  return values.type == nb::dtype<std::int64_t>() ? made.attr("view")("int64") : made;
}

owned_points own_points(point_buffer points) {
  const std::size_t size = points.size();
  const auto taken = [&]<class T>(std::vector<T>& values) {
    return own(std::move(values)).as(nb::dtype<T>());
  };
  owned_points owned{std::visit(taken, points.values), points.frame};
  owned.stored.shape = {size, static_cast<std::size_t>(points.dimension)};
  if (points.type() == coordinate_type::wide) {
    owned.stored.shape.push_back(points.limbs);
  }
  return owned;
}

nb::object exported(const owned_points& points) {
  const coordinate_frame& frame = points.frame;
  return nb::make_tuple(exported(points.stored), frame.scale, frame.offset, frame.twos, frame.tens);
}

nb::dict exported(const named_results& results) {
  nb::dict named;
  for (const auto& [name, result] : results) {
    if (const auto* const values = std::get_if<owned_array>(&result)) {
      named[name] = exported(*values);
    } else if (const auto* const points = std::get_if<owned_points>(&result)) {
      named[name] = exported(*points);
    } else if (const auto* const number = std::get_if<double>(&result)) {
      named[name] = *number;
    } else {
      named[name] = std::get<int>(result);
    }
  }
  return named;
}

}  // namespace taut::python
