#pragma once

#include <memory>

#include <taut/core/gpu.hpp>

namespace taut::python {

/// A gpu executor with a stream of its own, which waits for no other unless DLPack makes it.
struct streamed_gpu {
  std::shared_ptr<CUstream_st> stream;
  gpu executor;
};

/// Both throw a device_error that says why there is no GPU.
streamed_gpu open_gpu(int device);
int current_device();

}  // namespace taut::python
