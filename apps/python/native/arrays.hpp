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

#include <taut/geometry/point_buffer.hpp>

namespace taut::python {

namespace nb = nanobind;

using array = nb::ndarray<nb::ro>;

/// Stands for the host where a device's number is expected.
constexpr int no_device = -1;

bool lies_on_device(const array& values);

/// Points of the shape (n, dimension), or (n,) for one coordinate. Wide ones are uint64, of the
/// shape (n, dimension, limbs). Python gives an array, or one with its frame as a Run's `fields`.
class given_points {
 public:
  explicit given_points(nb::handle points);

  array stored;

  template <memory_space Space, int Dimension = 0>
  [[nodiscard]] any_points<Space, Dimension> in() const {
    return any_points<Space, Dimension>{view_, view_.frame};
  }

  [[nodiscard]] int dimension() const { return view_.dimension; }

 private:
  any_host_points view_;
};

/// Requires contiguous int32 or int64.
template <memory_space Space>
any_integers<Space> integers_of(const array& integers) {
  return any_integers<Space>{
      {integers.data(), integers.size(), static_cast<int>(integers.itemsize()), true}};
}

/// Requires contiguous numbers of this type.
template <memory_space Space, class T = double>
span_in<Space, const T> items_of(const array& numbers) {
  return span_in<Space, const T>{static_cast<const T*>(numbers.data()), numbers.size()};
}

/// Of a contiguous array on the host, whose numbers are those of T.
template <class T>
std::vector<T> copy_of(const nb::dict& parts, const char* name) {
  const auto values = nb::cast<array>(parts[name]);
  const auto* const first = static_cast<const T*>(values.data());
  return {first, first + (values.nbytes() / sizeof(T))};
}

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

/// Points with a frame. Python gets a Run's `fields`.
struct owned_points {
  owned_array stored;
  coordinate_frame frame;
};

owned_points own_points(point_buffer points);
nb::object exported(const owned_points& points);

/// What a call finds while it does not hold the GIL.
using named_results =
    std::vector<std::pair<const char*, std::variant<owned_array, owned_points, double, int>>>;

nb::dict exported(const named_results& results);

template <class Work>
auto without_gil(Work work) {
  const nb::gil_scoped_release released;
  return work();
}

}  // namespace taut::python
