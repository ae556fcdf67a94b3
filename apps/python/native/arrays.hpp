// Python's arrays as the library's layouts, and results on their way back. The package has checked
// each array's type, shape and strides before it comes here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <taut/geometry/points/detail/any_points.hpp>

namespace taut::python {

namespace nb = nanobind;

using array = nb::ndarray<nb::ro>;

/// Stands for the host where a device's number is expected.
constexpr int no_device = -1;

/// Points have the shape (n, dimension), or (n,) for one coordinate. Wide ones are uint64, of the
/// shape (n, dimension, limbs).
detail::point_layout points_of(const array& points);
int dimension_of(const array& points);

/// Requires contiguous int32 or int64.
detail::integer_layout integers_of(const array& integers);

bool lies_on_device(const array& values);

/// A contiguous array that Python is to own.
struct owned_array {
  std::shared_ptr<void> owner;
  void* data;
  nb::dlpack::dtype type;
  std::vector<std::size_t> shape;
  int device;

  /// The same bytes, with `columns` numbers of this type a row; 0 for one dimension.
  [[nodiscard]] owned_array as(nb::dlpack::dtype number, std::size_t columns = 0) const;
};

/// As bytes, until `as` says what they are.
template <class Values>
owned_array own(Values values, int device = no_device) {
  const auto kept = std::make_shared<Values>(std::move(values));
  return {kept,
          kept->data(),
          nb::dtype<std::uint8_t>(),
          {kept->size() * sizeof(*kept->data())},
          device};
}

/// A NumPy array; from a device, an object with __dlpack__.
nb::object exported(const owned_array& values);

/// What a call finds while it does not hold the GIL.
using named_results = std::vector<std::pair<const char*, std::variant<owned_array, double, int>>>;

nb::dict exported(const named_results& results);

template <class Work>
auto without_gil(Work work) {
  const nb::gil_scoped_release released;
  return work();
}

}  // namespace taut::python
