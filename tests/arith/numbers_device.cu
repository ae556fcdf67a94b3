#include <cstddef>
#include <type_traits>

#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/device_buffer.hpp>

#include "arith/number_cases.hpp"

namespace taut::testing {
namespace {

template <int Threads>
constexpr int block_threads = Threads > 32 ? Threads : 64;

template <class Num>
__global__ void __launch_bounds__(block_threads<Num::group::size>)
    evaluate_each(case_memory<typename Num::stored> memory, std::size_t count) {
  const std::size_t i = ((std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x) / Num::group::size;
  if (i < count) {
    evaluate<Num>(memory, i);
  }
}

__global__ void read_overflow(sign* found) {
  *found = (signed_digit<1>{1} << 100).sign();
}

}  // namespace

template <template <int, lane_group> class System, int Lanes, int Threads>
number_results evaluate_on_device(gpu& executor, const number_cases& all) {
  using in_warp = std::conditional_t<Threads == 1, thread_group, warp_group<Threads>>;
  using num = System<Lanes, std::conditional_t<(Threads > 32), block_group<Threads>, in_warp>>;
  constexpr int block = block_threads<Threads>;
  const std::size_t count = all.cases.size();
  const device_buffer cases{executor, all.cases};
  const device_buffer operands{executor, all.operands};
  device_buffer results{executor, std::vector<std::uint64_t>(count * all.limbs)};
  device_buffer<number_outcome> outcomes{executor, count};
  device_buffer<typename num::stored> storage{executor, count};
  evaluate_each<num><<<(count * Threads / block) + 1, block>>>(
      {cases.data(), operands.data(), all.limbs, results.data(), outcomes.data(), storage.data()},
      count);
  detail::check(cudaGetLastError(), "launch a kernel");
  return {results.to_host(), outcomes.to_host()};
}

void read_overflow_on_device(gpu& executor) {
  device_buffer<sign> found{executor, 1};
  read_overflow<<<1, 1>>>(found.data());
  executor.synchronize();
}

#define TAUT_INSTANTIATE(lanes, threads)                                                         \
  template number_results evaluate_on_device<signed_digit, lanes, threads>(gpu&,                 \
                                                                           const number_cases&); \
  template number_results evaluate_on_device<multi_modulus, lanes, threads>(gpu&,                \
                                                                            const number_cases&);
TAUT_FOR_EACH_DEVICE_FORM(TAUT_INSTANTIATE)

}  // namespace taut::testing
