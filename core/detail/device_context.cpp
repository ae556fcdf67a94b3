#include <taut/core/detail/device_context.hpp>

#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/detail/mailbox.hpp>
#include <taut/core/detail/private_pool.hpp>
#include <taut/core/system.hpp>

namespace taut {
namespace detail {
namespace {

/// The number of GPUs, at least one.
int require_devices() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) {
    return count;
  }
  cudaGetLastError();
  int driver = 0;
  if (cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0) {
    throw device_error{"no GPU: no NVIDIA driver is installed"};
  }
  throw device_error{std::string{"no GPU: "} +
                     cudaGetErrorString(status == cudaSuccess ? cudaErrorNoDevice : status)};
}

class cuda_context final : public device_context {
 public:
  /// In the scope of `context`.
  cuda_context(CUctx_st* context, std::optional<cudaStream_t> given,
               std::shared_ptr<device_memory_resource> memory)
      : context_{context}, memory_{std::move(memory)} {
    check(cudaGetDevice(&device_), "find the current GPU");
    check(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, device_),
          "query the GPU");
    check(cudaDeviceGetAttribute(&shared_bytes_, cudaDevAttrMaxSharedMemoryPerBlockOptin, device_),
          "query the GPU");
    cudaStream_t stream = given.value_or(nullptr);
    if (!given) {
      check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
      owned_stream_ = {stream, cudaStreamDestroy};
    }
    kernels_ = queue_of(stream);
    if (!memory_) {
      pool_ = std::make_unique<private_pool>(device_, stream);
    }
    mailbox_ = std::make_unique<mailbox>(kernels_);
  }

  cuda_context(const cuda_context&) = delete;
  cuda_context& operator=(const cuda_context&) = delete;

  ~cuda_context() override {
    const device_scope scope{context_};
    mailbox_.reset();
    pool_.reset();
    owned_stream_.reset();
  }

  [[nodiscard]] int device() const override { return device_; }
  [[nodiscard]] CUctx_st* driver_context() const override { return context_; }
  [[nodiscard]] int multiprocessors() const override { return multiprocessors_; }
  [[nodiscard]] std::size_t shared_bytes() const override { return shared_bytes_; }
  [[nodiscard]] kernel_queue kernels() const override { return kernels_; }

  [[nodiscard]] std::size_t free_bytes() const override {
    const device_scope scope{context_};
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "query the GPU");
    return available;
  }

  void* acquire(std::size_t bytes) override {
    void* const data = pool_ ? pool_->acquire(bytes) : from_caller(bytes);
    used_bytes_ += bytes;
    peak_bytes_ = std::max(peak_bytes_, used_bytes_);
    return data;
  }

  void release(void* data, std::size_t bytes) noexcept override {
    pool_ ? pool_->release(data) : memory_->deallocate(data, bytes, stream());
    used_bytes_ -= bytes;
  }

  void* allocate(std::size_t bytes) override {
    if (bytes == 0) {
      return nullptr;
    }
    const device_scope scope{context_};
    return pool_ ? pool_->allocate(bytes) : from_caller(bytes);
  }

  void free(void* data, std::size_t bytes) noexcept override {
    const device_scope scope{context_};
    pool_ ? pool_->drop(data, bytes) : memory_->deallocate(data, bytes, stream());
  }

  void upload(void* target, const void* source, std::size_t bytes) override {
    copy(target, source, bytes, cudaMemcpyHostToDevice);
  }

  void download(void* target, const void* source, std::size_t bytes) override {
    if (bytes > mailbox::capacity) {
      copy(target, source, bytes, cudaMemcpyDeviceToHost);
    } else {
      download_before(target, source, bytes, {});
    }
  }

  void download_before(void* target, const void* source, std::size_t bytes,
                       const std::function<void()>& queue) override {
    const device_scope scope{context_};
    mailbox_->fetch(target, source, bytes, queue);
  }

  void synchronize() override {
    const device_scope scope{context_};
    check(cudaStreamSynchronize(stream()), "finish work on the GPU");
  }

  [[nodiscard]] std::size_t peak_scratch_bytes() const override { return peak_bytes_; }

  void release_scratch() override {
    const device_scope scope{context_};
    pool_ ? pool_->trim() : synchronize();
    peak_bytes_ = used_bytes_;
  }

  void close() noexcept override {
    if (const device_scope scope{context_}; pool_) {
      pool_->close();
    }
  }

 private:
  void* from_caller(std::size_t bytes) {
    try {
      return memory_->allocate(bytes, stream());
    } catch (const std::bad_alloc&) {
      throw out_of_memory{"out of device memory: cannot allocate " + std::to_string(bytes) +
                          " bytes"};
    }
  }

  void copy(void* target, const void* source, std::size_t bytes, cudaMemcpyKind kind) {
    const device_scope scope{context_};
    check(cudaMemcpyAsync(target, source, bytes, kind, stream()), "copy between host and GPU");
    synchronize();
  }

  CUctx_st* context_;
  std::shared_ptr<device_memory_resource> memory_;
  std::shared_ptr<CUstream_st> owned_stream_;
  kernel_queue kernels_{};
  int device_ = 0;
  int multiprocessors_ = 0;
  int shared_bytes_ = 0;
  std::unique_ptr<private_pool> pool_;  ///< Unless the caller has given the memory.
  std::unique_ptr<mailbox> mailbox_;
  std::size_t used_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

}  // namespace

std::shared_ptr<device_context> open_device(std::optional<int> device,
                                            std::optional<cudaStream_t> stream,
                                            const std::shared_ptr<device_memory_resource>& memory) {
  if (const int count = require_devices(); device && (*device < 0 || *device >= count)) {
    throw device_error{"no GPU has the number " + std::to_string(*device)};
  }
  CUctx_st* const context = device ? primary_context(*device) : current_context();
  const device_scope scope{context};
  return std::make_shared<cuda_context>(context, stream, memory);
}

}  // namespace detail

int current_device() {
  detail::require_devices();
  int device = 0;
  detail::check(cudaGetDevice(&device), "find the current GPU");
  return device;
}

std::vector<device_info> devices() {
  std::vector<device_info> found(detail::require_devices());
  for (int device = 0; device_info& info : found) {
    cudaDeviceProp properties{};
    detail::check(cudaGetDeviceProperties(&properties, device++), "query the GPU");
    info = {.name = properties.name,
            .compute_capability = (10 * properties.major) + properties.minor,
            .memory_bytes = properties.totalGlobalMem};
  }
  return found;
}

}  // namespace taut
