// A pass on a GPU, where a team is part of a warp.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/geometry/delaunay/detail/insertion_pass.hpp>

namespace taut::detail {

constexpr int insertion_threads = 64;

template <int D, int Lanes, bool InShared>
__global__ void __launch_bounds__(insertion_threads, 12)
    insertion_kernel(early_start early, insertion_pass<D> pass, quad* memory) {
  extern __shared__ quad rooms[];
  early.await();
  const auto team = static_cast<std::uint32_t>(grid_rank() / Lanes);
  if (std::size_t{team} * pass.run < pass.count) {
    const std::size_t size = cavity<D>::quads_for(pass.capacity);
    pass.template work<warp_part<Lanes>, true>(
        team, InShared ? rooms + (threadIdx.x / Lanes * size) : memory + (team * size));
  }
}

template <int D>
void run_pass(cuda_backend& backend, const insertion_pass<D>& pass, quad* memory) {
  constexpr int lanes = D == 2 ? 8 : 32;
  const auto launch = [&](auto kernel, std::size_t threads, std::size_t quads) {
    backend.launch(kernel, divide_up<std::size_t>(threads, insertion_threads),
                   {insertion_threads, quads * sizeof(quad)}, {}, pass, memory);
  };
  if (memory != nullptr) {
    launch(insertion_kernel<D, 32, false>, 32 * pass.teams(), 0);
  } else {
    launch(insertion_kernel<D, lanes, true>, lanes * pass.teams(),
           insertion_threads / lanes * cavity<D>::quads_for(pass.capacity));
  }
}

}  // namespace taut::detail
