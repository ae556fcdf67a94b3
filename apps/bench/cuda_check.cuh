#pragma once

#include <stdexcept>
#include <string>

#include <cuda_runtime_api.h>

namespace taut::bench {

/// `action` completes "cannot".
inline void check(cudaError_t status, const char* action) {
  if (status != cudaSuccess) {
    throw std::runtime_error{std::string{"cannot "} + action + ": " + cudaGetErrorString(status)};
  }
}

}  // namespace taut::bench
