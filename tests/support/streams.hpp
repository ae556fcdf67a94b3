#pragma once

#include <taut/core/gpu.hpp>

namespace taut::testing {

/// cudaStreamPerThread, for code that is also built without CUDA's headers.
inline CUstream_st* this_threads_stream() {
  return reinterpret_cast<CUstream_st*>(2);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace taut::testing
