#pragma once

#include <cstddef>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/device_buffer.hpp>

namespace taut::detail {

/// What one public call on a GPU works with.
struct device_call {
  explicit device_call(gpu& on) : backend{*executor_access::context(on)}, make{&on} {}

  template <class Result>
  [[nodiscard]] Result finished(Result result) const {
    make.executor->synchronize();
    return result;
  }

  [[nodiscard]] cpu_backend& host() const { return host_of(*make.executor); }

  /// Gives a result's arrays.
  struct maker {
    gpu* executor;

    template <class T>
    device_buffer<T> operator()(std::size_t count, T /*type*/) const {
      return {*executor, count};
    }
  };

  cuda_backend backend;
  maker make;
};

}  // namespace taut::detail
