#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include <taut/core/detail/huge_pages.hpp>
#include <taut/core/detail/scratch.hpp>
#include <taut/core/memory_space.hpp>

namespace taut::detail {

/// The back-end primitives that need no more than memory which the host can touch.
struct host_memory {
  static constexpr memory_space space = memory_space::host;

  template <class T>
  static std::vector<T> make_result(std::size_t count) {
    return make_vector<T>(count);
  }
  template <class T>
  static void zero(T* values, std::size_t count) {
    std::fill_n(values, count, T{});
  }

  static scratch<std::byte> scan_room(std::size_t /*count*/) { return {}; }

  /// Serial: the algorithms scan one value a tile, not one a point.
  template <class T>
  static void exclusive_scan(T* values, std::size_t count,
                             const scratch<std::byte>& /*room*/ = {}) {
    std::exclusive_scan(values, values + count, values, T{0});
  }

  template <class T>
  static T read(const T* value) {
    return *value;
  }

  template <class T, class Queue>
  static T read_before(const T* value, Queue queue) {
    const T copy = *value;
    queue();
    return copy;
  }

  template <class T>
  static void copy_to_host(T* target, const T* source, std::size_t count) {
    std::copy_n(source, count, target);
  }

  template <class T>
  static void copy_from_host(T* target, const T* source, std::size_t count) {
    std::copy_n(source, count, target);
  }
};

}  // namespace taut::detail
