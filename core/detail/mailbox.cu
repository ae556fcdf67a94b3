#include <taut/core/detail/mailbox.hpp>

#include <atomic>
#include <cstring>

#include <taut/core/detail/launch.cuh>

namespace taut::detail {
namespace {

constexpr int delivery_threads = 256;

constexpr std::chrono::microseconds first_watch{30};
constexpr std::chrono::microseconds second_watch{2000};

__global__ void probe_kernel() {}

template <class Unit>
__global__ void delivery_kernel(early_start early, mailbox::slot* slot, const void* source,
                                std::size_t bytes, std::uint64_t stamp) {
  early.await();
  for (std::size_t i = threadIdx.x; i < bytes / sizeof(Unit); i += delivery_threads) {
    reinterpret_cast<Unit*>(slot->contents)[i] = static_cast<const Unit*>(source)[i];
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence_system();
    *static_cast<volatile std::uint64_t*>(&slot->stamp) = stamp;
  }
}

}  // namespace

// The device's own generation does not tell: Hopper also runs code that was compiled for older
// GPUs, and that has no wait.
kernel_queue queue_of(CUstream_st* stream) {
  cudaFuncAttributes probe{};
  check(cudaFuncGetAttributes(&probe, reinterpret_cast<const void*>(probe_kernel)),
        "use this GPU; a build whose TAUT_CUDA_ARCHITECTURES name it may");
  return {.stream = stream, .starts_early = probe.ptxVersion >= 90};
}

mailbox::mailbox(kernel_queue kernels) : kernels_{kernels} {
  void* pinned = nullptr;
  check(cudaMallocHost(&pinned, sizeof(slot)), "allocate pinned host memory");
  slot_.reset(static_cast<slot*>(pinned));
  slot_->stamp = stamp_;
}

void mailbox::fetch(void* target, const void* source, std::size_t bytes,
                    const std::function<void()>& meanwhile) {
  const std::scoped_lock lock{guard_};
  ++stamp_;
  const bool in_words = (reinterpret_cast<std::uintptr_t>(source) | bytes) % 4 == 0;
  const auto kernel = in_words ? delivery_kernel<std::uint32_t> : delivery_kernel<std::byte>;
  launch_on(kernels_, kernel, 1, delivery_threads, {}, slot_.get(), source, bytes, stamp_);
  if (meanwhile) {
    meanwhile();
  }
  await_stamp();
  if (bytes != 0) {
    std::memcpy(target, slot_->contents, bytes);
  }
}

bool mailbox::stamped_within(std::chrono::microseconds time) const {
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (std::atomic_ref{slot_->stamp}.load(std::memory_order_acquire) != stamp_) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
  }
  return true;
}

void mailbox::await_stamp() const {
  if (stamped_within(first_watch)) {
    return;
  }
  // Some drivers hold launches back until they are asked about them. Work that failed is never
  // stamped, and long work is awaited as the program has chosen for its device, perhaps asleep.
  if (cudaStreamQuery(kernels_.stream) != cudaErrorNotReady || !stamped_within(second_watch)) {
    check(cudaStreamSynchronize(kernels_.stream), "finish work on the GPU");
  }
}

}  // namespace taut::detail
