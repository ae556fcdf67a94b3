#pragma once

struct CUstream_st;

namespace taut::detail {

/// Where kernels are launched.
struct kernel_queue {
  CUstream_st* stream;
  bool starts_early;  ///< Whether the code that the device runs has early_start's wait.
};

/// The queue of a stream of the current device.
kernel_queue queue_of(CUstream_st* stream);

}  // namespace taut::detail
