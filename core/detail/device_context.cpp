#include <taut/core/detail/device_context.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/detail/mailbox.hpp>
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

struct pool_deleter {
  void operator()(cudaMemPool_t pool) const noexcept { cudaMemPoolDestroy(pool); }
};
using owned_pool = std::unique_ptr<std::remove_pointer_t<cudaMemPool_t>, pool_deleter>;

/// A pool that keeps what is freed into it.
owned_pool make_pool(int device) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {.type = cudaMemLocationTypeDevice, .id = device};
  cudaMemPool_t pool = nullptr;
  check(cudaMemPoolCreate(&pool, &properties), "create a memory pool");
  owned_pool owned{pool};
  auto keep = std::numeric_limits<std::uint64_t>::max();
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep), "set up a pool");
  return owned;
}

class cuda_context final : public device_context {
 public:
  explicit cuda_context(cudaStream_t stream, std::shared_ptr<CUstream_st> owned = {})
      : owned_stream_{std::move(owned)} {
    require_devices();
    check(cudaGetDevice(&device_), "find the current GPU");
    check(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, device_),
          "query the GPU");
    check(cudaDeviceGetAttribute(&shared_bytes_, cudaDevAttrMaxSharedMemoryPerBlockOptin, device_),
          "query the GPU");
    pool_ = make_pool(device_);
    kernels_ = queue_of(stream);
    mailbox_ = std::make_unique<mailbox>(kernels_);
  }

  [[nodiscard]] int device() const override { return device_; }
  [[nodiscard]] int multiprocessors() const override { return multiprocessors_; }
  [[nodiscard]] std::size_t shared_bytes() const override { return shared_bytes_; }
  [[nodiscard]] kernel_queue kernels() const override { return kernels_; }

  [[nodiscard]] std::size_t free_bytes() const override {
    const device_scope scope{device_};
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "query the GPU");
    return available;
  }

  void* acquire(std::size_t bytes) override {
    void* const data = from_pool(bytes);
    used_bytes_ += bytes;
    peak_bytes_ = std::max(peak_bytes_, used_bytes_);
    return data;
  }

  void release(void* data, std::size_t bytes) noexcept override {
    cudaFreeAsync(data, stream());
    used_bytes_ -= bytes;
  }

  void* allocate(std::size_t bytes) override {
    const device_scope scope{device_};
    return bytes == 0 ? nullptr : from_pool(bytes);
  }

  // cudaFree needs no stream, but for pool memory it does not wait for the work that may use it.
  void free(void* data) noexcept override {
    const device_scope scope{device_};
    cudaDeviceSynchronize();
    cudaFree(data);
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
    const device_scope scope{device_};
    mailbox_->fetch(target, source, bytes, queue);
  }

  void synchronize() override {
    const device_scope scope{device_};
    check(cudaStreamSynchronize(stream()), "finish work on the GPU");
  }

  [[nodiscard]] std::size_t peak_scratch_bytes() const override { return peak_bytes_; }

  void release_scratch() override {
    synchronize();
    check(cudaMemPoolTrimTo(pool_.get(), 0), "release device memory");
    peak_bytes_ = used_bytes_;
  }

 private:
  void* from_pool(std::size_t bytes) {
    void* data = nullptr;
    const cudaError_t status = cudaMallocFromPoolAsync(&data, bytes, pool_.get(), stream());
    if (status != cudaSuccess) {
      check(status, ("allocate " + std::to_string(bytes) + " bytes").c_str());
    }
    return data;
  }

  void copy(void* target, const void* source, std::size_t bytes, cudaMemcpyKind kind) {
    const device_scope scope{device_};
    check(cudaMemcpyAsync(target, source, bytes, kind, stream()), "copy between host and GPU");
    synchronize();
  }

  std::shared_ptr<CUstream_st> owned_stream_;
  kernel_queue kernels_{};
  int device_ = 0;
  int multiprocessors_ = 0;
  int shared_bytes_ = 0;
  owned_pool pool_;
  std::unique_ptr<mailbox> mailbox_;
  std::size_t used_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

}  // namespace

std::shared_ptr<device_context> open_device(cudaStream_t stream) {
  return std::make_shared<cuda_context>(stream);
}

std::shared_ptr<device_context> open_device_with_stream(int device) {
  if (device < 0 || device >= require_devices()) {
    throw device_error{"no GPU has the number " + std::to_string(device)};
  }
  const device_scope scope{device};
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  std::shared_ptr<CUstream_st> owned{stream, cudaStreamDestroy};
  return std::make_shared<cuda_context>(stream, std::move(owned));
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
