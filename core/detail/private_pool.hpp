// An executor's own device memory. All members need its device to be the current one.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

struct CUstream_st;
struct CUmemPoolHandle_st;

namespace taut::detail {

/// It keeps what is freed into it, and uses that again in the order of one stream.
///
/// A user may drop a result on any thread, during a graph's capture, or once the stream is gone. So
/// that only lists it, and the next allocation frees it. But a large one waits for a result of
/// about its size, until one of another size comes or memory runs out. Scratch arrays would cut it
/// up, and CUDA takes 0.6 ms a gigabyte to join the pieces again.
class private_pool {
 public:
  private_pool(int device, CUstream_st* stream);

  void* acquire(std::size_t bytes);
  void release(void* data) noexcept;

  /// The same for a result. Any thread may drop it.
  void* allocate(std::size_t bytes);
  void drop(void* data, std::size_t bytes) noexcept;

  /// Waits for the stream, and returns all that is free to the system.
  void trim();

  /// The same without the stream, which is never used again: from now on, freeing waits for the
  /// whole device.
  void close() noexcept;

 private:
  struct deleter {
    void operator()(CUmemPoolHandle_st* pool) const noexcept;
  };

  struct block {
    void* data;
    std::size_t bytes;
  };

  /// Those of fewer bytes than this.
  void free_dropped(std::size_t below = ~std::size_t{0});
  void free_dropped_at_rest() noexcept;

  CUstream_st* stream_;
  std::unique_ptr<CUmemPoolHandle_st, deleter> pool_;
  std::mutex guard_;
  std::vector<block> dropped_;  ///< It has room for all results.
  std::size_t results_ = 0;     ///< Those dropped too.
  bool is_closed_ = false;
};

}  // namespace taut::detail
