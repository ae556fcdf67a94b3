// The cull's hot pass on the GPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/geometry/hull2/detail/cull_pass.hpp>
#include <taut/geometry/points/detail/device_loads.cuh>

namespace taut::detail {

/// A block works through tiles. A thread has 64 bytes of a tile in flight at once, to cover the
/// memory's latency; more blocks on a multiprocessor would not leave it the registers for that.
template <coordinate T>
struct cull_shape {
  static constexpr int threads = 512;
  static constexpr int resident_blocks = 2;
  static constexpr int waves = 4 * resident_blocks;  ///< Short blocks finish evenly.
  static constexpr int each = 64 / sizeof(point2<T>);
  static constexpr std::size_t tile = std::size_t{threads} * each;
};

/// Appends, with one atomic, the points that a warp has marked in `outside`: bit k stands for the
/// thread's point first + k * Shape::threads. Returns whether there was room.
template <coordinate T, class Shape = cull_shape<T>>
__device__ __noinline__ bool keep_marked(const cull_pass<T>& pass, std::size_t first,
                                         std::uint32_t outside) {
  const int rank = static_cast<int>(threadIdx.x % warp_threads);
  int total = 0;
  for (int k = 0; k < Shape::each; ++k) {
    total += count_bits(__ballot_sync(whole_warp, (outside >> k) & 1U));
  }
  std::uint64_t place = rank == 0 ? atomic_add(pass.tally->kept, total) : 0;
  place = __shfl_sync(whole_warp, place, 0);
  for (int k = 0; k < Shape::each; ++k) {
    const std::uint32_t ranks = __ballot_sync(whole_warp, (outside >> k) & 1U);
    if (((ranks >> rank) & 1U) != 0) {
      const std::size_t i = first + (std::size_t{Shape::threads} * k);
      pass.keep(pass.source.points[i], i, place + count_bits(ranks & low_bits(rank)));
    }
    place += count_bits(ranks);
  }
  return place <= pass.room;
}

/// The marks for keep_marked in a whole tile. The test of the levels has no branch, which lets the
/// compiler issue every load first.
template <bool Packed, coordinate T, class Shape = cull_shape<T>>
__device__ std::uint32_t mark_outside(const strided_points<T>& points, std::size_t first,
                                      const fence_frame<T>& frame, const fence& bounds) {
  point2<T> loaded[Shape::each];
#pragma unroll
  for (int k = 0; k < Shape::each; ++k) {
    loaded[k] = stream_point<Packed>(points, first + (std::size_t{Shape::threads} * k));
  }
  std::uint32_t outside = 0;
#pragma unroll
  for (int k = 0; k < Shape::each; ++k) {
    outside |= bounds.between_levels(frame.map(loaded[k])) ? 0U : 1U << k;
  }
  if (outside != 0) {
#pragma unroll
    for (int k = 0; k < Shape::each; ++k) {
      if (((outside >> k) & 1U) != 0 && bounds.between_lines(frame.map(loaded[k]))) {
        outside ^= 1U << k;
      }
    }
  }
  return outside;
}

/// Each block copies the fence to shared memory once, then works through many tiles.
template <bool Packed, coordinate T, class Shape = cull_shape<T>>
__global__ void __launch_bounds__(Shape::threads, Shape::resident_blocks)
    cull_kernel(early_start early, const __grid_constant__ cull_pass<T> pass) {
  early.await();
  __shared__ fence bounds;
  block_team<Shape::threads>::for_each(slabs::count, [&](int slab) {
    bounds.lines[0][slab] = pass.bounds->lines[0][slab];
    bounds.lines[1][slab] = pass.bounds->lines[1][slab];
    bounds.levels[slab] = pass.bounds->levels[slab];
  });
  const fence_frame<T> frame = *pass.frame;
  const strided_points<T>& points = pass.source.points;

  for (std::size_t tile = blockIdx.x * Shape::tile; tile < points.size;
       tile += gridDim.x * Shape::tile) {
    const std::size_t first = tile + threadIdx.x;
    std::uint32_t outside = 0;
    if (tile + Shape::tile <= points.size) {
      outside = mark_outside<Packed>(points, first, frame, bounds);
    } else {
      std::uint32_t mark = 1;
      for (std::size_t i = first; i < points.size; i += Shape::threads, mark *= 2) {
        outside |= bounds.encloses(frame.map(points[i])) ? 0U : mark;
      }
    }
    if (__any_sync(whole_warp, outside != 0) && !keep_marked(pass, first, outside)) {
      return;
    }
  }
}

template <coordinate T>
void run_cull_pass(cuda_backend& backend, const cull_pass<T>& pass) {
  using shape = cull_shape<T>;
  const strided_points<T>& points = pass.source.points;
  backend.launch(points.packed() ? cull_kernel<true, T> : cull_kernel<false, T>,
                 backend.blocks_for(points.size, shape::tile, shape::waves), shape::threads, {},
                 pass);
}

}  // namespace taut::detail
