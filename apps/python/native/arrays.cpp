#include "python/native/arrays.hpp"

#include <algorithm>

namespace taut::python {
namespace {

detail::coordinate_kind kind_of(const array& points) {
  using enum detail::coordinate_kind;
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

/// Freeing device memory waits for the device, and work there may be waiting for the GIL.
void drop_owner(void* kept) noexcept {
  std::unique_ptr<owned_array> values{static_cast<owned_array*>(kept)};
  if (values->device != no_device) {
    without_gil([&] { values.reset(); });
  }
}

}  // namespace

int dimension_of(const array& points) {
  return points.ndim() == 1 ? 1 : static_cast<int>(points.shape(1));
}

detail::point_layout points_of(const array& points) {
  detail::point_layout layout;
  layout.kind = kind_of(points);
  layout.limbs = points.ndim() == 3 ? static_cast<int>(points.shape(2)) : 1;
  layout.size = points.shape(0);
  layout.stride =
      layout.size > 1 ? points.stride(0) : std::int64_t{dimension_of(points)} * layout.limbs;
  const std::int64_t step = points.ndim() == 1 ? 0 : points.stride(1) * points.itemsize();
  for (int axis = 0; layout.size != 0 && axis < std::min(dimension_of(points), 3); ++axis) {
    layout.axes[axis] = static_cast<const std::byte*>(points.data()) + (axis * step);
  }
  return layout;
}

detail::integer_layout integers_of(const array& integers) {
  return {integers.data(), integers.size(), static_cast<int>(integers.itemsize()), true};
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

nb::dict exported(const named_results& results) {
  nb::dict named;
  for (const auto& [name, result] : results) {
    if (const auto* const values = std::get_if<owned_array>(&result)) {
      named[name] = exported(*values);
    } else if (const auto* const number = std::get_if<double>(&result)) {
      named[name] = *number;
    } else {
      named[name] = std::get<int>(result);
    }
  }
  return named;
}

}  // namespace taut::python
