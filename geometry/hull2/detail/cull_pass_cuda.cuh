// The cull's hot pass on the GPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/geometry/detail/device_loads.cuh>
#include <taut/geometry/hull2/detail/cull_pass.hpp>

namespace taut::detail {

struct cull_kernel_shape {
  static constexpr int threads = 512;
  static constexpr int blocks_per_multiprocessor = 3;

  /// The loads that each thread has in flight: 64 bytes, to cover the memory's latency.
  template <coordinate T>
  static constexpr int points = 64 / sizeof(point2<T>);
};

/// Appends the points that a warp has marked in `outside`, a bit each, with one atomic.
template <coordinate T>
__device__ __noinline__ void keep_marked(const cull_pass<T>& pass, std::size_t first,
                                         std::uint32_t outside) {
  const int rank = static_cast<int>(threadIdx.x % warp_threads);
  int total = 0;
  for (int k = 0; k < cull_kernel_shape::points<T>; ++k) {
    total += count_bits(__ballot_sync(whole_warp, (outside >> k) & 1U));
  }
  std::uint64_t place = rank == 0 ? atomic_add(pass.tally->kept, total) : 0;
  place = __shfl_sync(whole_warp, place, 0);
  for (int k = 0; k < cull_kernel_shape::points<T>; ++k) {
    const std::uint32_t ranks = __ballot_sync(whole_warp, (outside >> k) & 1U);
    if (((ranks >> rank) & 1U) != 0) {
      const std::size_t i = first + (std::size_t{cull_kernel_shape::threads} * k);
      pass.keep(pass.source.points[i], i, place + count_bits(ranks & low_bits(rank)));
    }
    place += count_bits(ranks);
  }
}

/// Each block copies the fence to shared memory once, then works through many tiles.
template <bool Packed, coordinate T>
__global__ void __launch_bounds__(cull_kernel_shape::threads,
                                  cull_kernel_shape::blocks_per_multiprocessor)
    cull_kernel(const __grid_constant__ cull_pass<T> pass) {
  constexpr std::size_t threads = cull_kernel_shape::threads;
  constexpr int each = cull_kernel_shape::points<T>;
  __shared__ fence bounds;
  block_team<threads>::for_each(slabs::count, [&](int slab) {
    bounds.line(side::lower, slab) = pass.bounds->line(side::lower, slab);
    bounds.line(side::upper, slab) = pass.bounds->line(side::upper, slab);
  });
  const fence_frame<T> frame = *pass.frame;
  const std::size_t size = pass.source.points.size;

  for (std::size_t tile = blockIdx.x * threads * each; tile < size; tile += grid_threads() * each) {
    const std::size_t first = tile + threadIdx.x;
    point2<T> points[each];
#pragma unroll
    for (int k = 0; k < each; ++k) {
      points[k] =
          stream_point<Packed>(pass.source.points, detail::min(first + (threads * k), size - 1));
    }
    std::uint32_t outside = 0;
#pragma unroll
    for (int k = 0; k < each; ++k) {
      const bool survives = !bounds.encloses(frame.map(points[k])) && first + (threads * k) < size;
      outside |= survives ? 1U << k : 0U;
    }
    if (__any_sync(whole_warp, outside != 0)) {
      keep_marked(pass, first, outside);
    }
  }
}

template <coordinate T>
void run_cull_pass(cuda_backend& backend, const cull_pass<T>& pass) {
  using shape = cull_kernel_shape;
  const strided_points<T>& points = pass.source.points;
  const std::size_t blocks = backend.blocks_for(points.size, shape::threads * shape::points<T>,
                                                shape::blocks_per_multiprocessor);
  backend.launch(points.packed() ? cull_kernel<true, T> : cull_kernel<false, T>, blocks,
                 shape::threads, pass);
}

}  // namespace taut::detail
