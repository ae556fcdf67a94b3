// CUDA's runtime calls, with our errors and scopes.
#pragma once

#include <string>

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
