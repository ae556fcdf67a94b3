#include "python/native/own_stream.hpp"

#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/system.hpp>

namespace taut::python {

streamed_gpu open_gpu(int device) {
  if (device >= std::ssize(devices())) {
    throw device_error{"no GPU has the number " + std::to_string(device)};
  }
  const detail::device_scope scope{device};
  cudaStream_t made = nullptr;
  detail::check(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking), "create a stream");
  std::shared_ptr<CUstream_st> stream{made, cudaStreamDestroy};
  gpu executor{made};
  return {std::move(stream), std::move(executor)};
}

int current_device() {
  int device = 0;
  if (const cudaError_t status = cudaGetDevice(&device); status != cudaSuccess) {
    static_cast<void>(devices());  // Its error knows the cause better.
    detail::check(status, "find the current GPU");
  }
  return device;
}

}  // namespace taut::python
