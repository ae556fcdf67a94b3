// Which executors work on which arrays.
#pragma once

#include <concepts>
#include <iterator>
#include <ranges>
#include <type_traits>
#include <utility>

#include <taut/core/cpu.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>

namespace taut::detail {

template <class Array>
struct executor_for {};
template <std::ranges::contiguous_range Array>
struct executor_for<Array> {
  using type = cpu;
};
template <class T>
struct executor_for<device_span<T>> {
  using type = gpu;
};
template <class T>
struct executor_for<device_buffer<T>> {
  using type = gpu;
};

/// The executor in whose memory the array lies.
template <class Array>
using home_of = executor_for<std::remove_cvref_t<Array>>::type;

template <class Array>
using element_of = std::remove_cvref_t<decltype(*std::data(std::declval<Array&>()))>;

/// An array in the memory that `Executor` works on.
template <class Array, class Executor>
concept array_for = std::same_as<home_of<Array>, Executor>;

template <class Array, class Executor, class Element>
concept array_of = array_for<Array, Executor> && std::same_as<element_of<Array>, Element>;

}  // namespace taut::detail
