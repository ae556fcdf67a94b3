// Hints that some memory will soon be read. Each does nothing on the other kind of processor.
#pragma once

#include <taut/core/detail/host_device.hpp>

namespace taut::detail {

/// The bytes that one hint fetches on a GPU.
constexpr int device_line_bytes = 128;

TAUT_ALWAYS_INLINE void prefetch_on_host([[maybe_unused]] const void* address) {
#ifndef __CUDA_ARCH__
  __builtin_prefetch(address);
#endif
}

/// Into the cache of level 1 or 2, from global memory.
template <int Level>
TAUT_INLINE void prefetch_on_device([[maybe_unused]] const void* address) {
#ifdef __CUDA_ARCH__
  if constexpr (Level == 1) {
    asm volatile("prefetch.global.L1 [%0];" : : "l"(address));
  } else {
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
  }
#endif
}

}  // namespace taut::detail
