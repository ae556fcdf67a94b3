#pragma once

#include <cstddef>
#include <memory>

#include <taut/core/cpu.hpp>
#include <taut/core/device_memory_resource.hpp>

namespace taut {

namespace detail {
class device_context;
}

/// Runs batched calls on a CUDA device, in the order of one stream. Needs no CUDA compiler.
///
/// An executor owns a private memory pool, which it reuses from call to call; its destructor then
/// waits for the device. It serves one thread at a time; any number of executors may run at once.
/// No call changes the current device.
class gpu {
 public:
  /// Uses the current device and `stream`, a cudaStream_t that must stay valid while the executor
  /// is used. Throws device_error where there is no driver, no GPU, or no code for it in this
  /// build.
  ///
  /// With `memory`, all its device memory comes from there and goes back at once, so the stream
  /// must also outlive its results.
  explicit gpu(CUstream_st* stream = nullptr,
               const std::shared_ptr<device_memory_resource>& memory = {});

  /// The same on the GPU with this number.
  gpu(int device, CUstream_st* stream, const std::shared_ptr<device_memory_resource>& memory = {});

  /// Uses the GPU with this number, and a new stream that waits for no other.
  [[nodiscard]] static gpu with_own_stream(int device);

  [[nodiscard]] int device() const;
  [[nodiscard]] CUstream_st* stream() const;

  /// The cores that thin out host input before it crosses the bus, and do what has no form on a
  /// GPU.
  [[nodiscard]] cpu& host() { return host_; }

  /// Waits for all work in the stream.
  void synchronize();

  /// The most device scratch memory in use at one time, in bytes, since construction or
  /// release_scratch. Results and device_buffers do not count.
  [[nodiscard]] std::size_t peak_scratch_bytes() const;

  /// Waits for the stream, then returns the scratch memory to the system.
  void release_scratch();

  /// The device memory that a call may take for input in host memory. Hulls, predicates and
  /// `locate` go through larger input in chunks. At first it is half of what the device had free.
  [[nodiscard]] std::size_t memory_budget() const { return memory_budget_; }
  void set_memory_budget(std::size_t bytes) { memory_budget_ = bytes; }

 private:
  friend struct detail::executor_access;

  struct opened;
  struct closer {
    std::shared_ptr<detail::device_context> kept;
    void operator()(detail::device_context* context) const noexcept;
  };

  explicit gpu(const opened& device);
  std::shared_ptr<detail::device_context> context_;
  std::unique_ptr<detail::device_context, closer> closes_;
  std::size_t memory_budget_;
  cpu host_;
};

}  // namespace taut
