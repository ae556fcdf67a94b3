#include <taut/core/detail/private_pool.hpp>

#include <bit>
#include <cstdint>
#include <limits>
#include <string>

#include <taut/core/detail/cuda_runtime.hpp>

namespace taut::detail {

void private_pool::deleter::operator()(CUmemPoolHandle_st* pool) const noexcept {
  cudaMemPoolDestroy(pool);
}

private_pool::private_pool(int device, CUstream_st* stream) : stream_{stream} {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {.type = cudaMemLocationTypeDevice, .id = device};
  cudaMemPool_t pool = nullptr;
  check(cudaMemPoolCreate(&pool, &properties), "create a memory pool");
  pool_.reset(pool);
  auto keep = std::numeric_limits<std::uint64_t>::max();
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep), "set up a pool");
}

void* private_pool::acquire(std::size_t bytes) {
  free_dropped();
  void* data = nullptr;
  const cudaError_t status = cudaMallocFromPoolAsync(&data, bytes, pool_.get(), stream_);
  if (status != cudaSuccess) {
    check(status, ("allocate " + std::to_string(bytes) + " bytes").c_str());
  }
  return data;
}

void private_pool::release(void* data) noexcept {
  cudaFreeAsync(data, stream_);
}

void* private_pool::allocate(std::size_t bytes) {
  {
    const std::scoped_lock lock{guard_};
    dropped_.reserve(std::bit_ceil(results_ + 1));
  }
  void* const data = acquire(bytes);
  const std::scoped_lock lock{guard_};
  ++results_;
  return data;
}

void private_pool::drop(void* data) noexcept {
  const std::scoped_lock lock{guard_};
  dropped_.push_back(data);
  if (is_closed_) {
    free_dropped_at_rest();
  }
}

// A graph may free only what it has allocated.
void private_pool::free_dropped() {
  const std::scoped_lock lock{guard_};
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  if (!dropped_.empty()) {
    check(cudaStreamIsCapturing(stream_, &capture), "query a stream");
  }
  for (; capture == cudaStreamCaptureStatusNone && !dropped_.empty(); --results_) {
    release(dropped_.back());
    dropped_.pop_back();
  }
}

// cudaFree needs no stream, but for pool memory it does not wait for the work that may use it.
void private_pool::free_dropped_at_rest() noexcept {
  cudaDeviceSynchronize();
  for (void* const data : dropped_) {
    cudaFree(data);
  }
  dropped_.clear();
  cudaMemPoolTrimTo(pool_.get(), 0);
}

void private_pool::trim() {
  free_dropped();
  check(cudaStreamSynchronize(stream_), "finish work on the GPU");
  check(cudaMemPoolTrimTo(pool_.get(), 0), "release device memory");
}

void private_pool::close() noexcept {
  const std::scoped_lock lock{guard_};
  is_closed_ = true;
  free_dropped_at_rest();
}

}  // namespace taut::detail
