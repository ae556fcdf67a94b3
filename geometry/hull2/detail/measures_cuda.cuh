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
  constexpr std::size_t fan_in = edge_sums::fan_in;
  constexpr std::size_t pitch = fan_in + 1;  // Odd, so that nodes lie in different memory banks.
  __shared__ alignas(edge_sums) std::byte room[edge_threads / fan_in * pitch * sizeof(edge_sums)];
  auto* const edges = reinterpret_cast<edge_sums*>(room);
  if (const std::size_t i = grid_rank(); i < size) {
    const point2<T> next = ring[i + 1 == size ? 0 : i + 1];
    edges[(threadIdx.x / fan_in * pitch) + (threadIdx.x % fan_in)] =
        edge_sums::of(spoke_to(ring, ring[i]), spoke_to(ring, next), difference(next, ring[i]));
  }
  __syncthreads();
  const std::size_t node = (std::size_t{blockIdx.x} * (edge_threads / fan_in)) + threadIdx.x;
  if (threadIdx.x < edge_threads / fan_in && node * fan_in < size) {
    level[node] = sum_nodes(edges + (threadIdx.x * pitch), size - (node * fan_in), 0);
  }
}

template <coordinate T>
void sum_lowest_level(cuda_backend& backend, const point2<T>* ring, std::size_t size,
                      edge_sums* level) {
  backend.launch(edge_sums_kernel<T>, divide_up<std::size_t>(size, edge_threads), edge_threads, {},
                 ring, size, level);
}

}  // namespace taut::detail
