#pragma once

#include <cstddef>

struct CUstream_st;  // cudaStream_t is a pointer to this.

namespace taut {

/// A caller's own source of device memory, in the manner of cudaMallocAsync and cudaFreeAsync. The
/// executor's device is current in both calls, and any thread may make them.
class device_memory_resource {
 public:
  device_memory_resource() = default;
  device_memory_resource(const device_memory_resource&) = delete;
  device_memory_resource& operator=(const device_memory_resource&) = delete;
  virtual ~device_memory_resource() = default;

  /// Memory for later work in `stream`, aligned to 256 bytes. `bytes` is never 0. Throws
  /// std::bad_alloc or out_of_memory if there is none.
  virtual void* allocate(std::size_t bytes, CUstream_st* stream) = 0;

  /// Work that is already queued in `stream` may still use the memory.
  virtual void deallocate(void* data, std::size_t bytes, CUstream_st* stream) noexcept = 0;
};

}  // namespace taut
