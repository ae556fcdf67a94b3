#pragma once

#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/block_team.cuh>

namespace taut::detail {

/// Adds the counts of a whole block to `total`, with at most one atomic. Every thread must call it.
__device__ inline void add_over_block(std::uint64_t& total, unsigned count) {
  __shared__ std::uint32_t totals[warp_threads];
  if (__syncthreads_or(static_cast<int>(count)) != 0) {
    const std::uint32_t sum = block_sum_below(count, totals) + count;
    if (threadIdx.x + 1 == blockDim.x) {
      atomic_add(total, sum);
    }
  }
}

}  // namespace taut::detail
