#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include <taut/core/detail/device_scope.hpp>
#include <taut/core/detail/kernel_queue.hpp>
#include <taut/core/detail/scratch.hpp>
#include <taut/core/device_memory_resource.hpp>

namespace taut::detail {

/// A device, a stream and their memory: what stands behind a gpu executor. The interface
/// names no CUDA type, so host code that uses it also builds without a toolkit.
///
/// As a scratch_source it allocates in stream order, and needs its device to be the current one.
/// The members below select the device themselves.
class device_context : public scratch_source {
 public:
  [[nodiscard]] virtual int device() const = 0;
  [[nodiscard]] virtual CUctx_st* driver_context() const = 0;
  [[nodiscard]] virtual int multiprocessors() const = 0;
  [[nodiscard]] virtual std::size_t shared_bytes() const = 0;
  [[nodiscard]] virtual std::size_t free_bytes() const = 0;
  [[nodiscard]] virtual kernel_queue kernels() const = 0;
  [[nodiscard]] CUstream_st* stream() const { return kernels().stream; }

  /// Memory for a user to keep; null for 0 bytes. Any thread may free it.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void free(void* data, std::size_t bytes) noexcept = 0;

  /// Copies in stream order, complete on return.
  virtual void upload(void* target, const void* source, std::size_t bytes) = 0;
  virtual void download(void* target, const void* source, std::size_t bytes) = 0;

  /// A download of at most 64 KB that calls `queue` before it waits, and not for that work. `queue`
  /// must not download.
  virtual void download_before(void* target, const void* source, std::size_t bytes,
                               const std::function<void()>& queue) = 0;

  virtual void synchronize() = 0;
  [[nodiscard]] virtual std::size_t peak_scratch_bytes() const = 0;
  virtual void release_scratch() = 0;

  /// The executor has gone, and its stream may go too.
  virtual void close() noexcept = 0;
};

/// With no `device` it takes the current one, with no `stream` a new one of its own, and with no
/// `memory` a private pool. Throws a device_error that says why there can be none.
std::shared_ptr<device_context> open_device(std::optional<int> device,
                                            std::optional<CUstream_st*> stream,
                                            const std::shared_ptr<device_memory_resource>& memory);

/// The failure of every GPU call in a build without CUDA, which alone defines it.
[[noreturn]] void throw_no_cuda();

}  // namespace taut::detail
