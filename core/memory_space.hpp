// Where arrays lie, and which executors work on them.
#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include <taut/core/cpu.hpp>
#include <taut/core/device_buffer.hpp>
#include <taut/core/device_span.hpp>
#include <taut/core/gpu.hpp>

namespace taut {

enum class memory_space : std::uint8_t { host, device };

/// A parameter that takes a cpu or a gpu. Arrays in host memory go with either.
class any_executor {
 public:
  any_executor(cpu& executor) : host_{&executor} {}
  any_executor(gpu& executor) : host_{&executor.host()}, device_{&executor} {}

  /// The cpu, or the cores beside the gpu.
  [[nodiscard]] cpu& host() const { return *host_; }

  /// Null for a cpu.
  [[nodiscard]] gpu* device() const { return device_; }

 private:
  cpu* host_;
  gpu* device_ = nullptr;
};

template <memory_space Space>
using executor_for = std::conditional_t<Space == memory_space::host, any_executor, gpu&>;

template <memory_space Space, class T>
using array_in = std::conditional_t<Space == memory_space::host, std::vector<T>, device_buffer<T>>;

template <memory_space Space, class T>
using span_in = std::conditional_t<Space == memory_space::host, std::span<T>, device_span<T>>;

}  // namespace taut
