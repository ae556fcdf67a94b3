// A loop whose length only the back end knows, queued as one task that all of it runs together.
//
// as_one_team(backend, task) calls task(team). All threads call the team's members together, and
// each ends in a barrier:
//
//   for_each(count, f)   f(i) for every i, in any order and at once
//   read(pointer)        one element
#pragma once

#include <cstddef>

#include <taut/core/detail/backend.hpp>

#ifdef __CUDACC__
#include <cooperative_groups.h>

#include <taut/core/detail/cuda_backend.cuh>
#endif

namespace taut::detail {

template <backend Backend>
struct host_team {
  Backend* owner;

  template <class F>
  void for_each(std::size_t count, F f) const {
    owner->for_each(count, f);
  }

  template <class T>
  static T read(const T* value) {
    return *value;
  }
};

template <backend Backend, class Task>
void as_one_team(Backend& backend, const Task& task) {
  task(host_team<Backend>{&backend});
}

#ifdef __CUDACC__

/// A block on each multiprocessor. Few items go to different warps, where they need not take turns.
struct grid_team {
  static constexpr int threads = 512;

  template <class F>
  __device__ static void for_each(std::size_t count, F f) {
    const std::size_t warps = grid_threads() / warp_threads;
    const std::size_t across = (threadIdx.x % warp_threads * warps) +
                               static_cast<std::size_t>(threadIdx.x / warp_threads * gridDim.x) +
                               blockIdx.x;
    for (std::size_t i = count < grid_threads() ? across : grid_rank(); i < count;
         i += grid_threads()) {
      f(i);
    }
    cooperative_groups::this_grid().sync();
  }

  template <class T>
  __device__ static T read(const T* value) {
    const T copy = *value;
    cooperative_groups::this_grid().sync();
    return copy;
  }
};

template <class Task>
__global__ void __launch_bounds__(grid_team::threads) grid_kernel(Task task) {
  task(grid_team{});
}

template <class Task>
void as_one_team(cuda_backend& backend, Task task) {
  void* arguments[] = {&task};
  const auto blocks = static_cast<unsigned>(backend.multiprocessors());
  check(cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(grid_kernel<Task>), blocks,
                                    grid_team::threads, arguments, 0, backend.stream()),
        "launch a kernel");
}

#endif

}  // namespace taut::detail
