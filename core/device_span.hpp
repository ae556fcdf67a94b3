#pragma once

#include <cstddef>
#include <type_traits>

#include <taut/core/detail/host_device.hpp>

namespace taut {

/// A view of contiguous elements in device memory. It owns nothing. A host span never converts to
/// one, so a call's signature says where its data lies.
template <class T>
class device_span {
 public:
  using element_type = T;

  constexpr device_span() = default;

  TAUT_HOST_DEVICE constexpr explicit device_span(T* data, std::size_t size)
      : data_{data}, size_{size} {}

  template <class U>
    requires std::is_same_v<const U, T>
  TAUT_HOST_DEVICE constexpr device_span(device_span<U> other)
      : data_{other.data()}, size_{other.size()} {}

  [[nodiscard]] TAUT_HOST_DEVICE constexpr T* data() const { return data_; }
  [[nodiscard]] TAUT_HOST_DEVICE constexpr std::size_t size() const { return size_; }
  [[nodiscard]] TAUT_HOST_DEVICE constexpr bool empty() const { return size_ == 0; }

  /// Requires offset + count <= size().
  [[nodiscard]] TAUT_HOST_DEVICE constexpr device_span subspan(std::size_t offset,
                                                               std::size_t count) const {
    return device_span{data_ + offset, count};
  }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace taut
