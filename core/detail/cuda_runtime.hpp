// CUDA's runtime calls, with our errors and scopes.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>

#include <cuda_runtime_api.h>

#include <taut/core/errors.hpp>

namespace taut::detail {

/// Throws out_of_memory or device_error unless `status` is success. `action` completes "cannot".
inline void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) {
    return;
  }
  cudaGetLastError();  // The exception carries the failure; the next call must not meet it again.
  if (status == cudaErrorMemoryAllocation) {
    throw out_of_memory{std::string{"out of device memory: cannot "} + action};
  }
  throw device_error{std::string{"cannot "} + action + ": " + cudaGetErrorString(status)};
}

struct block_shape {
  block_shape(int thread_count, std::size_t dynamic_bytes = 0)
      : threads{thread_count}, shared_bytes{dynamic_bytes} {}

  int threads;
  std::size_t shared_bytes;
};

/// Queues a kernel on at least one block.
template <class... Parameters>
void launch_on(cudaStream_t stream, void (*kernel)(Parameters...), std::size_t blocks,
               block_shape shape, std::type_identity_t<Parameters>... arguments) {
  void* addresses[] = {static_cast<void*>(&arguments)...};
  check(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), static_cast<unsigned>(blocks),
                         shape.threads, addresses, shape.shared_bytes, stream),
        "launch a kernel");
}

/// Makes a device the current one for a scope. A failure shows in the first call within it.
class device_scope {
 public:
  explicit device_scope(int device) noexcept : device_{device}, previous_{device} {
    if (cudaGetDevice(&previous_) == cudaSuccess && previous_ != device_) {
      cudaSetDevice(device_);
    }
  }
  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;

  ~device_scope() {
    if (previous_ != device_) {
      cudaSetDevice(previous_);
    }
  }

 private:
  int device_;
  int previous_;
};

}  // namespace taut::detail
