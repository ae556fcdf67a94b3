// How the library queues its kernels.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/detail/kernel_queue.hpp>

namespace taut::detail {

/// A kernel with this parameter may start while the one before it in the stream still runs, which
/// hides about a microsecond of each launch. Its first statement must be `await`.
///
/// It must not read its input through __ldg or const __restrict__, for the compiler may move such
/// loads ahead of the wait.
struct early_start {
  /// Returns once all earlier work is complete and visible, and lets the next kernel start.
  __device__ void await() const {  // NOLINT(readability-convert-member-functions-to-static)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
    cudaTriggerProgrammaticLaunchCompletion();
#endif
  }
};

struct block_shape {
  block_shape(int thread_count, std::size_t dynamic_bytes = 0)
      : threads{thread_count}, shared_bytes{dynamic_bytes} {}

  int threads;
  std::size_t shared_bytes;
};

/// Queues a kernel on at least one block.
template <class... Parameters>
void launch_on(kernel_queue queue, void (*kernel)(Parameters...), std::size_t blocks,
               block_shape shape, std::type_identity_t<Parameters>... arguments) {
  constexpr bool awaits = (std::same_as<Parameters, early_start> || ...);
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{.gridDim = static_cast<unsigned>(blocks),
                                  .blockDim = static_cast<unsigned>(shape.threads),
                                  .dynamicSmemBytes = shape.shared_bytes,
                                  .stream = queue.stream,
                                  .attrs = &early,
                                  .numAttrs = awaits && queue.starts_early ? 1U : 0U};
  void* addresses[] = {static_cast<void*>(&arguments)...};
  check(cudaLaunchKernelExC(&config, reinterpret_cast<const void*>(kernel), addresses),
        "launch a kernel");
}

}  // namespace taut::detail
