// CUDA's runtime calls, with our errors.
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

}  // namespace taut::detail
