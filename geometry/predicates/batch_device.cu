// Batches of tests in device memory.
#include <cstddef>
#include <cstdint>

#include <taut/core/detail/compile_call.hpp>
#include <taut/geometry/points/detail/checks.hpp>
#include <taut/geometry/predicates/detail/batch.hpp>
#include <taut/geometry/predicates/detail/block_tally.cuh>
#include <taut/geometry/predicates/detail/wide_orient2d.hpp>

namespace taut::detail {
namespace {

constexpr int filter_threads = 128;
constexpr int exact_threads = 128;
constexpr int exact_blocks = 5;  ///< On one multiprocessor at once.
constexpr int exact_waves = 16 * exact_blocks;

/// With `packed`, a point is two doubles that one load takes past the caches.
template <class F>
__device__ split_test<F> load_streamed(const test_arrays& tests, const std::uint64_t* rows,
                                       bool packed) {
  if constexpr (F::dimension == 2) {
    if (packed) {
      test_points<F, double> test;
#pragma unroll
      for (int k = 0; k < F::points; ++k) {
        const double2 point =
            __ldcs(static_cast<const double2*>(tests.arrays[k].axes[0]) + rows[k]);
        test.at[k][0] = point.x;
        test.at[k][1] = point.y;
      }
      return split_test<F>::of(test);
    }
  }
  return load_split<F>(tests, rows);
}

template <class F>
__global__ void __launch_bounds__(filter_threads)
    filter_kernel(const __grid_constant__ test_arrays tests, bool packed, batch_tally* tally) {
  const std::size_t i = grid_rank();
  if (i >= tests.size) {
    return;
  }
  const std::int8_t found = filter_test<F>(
      tests, i, [&](const std::uint64_t* rows) { return load_streamed<F>(tests, rows, packed); });
  tests.results[i] = found;
  if (static_cast<sign>(found) == open_sign) {
    contested_max(tally->deferred, 1);
  }
}

/// Takes the open tests, or all if there was no first pass. A warp gathers them until each of its
/// threads has one. One kernel serves every formula, so that the arithmetic which they share is
/// compiled once.
__global__ void __launch_bounds__(exact_threads, exact_blocks)
    narrow_kernel(const __grid_constant__ test_arrays tests, bool all, batch_tally* tally) {
  if (!all && tally->deferred == 0) {
    return;
  }
  __shared__ std::size_t queues[exact_threads / warp_threads][2 * warp_threads];
  std::size_t* const queue = queues[threadIdx.x / warp_threads];
  const int rank = static_cast<int>(threadIdx.x % warp_threads);
  unsigned residues = 0;
  unsigned wide = 0;
  std::size_t first = grid_rank() - rank;
  for (int queued = 0; first < tests.size || queued > 0; queued -= warp_threads) {
    for (; first < tests.size && queued < warp_threads; first += grid_threads()) {
      const std::size_t i = first + rank;
      const bool is_open =
          i < tests.size && (all || static_cast<sign>(tests.results[i]) == open_sign);
      const std::uint32_t open = __ballot_sync(whole_warp, static_cast<int>(is_open));
      if (is_open) {
        queue[queued + count_bits(open & low_bits(rank))] = i;
      }
      queued += count_bits(open);
    }
    __syncwarp();
    if (rank < queued) {
      const stage by = run_narrow_stages(tests, queue[queued - 1 - rank], *tally);
      residues += by == stage::residues ? 1 : 0;
      wide += by >= stage::wide ? 1 : 0;
    }
    __syncwarp();
  }
  add_over_block(tally->residues, residues);
  add_over_block(tally->wide, wide);
}

/// A warp takes its marked tests in turn, with the number's lanes across its threads.
__global__ void __launch_bounds__(exact_threads, exact_blocks)
    wide_kernel(const __grid_constant__ test_arrays tests, batch_tally* tally) {
  using warp = warp_group<warp_threads>;
  for (std::size_t first = grid_rank() - warp::rank(); tally->wide != 0 && first < tests.size;
       first += grid_threads()) {
    const std::size_t i = first + warp::rank();
    const int own = i < tests.size ? tests.results[i] : 0;
    warp::collectives::for_each_rank(own > static_cast<int>(open_sign), [&](int owner) {
      const auto mark = static_cast<std::int8_t>(__shfl_sync(whole_warp, own, owner));
      const sign value = run_wide_stage<warp>(tests, first + owner, mark, *tally);
      if (owner == warp::rank()) {
        tests.results[i] = static_cast<std::int8_t>(value);
      }
    });
  }
}

bool is_packed(const test_arrays& tests) {
  bool packed = !tests.indexed && tests.type() == coordinate_type::float64;
  for (int k = 0; k < tests.points; ++k) {
    packed = packed && tests.arrays[k].interleaved() &&
             reinterpret_cast<std::uintptr_t>(tests.arrays[k].axes[0]) % 16 == 0;
  }
  return packed;
}

/// If it `may_wait`, it launches a stage only when that has work, since CUDA then sets the kernel's
/// stack aside for every resident thread. Returns false if it saw that the first pass left nothing.
bool decide_tests(cuda_backend& backend, const test_arrays& tests, batch_tally* tally,
                  bool may_wait) {
  if (is_wide_orientation(tests)) {
    orient_wide(backend, tests, tally);
    return true;
  }
  if (has_first_pass(tests)) {
    all_formulas::with(tests.formula, [&]<class F>(F) {
      backend.launch(filter_kernel<F>, divide_up<std::size_t>(tests.size, filter_threads),
                     filter_threads, tests, is_packed(tests), tally);
    });
    if (may_wait && backend.read(tally).deferred == 0) {
      return false;
    }
  }
  backend.launch(narrow_kernel,
                 backend.blocks_for(tests.size, exact_threads, std::size_t{2} * exact_blocks),
                 exact_threads, tests, !has_first_pass(tests), tally);
  if (!has_first_pass(tests) && (!may_wait || backend.read(tally).wide != 0)) {
    backend.launch(wide_kernel, backend.blocks_for(tests.size, exact_threads, exact_waves),
                   exact_threads, tests, tally);
  }
  return true;
}

/// Returns false if all is done and `tally` is still clear.
bool queue_all(cuda_backend& backend, const test_arrays& tests, batch_tally* tally, bool may_wait) {
  require_matching(tests);
  bool pending = tests.formula == segments_number || tests.mode == batch_mode::perturbed;
  queue_batch(backend, tests, tally, [&](const test_arrays& part) {
    pending = decide_tests(backend, part, tally, may_wait) || pending;
  });
  if (tests.mode == batch_mode::perturbed) {
    backend.for_each(tests.size, break_ties{tests, tally}, 16);
  }
  return pending;
}

struct status_writer {
  const batch_tally* tally;
  std::uint64_t* status;

  __device__ void operator()(std::size_t /*only*/) const {
    *status = tally->fault.found() ? tally->fault.index() + 1 : 0;
  }
};

}  // namespace

stage_counts run(call<cuda_backend>& on, const test_arrays& tests) {
  cuda_backend& backend = on.backend;
  const auto shared = allocate_zeroed<batch_tally>(backend, 1);
  const bool pending = queue_all(backend, tests, shared.data(), tests.status == nullptr);
  if (tests.status != nullptr) {
    backend.for_each(1, status_writer{shared.data(), tests.status});
    return {};
  }
  const batch_tally tally = pending ? backend.read(shared.data()) : batch_tally{};
  if (tally.fault.found()) {
    std::int64_t tuple[most_test_points] = {};
    for (int k = 0; tests.indexed && k < tests.points; ++k) {
      tuple[k] = read_integer(backend, tests.tuples, (tally.fault.index() * tests.points) + k);
    }
    throw_fault(tests, tally.fault.index(), {tuple, most_test_points, 8, tests.tuples.is_signed});
  }
  return tally.counts(tests);
}

TAUT_COMPILE_CALL(test_arrays);

}  // namespace taut::detail
