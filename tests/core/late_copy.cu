#include "core/late_copy.hpp"

#include <taut/core/detail/launch.cuh>

namespace taut::testing {
namespace {

__global__ void copy_late(char* target, const char* source, std::size_t bytes) {
  constexpr long long cycles = 2'000'000;
  detail::early_start{}.await();
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
  for (std::size_t i = threadIdx.x; i < bytes; i += blockDim.x) {
    target[i] = source[i];
  }
}

}  // namespace

void queue_late_copy(void* target, const void* source, std::size_t bytes) {
  copy_late<<<1, 256>>>(static_cast<char*>(target), static_cast<const char*>(source), bytes);
  detail::check(cudaGetLastError(), "launch a kernel");
}

}  // namespace taut::testing
