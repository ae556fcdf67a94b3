#include "geometry/lone_threads.hpp"

#include <cstddef>

#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/detail/number_types.hpp>

namespace taut::testing {
namespace {

template <coordinate T>
__global__ void orient_each(const point2<T>* a, const point2<T>* b, const point2<T>* c,
                            std::size_t count, sign* signs) {
  const std::size_t i = (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  if (i < count) {
    signs[i] = i % 3 == 0 ? orient2d(a[i], b[i], c[i]) : -orient2d(b[i], a[i], c[i]);
  }
}

}  // namespace

template <coordinate T>
std::vector<sign> orientations_in_own_kernel(gpu& executor, const test_batch<T>& tests) {
  constexpr unsigned threads = 100;
  const device_buffer a{executor, tests.a};
  const device_buffer b{executor, tests.b};
  const device_buffer c{executor, tests.c};
  device_buffer<sign> signs{executor, a.size()};
  orient_each<<<(a.size() / threads) + 1, threads>>>(a.data(), b.data(), c.data(), a.size(),
                                                     signs.data());
  detail::check(cudaGetLastError(), "launch a kernel");
  return signs.to_host();
}

#define TAUT_INSTANTIATE(T) \
  template std::vector<sign> orientations_in_own_kernel(gpu&, const test_batch<T>&);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::testing
