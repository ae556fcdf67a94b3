#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "support/subject.hpp"

namespace taut::testing {

/// Bytes in the memory of the back end under test, at a chosen distance from an aligned address.
class placed_bytes {
 public:
  placed_bytes(const void* source, std::size_t size, std::size_t shift = 0)
      : bytes_(shift + size), shift_{shift} {
    std::copy_n(static_cast<const std::byte*>(source), size, bytes_.data() + shift);
    if (subject::current().kind() == backend_kind::gpu) {
      uploaded_ = device_buffer{subject::current().device(), bytes_};
    }
  }

  template <class T = void>
  T* data() {
    return reinterpret_cast<T*>((uploaded_.empty() ? bytes_.data() : uploaded_.data()) + shift_);
  }

  /// As they are now.
  std::span<const std::byte> fetch() {
    if (!uploaded_.empty()) {
      bytes_ = uploaded_.to_host();
    }
    return std::span{bytes_}.subspan(shift_);
  }

 private:
  std::vector<std::byte> bytes_;
  std::size_t shift_;
  device_buffer<std::byte> uploaded_;
};

}  // namespace taut::testing
