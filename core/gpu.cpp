#include <taut/core/gpu.hpp>

#include <utility>

#include <taut/core/detail/device_allocation.hpp>
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>

namespace taut {

struct gpu::opened {
  std::shared_ptr<detail::device_context> context;
};

void gpu::closer::operator()(detail::device_context* /*context*/) const noexcept {
  kept->close();
}

gpu::gpu(const opened& device)
    : context_{device.context},
      closes_{context_.get(), closer{context_}},
      memory_budget_{context_->free_bytes() / 2} {}

gpu::gpu(CUstream_st* stream, const std::shared_ptr<device_memory_resource>& memory)
    : gpu{opened{detail::host_call([&] { return detail::open_device({}, stream, memory); })}} {}

gpu::gpu(int device, CUstream_st* stream, const std::shared_ptr<device_memory_resource>& memory)
    : gpu{opened{detail::host_call([&] { return detail::open_device(device, stream, memory); })}} {}

gpu gpu::with_own_stream(int device) {
  return gpu{
      opened{detail::host_call([&] { return detail::open_device(device, std::nullopt, {}); })}};
}

int gpu::device() const {
  return context_->device();
}

CUstream_st* gpu::stream() const {
  return context_->stream();
}

void gpu::synchronize() {
  context_->synchronize();
}

std::size_t gpu::peak_scratch_bytes() const {
  return context_->peak_scratch_bytes();
}

void gpu::release_scratch() {
  context_->release_scratch();
  host_.release_scratch();
}

namespace detail {

void device_allocation::deleter::operator()(void* data) const noexcept {
  context->free(data, bytes);
}

device_allocation::device_allocation(gpu& executor, std::size_t count, std::size_t item_bytes) {
  auto context = executor_access::context(executor);
  const std::size_t bytes = checked_bytes(count, item_bytes);
  void* const memory = host_call([&] { return context->allocate(bytes); });
  data_ = {memory, deleter{std::move(context), bytes}};
}

void download(gpu& executor, void* target, const void* source, std::size_t bytes) {
  if (bytes != 0) {
    executor_access::context(executor)->download(target, source, bytes);
  }
}

void device_allocation::upload(const void* source, std::size_t bytes) {
  if (bytes != 0) {
    data_.get_deleter().context->upload(data(), source, bytes);
  }
}

void device_allocation::download(void* target, std::size_t bytes) const {
  if (bytes != 0) {
    data_.get_deleter().context->download(target, data(), bytes);
  }
}

}  // namespace detail
}  // namespace taut
