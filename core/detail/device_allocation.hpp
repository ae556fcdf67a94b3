#pragma once

#include <cstddef>
#include <memory>

#include <taut/core/gpu.hpp>

namespace taut::detail {

/// Copies any memory of the executor's device to the host, after the work in its stream.
void download(gpu& executor, void* target, const void* source, std::size_t bytes);

/// Untyped device memory of an executor's. It keeps its source alive, so it may outlive the
/// executor.
class device_allocation {
 public:
  device_allocation() = default;
  device_allocation(gpu& executor, std::size_t count, std::size_t item_bytes);

  [[nodiscard]] void* data() const { return data_.get(); }
  void upload(const void* source, std::size_t bytes);
  void download(void* target, std::size_t bytes) const;

 private:
  struct deleter {
    std::shared_ptr<device_context> context;
    std::size_t bytes;
    void operator()(void* data) const noexcept;
  };
  std::unique_ptr<void, deleter> data_;
};

}  // namespace taut::detail
