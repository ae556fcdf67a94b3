// What a caller's arrays are, and their ways between host and device.
#pragma once

#include <concepts>
#include <iterator>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

#include <taut/core/memory_space.hpp>

namespace taut::detail {

template <class Array>
struct array_traits {};

template <std::ranges::contiguous_range Array>
struct array_traits<Array> {
  using home = cpu;
};

template <class T>
struct array_traits<device_span<T>> {
  using home = gpu;
};

template <class T>
struct array_traits<device_buffer<T>> {
  using home = gpu;
};

/// The executor in whose memory the array lies.
template <class Array>
using home_of = array_traits<std::remove_cvref_t<Array>>::home;

template <class Array>
constexpr memory_space space_of =
    std::same_as<home_of<Array>, cpu> ? memory_space::host : memory_space::device;

template <class Array>
using element_of = std::remove_cvref_t<decltype(*std::data(std::declval<Array&>()))>;

/// An array in the memory that `Executor` works on.
template <class Array, class Executor>
concept array_for = std::same_as<home_of<Array>, Executor>;

template <class Array, class Executor, class Element>
concept array_of = array_for<Array, Executor> && std::same_as<element_of<Array>, Element>;

template <class Array, memory_space Space>
concept array_at = array_for<Array, std::conditional_t<Space == memory_space::host, cpu, gpu>>;

/// An array or a result, on the host.
template <class Result>
auto on_host(Result result) {
  if constexpr (requires { result.to_host(); }) {
    return result.to_host();
  } else {
    return result;
  }
}

/// A gpu, as an argument that finds the overloads declared later in this namespace.
struct adl_gpu {
  gpu& executor;

  operator gpu&() const { return executor; }
};

template <class T>
device_buffer<T> to_device(gpu& executor, const std::vector<T>& values) {
  return {executor, values};
}

/// An array or a result from the host, in `Space`. A result needs its own overload of to_device.
template <memory_space Space, class Result>
auto placed([[maybe_unused]] executor_for<Space> executor, Result&& result) {
  if constexpr (Space == memory_space::host) {
    return std::forward<Result>(result);
  } else {
    return to_device(adl_gpu{executor}, result);
  }
}

/// A copy in host memory of elements that lie in `Space`.
template <memory_space Space, class T>
std::vector<T> fetch_array([[maybe_unused]] executor_for<Space> executor,
                           std::span<const T> values) {
  if constexpr (Space == memory_space::host) {
    return {values.begin(), values.end()};
  } else {
    return to_host(executor, device_span{values.data(), values.size()});
  }
}

/// The host's cores beside any executor.
inline cpu& cores_of(any_executor executor) {
  return executor.host();
}

}  // namespace taut::detail
