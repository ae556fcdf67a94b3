#pragma once

#include <cstddef>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

#include <taut/core/detail/device_allocation.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>

namespace taut {

/// An array that owns its device memory. It can be moved, not copied.
///
/// Its destructor does not wait: the memory is used again in the order of the executor's stream, as
/// after cudaFreeAsync. It may outlive the executor, and then waits for the device as cudaFree
/// does.
template <class T>
class device_buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using element_type = T;

  device_buffer() = default;

  /// `size` elements with no values yet. Throws out_of_memory.
  device_buffer(gpu& executor, std::size_t size)
      : memory_{executor, size, sizeof(T)}, size_{size} {}

  /// A copy of `values`, complete on return.
  device_buffer(gpu& executor, std::span<const T> values) : device_buffer{executor, values.size()} {
    memory_.upload(values.data(), values.size_bytes());
  }

  [[nodiscard]] T* data() { return static_cast<T*>(memory_.data()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(memory_.data()); }
  [[nodiscard]] std::size_t size() const { return data() == nullptr ? 0 : size_; }
  [[nodiscard]] bool empty() const { return size() == 0; }

  operator device_span<T>() { return device_span<T>{data(), size()}; }
  operator device_span<const T>() const { return device_span<const T>{data(), size()}; }

  /// Waits for the executor's stream, which must still exist, and copies the elements.
  [[nodiscard]] std::vector<T> to_host() const {
    std::vector<T> values = detail::host_call([&] { return std::vector<T>(size()); });
    memory_.download(values.data(), values.size() * sizeof(T));
    return values;
  }

 private:
  detail::device_allocation memory_;
  std::size_t size_ = 0;
};

template <std::ranges::contiguous_range Range>
device_buffer(gpu&, const Range&) -> device_buffer<std::ranges::range_value_t<Range>>;

/// Waits for the executor's stream, and copies `values`, which lie on its device.
template <class T>
[[nodiscard]] std::vector<std::remove_const_t<T>> to_host(gpu& executor, device_span<T> values) {
  auto copies =
      detail::host_call([&] { return std::vector<std::remove_const_t<T>>(values.size()); });
  detail::download(executor, copies.data(), values.data(), values.size() * sizeof(T));
  return copies;
}

}  // namespace taut
