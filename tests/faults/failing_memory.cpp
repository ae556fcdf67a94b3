#include "faults/failing_memory.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>

namespace taut::testing {
namespace {

class guarded_context final : public detail::device_context {
 public:
  guarded_context(std::shared_ptr<device_context> real, allocation_gate& gate)
      : real_{std::move(real)}, gate_{&gate} {}

  void* acquire(std::size_t bytes) override { return counted(real_->acquire(granted(bytes))); }
  void* allocate(std::size_t bytes) override {
    return bytes == 0 ? nullptr : counted(real_->allocate(granted(bytes)));
  }
  void release(void* data, std::size_t bytes) noexcept override {
    gate_->count(-1);
    real_->release(data, bytes);
  }
  void free(void* data, std::size_t bytes) noexcept override {
    gate_->count(-1);
    real_->free(data, bytes);
  }

  [[nodiscard]] int device() const override { return real_->device(); }
  [[nodiscard]] CUctx_st* driver_context() const override { return real_->driver_context(); }
  [[nodiscard]] int multiprocessors() const override { return real_->multiprocessors(); }
  [[nodiscard]] std::size_t shared_bytes() const override { return real_->shared_bytes(); }
  [[nodiscard]] std::size_t free_bytes() const override { return real_->free_bytes(); }
  [[nodiscard]] detail::kernel_queue kernels() const override { return real_->kernels(); }
  void upload(void* target, const void* source, std::size_t bytes) override {
    real_->upload(target, source, bytes);
  }
  void download(void* target, const void* source, std::size_t bytes) override {
    real_->download(target, source, bytes);
  }
  void download_before(void* target, const void* source, std::size_t bytes,
                       const std::function<void()>& queue) override {
    real_->download_before(target, source, bytes, queue);
  }
  void synchronize() override { real_->synchronize(); }
  [[nodiscard]] std::size_t peak_scratch_bytes() const override {
    return real_->peak_scratch_bytes();
  }
  void release_scratch() override { real_->release_scratch(); }
  void close() noexcept override { real_->close(); }

 private:
  [[nodiscard]] std::size_t granted(std::size_t bytes) const {
    if (gate_->refuses()) {
      throw out_of_memory{"out of device memory, on purpose"};
    }
    return bytes;
  }

  void* counted(void* data) const {
    gate_->count(1);
    return data;
  }

  std::shared_ptr<device_context> real_;
  allocation_gate* gate_;
};

void* try_allocate(std::size_t bytes, std::align_val_t alignment = std::align_val_t{16}) noexcept {
  void* data = nullptr;
  const std::size_t step = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  if (host_gate().refuses() || posix_memalign(&data, step, bytes) != 0) {
    return nullptr;
  }
  host_gate().count(1);
  return data;
}

void* required(void* data) {
  return data != nullptr ? data : throw std::bad_alloc{};
}

void give_back(void* data) noexcept {
  host_gate().count(data != nullptr ? -1 : 0);
  std::free(data);
}

}  // namespace

allocation_gate& host_gate() {
  static constinit allocation_gate gate;
  return gate;
}

void guard_device_memory(gpu& executor, allocation_gate& gate) {
  std::shared_ptr<detail::device_context>& context = detail::executor_access::context(executor);
  context = std::make_shared<guarded_context>(context, gate);
}

}  // namespace taut::testing

// A sanitizer has every form of its own, so none may be left to fall back on another.
// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
#define TAUT_REPLACE(make, drop)                                                                  \
  void* operator make(std::size_t bytes) {                                                        \
    return taut::testing::required(taut::testing::try_allocate(bytes));                           \
  }                                                                                               \
  void* operator make(std::size_t bytes, std::align_val_t step) {                                 \
    return taut::testing::required(taut::testing::try_allocate(bytes, step));                     \
  }                                                                                               \
  void* operator make(std::size_t bytes, const std::nothrow_t&) noexcept {                        \
    return taut::testing::try_allocate(bytes);                                                    \
  }                                                                                               \
  void* operator make(std::size_t bytes, std::align_val_t step, const std::nothrow_t&) noexcept { \
    return taut::testing::try_allocate(bytes, step);                                              \
  }                                                                                               \
  void operator drop(void* data) noexcept {                                                       \
    taut::testing::give_back(data);                                                               \
  }                                                                                               \
  void operator drop(void* data, std::size_t) noexcept {                                          \
    taut::testing::give_back(data);                                                               \
  }                                                                                               \
  void operator drop(void* data, std::align_val_t) noexcept {                                     \
    taut::testing::give_back(data);                                                               \
  }                                                                                               \
  void operator drop(void* data, std::size_t, std::align_val_t) noexcept {                        \
    taut::testing::give_back(data);                                                               \
  }
TAUT_REPLACE(new, delete)
TAUT_REPLACE(new[], delete[])
// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
