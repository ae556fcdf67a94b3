#include "geometry/lone_threads.hpp"

#include <taut/core/detail/cuda_runtime.hpp>

#include "support/alone.hpp"
#include "support/number_types.hpp"

namespace taut::testing {
namespace {

/// Every other thread has no test.
template <class T>
__global__ void answer_each(int number, const T* coordinates, std::size_t size, std::size_t count,
                            std::int8_t* results) {
  const std::size_t thread = (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  if (thread % 2 == 1 && thread / 2 < count) {
    results[thread / 2] = answer_alone(number, coordinates + (thread / 2 * size));
  }
}

}  // namespace

template <class T>
std::vector<std::int8_t> answer_in_own_kernel(gpu& executor, int number,
                                              const std::vector<T>& coordinates,
                                              std::size_t count) {
  constexpr unsigned threads = 100;
  const device_buffer uploaded{executor, coordinates};
  device_buffer<std::int8_t> results{executor, count};
  answer_each<<<(2 * count / threads) + 1, threads>>>(
      number, uploaded.data(), uploaded.size() / count, count, results.data());
  detail::check(cudaGetLastError(), "launch a kernel");
  return results.to_host();
}

#define TAUT_INSTANTIATE(T)                                                                \
  template std::vector<std::int8_t> answer_in_own_kernel(gpu&, int, const std::vector<T>&, \
                                                         std::size_t);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::testing
