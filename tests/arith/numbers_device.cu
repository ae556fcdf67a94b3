#include <cstddef>
#include <type_traits>

#include <taut/core/detail/cuda_runtime.hpp>
#include <taut/core/device_buffer.hpp>

#include "arith/number_cases.hpp"

namespace taut::testing {
namespace {

template <class Num, class Group>
__global__ void evaluate_each(const detail::dyadic* terms, const number_case* cases,
                              std::size_t count, case_signs* signs) {
  const std::size_t i = ((std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x) / Group::size;
  if (i < count) {
    const case_signs found = evaluate<Num>(terms, cases[i]);
    if (Group::rank() == static_cast<int>(i % Group::size)) {  // Every thread must have them.
      signs[i] = found;
    }
  }
}

}  // namespace

template <template <int, lane_group> class System, int Lanes, int Threads>
std::vector<case_signs> evaluate_on_device(gpu& executor, const number_cases& all) {
  using group = std::conditional_t<Threads == 1, thread_group, warp_group<Threads>>;
  constexpr unsigned block = 64;
  const device_buffer terms{executor, all.terms};
  const device_buffer cases{executor, all.cases};
  device_buffer<case_signs> signs{executor, cases.size()};
  evaluate_each<System<Lanes, group>, group><<<(cases.size() * Threads / block) + 1, block>>>(
      terms.data(), cases.data(), cases.size(), signs.data());
  detail::check(cudaGetLastError(), "launch a kernel");
  return signs.to_host();
}

#define TAUT_INSTANTIATE(lanes, threads)                                              \
  template std::vector<case_signs> evaluate_on_device<signed_digit, lanes, threads>(  \
      gpu&, const number_cases&);                                                     \
  template std::vector<case_signs> evaluate_on_device<multi_modulus, lanes, threads>( \
      gpu&, const number_cases&);
TAUT_INSTANTIATE(3, 1)
TAUT_INSTANTIATE(20, 1)
TAUT_INSTANTIATE(12, 4)
TAUT_INSTANTIATE(32, 32)
TAUT_INSTANTIATE(192, 32)

}  // namespace taut::testing
