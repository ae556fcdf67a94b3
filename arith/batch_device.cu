// Batched operations on numbers in device memory. A few compiled widths serve all the others.
#include <cstddef>

#include <taut/arith/detail/digit_ring.hpp>
#include <taut/arith/detail/elementwise.hpp>
#include <taut/arith/detail/residue_ring.hpp>
#include <taut/core/detail/compile_call.hpp>

namespace taut::detail {
namespace {

constexpr int block_threads = 256;
constexpr int waves = 64;

template <class Ring>
__global__ void __launch_bounds__(block_threads)
    elementwise_kernel(elementwise batch, first_index* fault) {
  constexpr int threads = Ring::group::size;
  for (std::size_t i = grid_rank() / threads; i < batch.size; i += grid_threads() / threads) {
    batch.apply<Ring>(i, *fault);
  }
}

/// In the first of the rings that is wide enough.
template <class Ring, class... Wider>
void launch_narrowest(cuda_backend& backend, const elementwise& batch, first_index* fault) {
  if (batch.used.lanes <= Ring::lane_count) {
    const std::size_t blocks =
        backend.blocks_for(batch.size, block_threads / Ring::group::size, waves);
    backend.launch(elementwise_kernel<Ring>, blocks, block_threads, batch, fault);
  } else if constexpr (sizeof...(Wider) != 0) {
    launch_narrowest<Wider...>(backend, batch, fault);
  }
}

/// A few lanes a thread keep enough loads in flight, and leave little for the threads to exchange.
template <template <int, lane_group> class Ring>
void launch_in(cuda_backend& backend, const elementwise& batch, first_index* fault) {
  launch_narrowest<Ring<4, thread_group>, Ring<16, warp_group<4>>, Ring<48, warp_group<8>>,
                   Ring<128, warp_group<32>>, Ring<352, warp_group<32>>,
                   Ring<most_batch_lanes, block_group<block_threads>>>(backend, batch, fault);
}

}  // namespace

first_index run(call<cuda_backend>& on, const elementwise_call& asked) {
  elementwise batch = asked.batch;
  const auto fault = allocate_zeroed<first_index>(on.backend, 1);
  if (batch.used.terms == nullptr) {
    launch_in<digit_ring>(on.backend, batch, fault.data());
  } else {
    const auto terms = allocate<fraction_term>(on.backend, batch.used.lanes);
    on.backend.copy_from_host(terms.data(), batch.used.terms, terms.size());
    batch.used.terms = terms.data();
    launch_in<residue_ring>(on.backend, batch, fault.data());
  }
  return on.backend.read(fault.data());
}

TAUT_COMPILE_CALL(elementwise_call);

}  // namespace taut::detail
