#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/detail/kernel_queue.hpp>

namespace taut::detail {

/// How counts and small results reach the host: a kernel writes them to pinned memory and stamps
/// them, and the host watches for the stamp. That is sooner than a copy and a wait for the stream.
class mailbox {
 public:
  static constexpr std::size_t capacity = std::size_t{64} << 10;

  struct slot {
    std::uint64_t stamp;
    std::byte contents[capacity];
  };

  /// For a stream of the current device.
  explicit mailbox(kernel_queue kernels);

  /// Copies at most `capacity` bytes in stream order. Any thread may call it, with the stream's
  /// device current. `meanwhile`, if any, may queue more work, but must not fetch.
  void fetch(void* target, const void* source, std::size_t bytes,
             const std::function<void()>& meanwhile);

 private:
  struct slot_deleter {
    void operator()(slot* pinned) const noexcept { cudaFreeHost(pinned); }
  };

  [[nodiscard]] bool stamped_within(std::chrono::microseconds time) const;
  void await_stamp() const;

  kernel_queue kernels_;
  std::unique_ptr<slot, slot_deleter> slot_;
  std::uint64_t stamp_ = 0;
  std::mutex guard_;
};

}  // namespace taut::detail
