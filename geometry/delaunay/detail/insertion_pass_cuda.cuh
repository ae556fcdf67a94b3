// A pass on a GPU, where a team is a warp.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/geometry/delaunay/detail/insertion_pass.hpp>

namespace taut::detail {

constexpr int insertion_threads = 64;

/// On one multiprocessor. An insertion is a chain of waits for memory, so more warps pay until too
/// many registers spill.
template <int D>
constexpr int insertion_blocks = D == 2 ? 20 : 12;

template <int D, bool InShared>
__global__ void __launch_bounds__(insertion_threads, insertion_blocks<D>)
    insertion_kernel(early_start early, insertion_pass<D> pass, quad* memory) {
  extern __shared__ quad rooms[];
  early.await();
  // The broadcast tells the compiler that one register serves the whole warp.
  const std::uint32_t warp = warp_team::broadcast(threadIdx.x / warp_team::size, 0);
  const std::uint32_t team = (blockIdx.x * (insertion_threads / warp_team::size)) + warp;
  const std::size_t size = cavity<D>::quads_for(pass.capacity);
  pass.template work<warp_team, true>(team,
                                      InShared ? rooms + (warp * size) : memory + (team * size));
}

template <int D>
void run_pass(cuda_backend& backend, const insertion_pass<D>& pass, quad* memory) {
  constexpr std::size_t teams = insertion_threads / warp_team::size;
  const std::size_t quads = memory != nullptr ? 0 : teams * cavity<D>::quads_for(pass.capacity);
  backend.launch(memory != nullptr ? insertion_kernel<D, false> : insertion_kernel<D, true>,
                 divide_up(pass.teams(), teams), {insertion_threads, quads * sizeof(quad)}, {},
                 pass, memory);
}

}  // namespace taut::detail
