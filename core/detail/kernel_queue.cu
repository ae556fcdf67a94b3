#include <taut/core/detail/kernel_queue.hpp>

#include <taut/core/detail/cuda_runtime.hpp>

namespace taut::detail {
namespace {

__global__ void probe_kernel() {}

}  // namespace

// The device's own generation does not tell: Hopper also runs code that was compiled for older
// GPUs, and that has no wait. If there is no code for it at all, the first launch says so.
kernel_queue queue_of(CUstream_st* stream) {
  cudaFuncAttributes probe{};
  if (cudaFuncGetAttributes(&probe, reinterpret_cast<const void*>(probe_kernel)) != cudaSuccess) {
    cudaGetLastError();
    return {.stream = stream, .starts_early = false};
  }
  return {.stream = stream, .starts_early = probe.ptxVersion >= 90};
}

}  // namespace taut::detail
