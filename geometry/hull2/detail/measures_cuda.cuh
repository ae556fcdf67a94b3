// The lowest level of a ring's sums on the GPU.
#pragma once

#include <cstddef>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/geometry/hull2/detail/measures.hpp>

namespace taut::detail {

constexpr int edge_threads = 256;

/// A thread works out an edge. Then a few add up a node each, in the order of sum_edges.
template <coordinate T>
__global__ void __launch_bounds__(edge_threads)
    edge_sums_kernel(early_start early, const point2<T>* ring, std::size_t size, edge_sums* level) {
  early.await();
  __shared__ alignas(edge_sums) std::byte room[edge_threads * sizeof(edge_sums)];
  auto* const edges = reinterpret_cast<edge_sums*>(room);
  if (const std::size_t i = grid_rank(); i < size) {
    const point2<T> next = ring[i + 1 == size ? 0 : i + 1];
    edges[threadIdx.x] =
        edge_sums::of(spoke_to(ring, ring[i]), spoke_to(ring, next), difference(next, ring[i]));
  }
  __syncthreads();
  const std::size_t first = std::size_t{blockIdx.x} * edge_threads;
  const std::size_t count = detail::min(size - first, std::size_t{edge_threads});
  if (threadIdx.x * edge_sums::fan_in < count) {
    level[(first / edge_sums::fan_in) + threadIdx.x] = sum_nodes(edges, count, threadIdx.x);
  }
}

template <coordinate T>
void sum_lowest_level(cuda_backend& backend, const point2<T>* ring, std::size_t size,
                      edge_sums* level) {
  backend.launch(edge_sums_kernel<T>, divide_up<std::size_t>(size, edge_threads), edge_threads, {},
                 ring, size, level);
}

}  // namespace taut::detail
