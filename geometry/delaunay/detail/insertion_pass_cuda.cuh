// A pass on a GPU. A team is a warp, which ends a point soonest; or in a large level of triangles
// one thread, which does the least work.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/geometry/delaunay/detail/insertion_pass.hpp>

namespace taut::detail {

constexpr int insertion_threads = 64;
constexpr int insertion_blocks = 12;

template <int D, bool InShared>
__global__ void __launch_bounds__(insertion_threads, insertion_blocks)
    insert_by_warps(early_start early, insertion_pass<D> pass, quad* memory) {
  extern __shared__ quad rooms[];
  early.await();
  const auto team = static_cast<std::uint32_t>(grid_rank() / warp_team::size);
  const std::size_t size = cavity<D>::quads_for(pass.capacity);
  pass.template work<warp_team, true>(
      team, InShared ? rooms + (threadIdx.x / warp_team::size * size) : memory + (team * size));
}

template <std::uint32_t Capacity, int Blocks = insertion_blocks>
__global__ void __launch_bounds__(insertion_threads, Blocks)
    insert_by_lanes(early_start early, insertion_pass<2> pass) {
  early.await();
  quad own[cavity<2>::quads_for(Capacity, false)];
  pass.capacity = detail::min(pass.capacity, Capacity);
  pass.work<lane_team, true>(static_cast<std::uint32_t>(grid_rank()), &own[0]);
}

template <int D>
void run_pass(cuda_backend& backend, const insertion_pass<D>& pass, quad* memory) {
  const auto blocks = [](std::size_t threads) {
    return divide_up<std::size_t>(threads, insertion_threads);
  };
  if constexpr (D == 2) {
    if (memory == nullptr && pass.by_lanes) {
      backend.launch(insert_by_lanes<16>, blocks(pass.teams()), {insertion_threads, 0}, {}, pass);
      return;
    }
  }
  const std::size_t quads =
      memory != nullptr ? 0
                        : insertion_threads / warp_team::size * cavity<D>::quads_for(pass.capacity);
  backend.launch(memory != nullptr ? insert_by_warps<D, false> : insert_by_warps<D, true>,
                 blocks(warp_team::size * pass.teams()), {insertion_threads, quads * sizeof(quad)},
                 {}, pass, memory);
}

}  // namespace taut::detail
