#pragma once

#include <cstddef>
#include <cstdint>

#include <thrust/iterator/counting_iterator.h>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/block_team.cuh>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/launch.cuh>

namespace taut::detail {

__device__ inline std::size_t grid_rank() {
  return (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
}

__device__ inline std::size_t grid_threads() {
  return std::size_t{gridDim.x} * blockDim.x;
}

template <class F>
__global__ void for_each_kernel(early_start early, std::size_t count, F f) {
  early.await();
  if (grid_rank() < count) {
    f(grid_rank());
  }
}

template <class Task>
__global__ void __launch_bounds__(Task::threads) team_kernel(early_start early, Task task) {
  early.await();
  __shared__ typename Task::shared shared;
  task(block_team<Task::threads>{}, shared, blockIdx.x);
}

/// A kernel that takes more dynamic shared memory than this must have no static.
constexpr std::size_t default_shared_bytes = std::size_t{48} << 10;

/// The back end on a CUDA device. See `backend` for the members' meaning. It lives for one public
/// call, during which its device is the current one.
class cuda_backend {
 public:
  static constexpr memory_space space = memory_space::device;

  explicit cuda_backend(gpu& executor)
      : executor_{&executor},
        context_{executor_access::context(executor).get()},
        scope_{context_->driver_context()} {
    cudaGetLastError();  // CUB would report an earlier failure of the caller's as its own.
  }

  template <class T>
  device_buffer<T> make_result(std::size_t count) {
    return {*executor_, count};
  }

  [[nodiscard]] gpu& executor() const { return *executor_; }
  scratch_source& memory() { return *context_; }
  [[nodiscard]] cudaStream_t stream() const { return context_->stream(); }

  [[nodiscard]] std::size_t multiprocessors() const { return context_->multiprocessors(); }

  /// Enough blocks for `items` at `items_per_block`, but at most `waves` for each multiprocessor.
  [[nodiscard]] std::size_t blocks_for(std::size_t items, std::size_t items_per_block,
                                       std::size_t waves) const {
    return detail::min(divide_up(items, items_per_block), waves * multiprocessors());
  }

  /// The most shared memory that a block can be given.
  [[nodiscard]] std::size_t shared_bytes() const { return context_->shared_bytes(); }

  /// Queues a kernel, unless `blocks` is 0.
  template <class... Parameters>
  void launch(void (*kernel)(Parameters...), std::size_t blocks, block_shape shape,
              std::type_identity_t<Parameters>... arguments) {
    if (blocks == 0) {
      return;
    }
    if (shape.shared_bytes > default_shared_bytes) {
      // The limit is the kernel's in every thread, so all must set the same one.
      check(cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel),
                                 cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 static_cast<int>(shared_bytes())),
            "give a kernel shared memory");
    }
    launch_on(context_->kernels(), kernel, blocks, shape, arguments...);
  }

  template <class T>
  void zero(T* values, std::size_t count) {
    check(cudaMemsetAsync(values, 0, count * sizeof(T), stream()), "clear device memory");
  }

  /// Heavy items go in small blocks, so that a few of them still spread over the whole GPU.
  template <class F>
  void for_each(std::size_t count, F f, std::size_t weight = 1) {
    const int threads = weight > 1 ? 2 * warp_threads : 8 * warp_threads;
    launch(for_each_kernel<F>, divide_up<std::size_t>(count, threads), threads, {}, count, f);
  }

  template <class Task>
  void for_each_team(std::size_t count, Task task) {
    if constexpr (requires { Task::cache_percent; }) {
      check(cudaFuncSetAttribute(reinterpret_cast<const void*>(team_kernel<Task>),
                                 cudaFuncAttributePreferredSharedMemoryCarveout,
                                 100 - Task::cache_percent),
            "give a kernel its cache");
    }
    launch(team_kernel<Task>, count, Task::threads, {}, task);
  }

  template <class T, class F, class Op>
  void reduce(std::size_t count, F f, Op op, T init, T* out) {
    const thrust::counting_iterator<std::size_t> items{0};
    std::size_t bytes = 0;
    const auto call = [&](void* temporary) {
      check(cub::DeviceReduce::TransformReduce(temporary, bytes, items, out, count, op, f, init,
                                               stream()),
            "reduce");
    };
    call(nullptr);  // Only sets `bytes`.
    const scratch<std::byte> room{memory(), detail::max(bytes, std::size_t{1})};
    call(room.data());
  }

  template <class T = std::uint64_t>
  scratch<std::byte> scan_room(std::size_t count) {
    std::size_t bytes = 0;
    scan<T>(nullptr, bytes, nullptr, count);
    return {memory(), detail::max(bytes, std::size_t{1})};
  }

  template <class T>
  void exclusive_scan(T* values, std::size_t count, const scratch<std::byte>& room) {
    std::size_t bytes = room.size();
    scan(room.data(), bytes, values, count);
  }

  template <class T>
  void exclusive_scan(T* values, std::size_t count) {
    exclusive_scan(values, count, scan_room<T>(count));
  }

  template <class T>
  T read(const T* value) {
    T copy{};
    copy_to_host(&copy, value, 1);
    return copy;
  }

  template <class T, class Queue>
  T read_before(const T* value, Queue queue) {
    T copy{};
    context_->download_before(&copy, value, sizeof copy, queue);
    return copy;
  }

  template <class T>
  void copy_to_host(T* target, const T* source, std::size_t count) {
    host_of(*executor_).check_interrupt();
    context_->download(target, source, count * sizeof(T));
  }

  template <class T>
  void copy_from_host(T* target, const T* source, std::size_t count) {
    context_->upload(target, source, count * sizeof(T));
  }

 private:
  template <class T>
  void scan(void* room, std::size_t& bytes, T* values, std::size_t count) const {
    check(cub::DeviceScan::ExclusiveSum(room, bytes, values, values, count, stream()), "scan");
  }

  gpu* executor_;
  device_context* context_;
  device_scope scope_;
};

}  // namespace taut::detail
