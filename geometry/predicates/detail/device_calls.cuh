// The compiled calls on tests in device memory, for the source files that instantiate them. Each of
// those supplies the cuda_backend's decide_tests for its coordinates.
#pragma once

#include <cstddef>
#include <cstdint>

#include <cub/block/block_reduce.cuh>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/predicates/detail/batch.hpp>

namespace taut::detail {

/// Adds two counts of a whole block to their totals, with at most one atomic each. Every thread
/// must call it, once.
template <int Threads>
__device__ void add_over_block(std::uint64_t& first_total, unsigned first,
                               std::uint64_t& second_total, unsigned second) {
  if (__syncthreads_or(static_cast<int>(first | second)) == 0) {
    return;
  }
  using reduction = cub::BlockReduce<std::uint64_t, Threads>;
  __shared__ typename reduction::TempStorage storage;
  const std::uint64_t both = reduction{storage}.Sum((std::uint64_t{second} << 32) | first);
  if (threadIdx.x == 0 && static_cast<unsigned>(both) != 0) {
    atomic_add(first_total, static_cast<unsigned>(both));
  }
  if (threadIdx.x == 0 && (both >> 32) != 0) {
    atomic_add(second_total, both >> 32);
  }
}

struct status_writer {
  const batch_tally* tally;
  std::uint64_t* status;

  __device__ void operator()(std::size_t /*only*/) const {
    *status = tally->non_finite.found() ? tally->non_finite.index() + 1 : 0;
  }
};

template <any_coordinate T>
stage_counts orient2d_on_device(gpu& executor, const triples<T>& tests, device_span<sign> signs,
                                arithmetic system) {
  cuda_backend backend{*executor_access::context(executor)};
  return host_call(
      [&] { return orient2d_batch(backend, tests, signs.data(), signs.size(), system); });
}

template <any_coordinate T>
void queue_orient2d(gpu& executor, const triples<T>& tests, device_span<sign> signs,
                    device_span<std::uint64_t> status, arithmetic system) {
  require_matching(tests, signs.size());
  if (status.size() != 1) {
    throw invalid_input{"orient2d_async: the status must be one word"};
  }
  cuda_backend backend{*executor_access::context(executor)};
  const auto tally = allocate_zeroed<batch_tally>(backend, 1);
  decide_tests(backend, tests, signs.data(), system, tally.data());
  backend.for_each(1, status_writer{tally.data(), status.data()});
}

}  // namespace taut::detail
