// Batched orient2d on points in device memory.
//
// The first kernel runs at the speed of memory and marks the rare test that it cannot decide, in
// the output itself. The second looks for those marks, if there are any. So there is no queue to
// allocate or to overflow, and a hard test never holds up the first kernel's warps.
#include <cstddef>
#include <cstdint>

#include <taut/arith/group.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/geometry/detail/device_loads.cuh>
#include <taut/geometry/predicates/detail/device_calls.cuh>
#include <taut/geometry/predicates/detail/device_residues.cuh>
#include <taut/geometry/predicates/detail/open_sign.hpp>

namespace taut::detail {
namespace {

constexpr int block_threads = 256;
constexpr int quick_waves = 768;  ///< Blocks for each multiprocessor: short ones finish evenly.
constexpr int deferred_waves = 8;

template <bool Packed, coordinate T>
__global__ void __launch_bounds__(block_threads)
    quick_kernel(triples<T> tests, sign* signs, batch_tally* tally) {
  unsigned residues = 0;
  unsigned deferred = 0;
  for (std::size_t i = grid_rank(); i < tests.a.size; i += grid_threads()) {
    const verdict found = quick_orientation_on_device(stream_point<Packed>(tests.a, i),
                                                      stream_point<Packed>(tests.b, i),
                                                      stream_point<Packed>(tests.c, i));
    signs[i] = found.by == stage::undecided ? open_sign : found.value;
    residues += found.by == stage::residues ? 1 : 0;
    deferred += found.by == stage::undecided ? 1 : 0;
  }
  add_over_block<block_threads>(tally->residues, residues, tally->deferred, deferred);
}

/// What one thread can do for its test. It stays undecided only if it needs the wide stage.
template <arithmetic System, coordinate T>
__device__ verdict start_alone(const triples<T>& tests, std::size_t i, batch_tally* tally) {
  const point2<T> a = tests.a[i];
  const point2<T> b = tests.b[i];
  const point2<T> c = tests.c[i];
  if (!is_finite(a) || !is_finite(b) || !is_finite(c)) {
    tally->non_finite.report(i);
    return {.by = stage::filter};
  }
  if constexpr (System == arithmetic::automatic) {
    return narrow_orientation(a, b, c);
  } else {
    return {.bits = to_integers(a, b, c).full_bits()};
  }
}

/// Decides the marked tests, or all of them in a forced `System`. Each thread starts on a test of
/// its own; the warp then takes the wide ones in turn, with the number's lanes across its threads.
template <arithmetic System, coordinate T>
__global__ void __launch_bounds__(block_threads)
    deferred_kernel(triples<T> tests, sign* signs, batch_tally* tally) {
  using warp = warp_group<warp_threads>;
  constexpr bool forced = System != arithmetic::automatic;
  if (!forced && tally->deferred == 0) {
    return;
  }
  unsigned residues = 0;
  unsigned wide = 0;
  for (std::size_t first = grid_rank() - warp::rank(); first < tests.a.size;
       first += grid_threads()) {
    const std::size_t i = first + warp::rank();
    const bool open = i < tests.a.size && (forced || signs[i] == open_sign);
    verdict own = open ? start_alone<System>(tests, i, tally) : verdict{.by = stage::filter};
    warp::collectives::for_each_rank(own.by == stage::undecided, [&](int owner) {
      const std::size_t k = first + owner;
      const sign value = wide_sign<System, warp>(to_integers(tests.a[k], tests.b[k], tests.c[k]),
                                                 __shfl_sync(whole_warp, own.bits, owner));
      if (owner == warp::rank()) {
        own = {.value = value, .by = stage::wide};
      }
    });
    if (open) {
      signs[i] = own.value;
    }
    residues += own.by == stage::residues ? 1 : 0;
    wide += own.by == stage::wide ? 1 : 0;
  }
  add_over_block<block_threads>(tally->residues, residues, tally->wide, wide);
}

}  // namespace

template <coordinate T>
void decide_tests(cuda_backend& backend, const triples<T>& tests, sign* signs, arithmetic system,
                  batch_tally* tally) {
  const auto run = [&](auto kernel, int waves) {
    backend.launch(kernel, backend.blocks_for(tests.a.size, block_threads, waves), block_threads,
                   tests, signs, tally);
  };
  if (system == arithmetic::multi_modulus) {
    run(deferred_kernel<arithmetic::multi_modulus, T>, deferred_waves);
  } else if (system == arithmetic::signed_digit) {
    run(deferred_kernel<arithmetic::signed_digit, T>, deferred_waves);
  } else {
    const bool packed = tests.a.packed() && tests.b.packed() && tests.c.packed();
    run(packed ? quick_kernel<true, T> : quick_kernel<false, T>, quick_waves);
    if constexpr (std::floating_point<T>) {
      run(deferred_kernel<arithmetic::automatic, T>, deferred_waves);
    }
  }
}

TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE_DEVICE_CALLS)

}  // namespace taut::detail
