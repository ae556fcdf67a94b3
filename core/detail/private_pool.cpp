#include <taut/core/detail/private_pool.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <string>

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/cuda_runtime.hpp>

namespace taut::detail {
namespace {

constexpr std::size_t large_bytes = std::size_t{4} << 20;

/// Large results of about one size get blocks of just one.
std::size_t block_bytes(std::size_t bytes) {
  constexpr std::size_t longest_step = std::size_t{32} << 20;
  const std::size_t step =
      bytes < large_bytes ? 1 : std::min(std::bit_floor(bytes) / 16, longest_step);
  return divide_up(bytes, step) * step;
}

}  // namespace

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
  free_dropped(large_bytes);
  void* data = nullptr;
  cudaError_t status = cudaMallocFromPoolAsync(&data, bytes, pool_.get(), stream_);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    free_dropped();
    status = cudaMallocFromPoolAsync(&data, bytes, pool_.get(), stream_);
  }
  if (status != cudaSuccess) {
    check(status, ("allocate " + std::to_string(bytes) + " bytes").c_str());
  }
  return data;
}

void private_pool::release(void* data) noexcept {
  cudaFreeAsync(data, stream_);
}

void* private_pool::allocate(std::size_t bytes) {
  bytes = block_bytes(bytes);
  {
    const std::scoped_lock lock{guard_};
    const auto alike = std::ranges::find(dropped_, bytes, &block::bytes);
    if (bytes >= large_bytes && alike != dropped_.end()) {
      void* const data = alike->data;
      dropped_.erase(alike);
      return data;
    }
    dropped_.reserve(std::bit_ceil(results_ + 1));
  }
  if (bytes >= large_bytes) {
    free_dropped();
  }
  void* const data = acquire(bytes);
  const std::scoped_lock lock{guard_};
  ++results_;
  return data;
}

void private_pool::drop(void* data, std::size_t bytes) noexcept {
  const std::scoped_lock lock{guard_};
  dropped_.push_back({data, block_bytes(bytes)});
  if (is_closed_) {
    free_dropped_at_rest();
  }
}

// A graph may free only what it has allocated.
void private_pool::free_dropped(std::size_t below) {
  const std::scoped_lock lock{guard_};
  const auto gone = std::ranges::partition(dropped_, [=](block own) { return own.bytes >= below; });
  if (gone.empty()) {
    return;
  }
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  check(cudaStreamIsCapturing(stream_, &capture), "query a stream");
  if (capture == cudaStreamCaptureStatusNone) {
    std::ranges::for_each(gone, [this](block own) { release(own.data); });
    results_ -= gone.size();
    dropped_.erase(gone.begin(), gone.end());
  }
}

// cudaFree needs no stream, but for pool memory it does not wait for the work that may use it.
void private_pool::free_dropped_at_rest() noexcept {
  cudaDeviceSynchronize();
  for (const block own : dropped_) {
    cudaFree(own.data);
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
