// Batched orient2d on wide points in device memory. One kernel filters and decides, so a test's
// limbs come from memory at most once, and most limbs of an easy test never do.
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/geometry/predicates/detail/block_tally.cuh>
#include <taut/geometry/predicates/detail/register_product.hpp>
#include <taut/geometry/predicates/detail/tensor_product.hpp>
#include <taut/geometry/predicates/detail/wide_columns.hpp>
#include <taut/geometry/predicates/detail/wide_forced.hpp>
#include <taut/geometry/predicates/detail/wide_orient2d.hpp>

namespace taut::detail {
namespace {

using warp = warp_group<warp_threads>;

constexpr int wide_threads = 128;
constexpr int block_warps = wide_threads / warp_threads;
constexpr int wide_waves = 256;  ///< Blocks for each multiprocessor: short ones finish evenly.

/// The most limbs whose four differences fit in one thread's registers.
constexpr int register_limbs = 8;

template <int Limbs>
__global__ void __launch_bounds__(wide_threads)
    register_kernel(wide_triples tests, bool paired, sign* signs, batch_tally* tally) {
  unsigned wide = 0;
  for (std::size_t i = grid_rank(); i < tests.a.size; i += grid_threads()) {
    sign found = sign::zero;
    if (!filter_decides(tests.a[i], tests.b[i], tests.c[i], found)) {
      found = orientation_in_registers<Limbs>(tests.a[i], tests.b[i], tests.c[i], paired);
      ++wide;
    }
    signs[i] = found;
  }
  add_over_block(tally->wide, wide);
}

/// A warp filters `share` tests at once, and then takes those that are left in turn.
template <int Blocks>
__global__ void __launch_bounds__(wide_threads)
    tensor_kernel(wide_triples tests, int share, sign* signs, batch_tally* tally) {
  __shared__ tensor_orientation<Blocks, warp> benches[block_warps];
  auto& bench = benches[threadIdx.x / warp_threads];
  bench.clear();
  unsigned wide = 0;
  for (std::size_t first = grid_rank() / warp_threads * share; first < tests.a.size;
       first += grid_threads() / warp_threads * share) {
    const std::size_t i = first + warp::rank();
    const bool has_test = warp::rank() < share && i < tests.a.size;
    sign found = sign::zero;
    const bool open = has_test && !filter_decides(tests.a[i], tests.b[i], tests.c[i], found);
    warp::collectives::for_each_rank(open, [&](int owner) {
      const std::size_t k = first + owner;
      const sign value = bench.decide(tests.a[k], tests.b[k], tests.c[k]);
      found = owner == warp::rank() ? value : found;
    });
    if (has_test) {
      signs[i] = found;
    }
    wide += open ? 1 : 0;
  }
  add_over_block(tally->wide, wide);
}

template <int Limbs>
using forced_group = std::conditional_t<Limbs <= 2, thread_group, warp_group<min(Limbs, 32)>>;

template <arithmetic System, int Limbs>
__global__ void __launch_bounds__(wide_threads)
    forced_kernel(wide_triples tests, sign* signs, batch_tally* tally) {
  using group = forced_group<Limbs>;
  for (std::size_t i = grid_rank() / group::size; i < tests.a.size;
       i += grid_threads() / group::size) {
    const sign found = forced_orientation<System, Limbs, group>(tests.a[i], tests.b[i], tests.c[i]);
    if (group::rank() == 0) {
      signs[i] = found;
    }
  }
  if (grid_rank() == 0) {
    tally->wide += tests.a.size;
  }
}

/// Whether every coordinate's limbs can be loaded two at a time.
bool is_paired(const wide_points& points) {
  const auto addresses =
      reinterpret_cast<std::uintptr_t>(points.x) | reinterpret_cast<std::uintptr_t>(points.y);
  return addresses % 16 == 0 && points.stride % 2 == 0 && points.limbs % 2 == 0;
}

}  // namespace

void orient_wide(cuda_backend& backend, const test_arrays& batch, batch_tally* tally) {
  const wide_triples tests{batch};
  const arithmetic system = batch.system;
  sign* const signs = reinterpret_cast<sign*>(batch.results);
  const int limbs = tests.a.limbs;
  const auto blocks = [&](int tests_each) {
    return backend.blocks_for(tests.a.size, tests_each, wide_waves);
  };
  if (system != arithmetic::automatic) {
    with_forced_form(system, limbs, [&](auto chosen, auto width) {
      backend.launch(forced_kernel<chosen(), width()>,
                     blocks(wide_threads / forced_group<width()>::size), wide_threads, tests, signs,
                     tally);
    });
  } else if (limbs <= register_limbs) {
    const bool paired = is_paired(tests.a) && is_paired(tests.b) && is_paired(tests.c);
    with_width<2, 4, register_limbs>(limbs, [&](auto width) {
      backend.launch(register_kernel<width()>, blocks(wide_threads), wide_threads, tests, paired,
                     signs, tally);
    });
  } else {
    // A small batch is spread thinly, so that its hard tests do not queue behind each other.
    const std::size_t warps = block_warps * backend.blocks_for(tests.a.size, 1, wide_waves / 8);
    const auto share = static_cast<int>(clamp<std::size_t>(tests.a.size / (warps + 1), 1, 32));
    with_width<16, 32, 64, 96, most_limbs>(limbs, [&](auto width) {
      backend.launch(tensor_kernel<(width() / 16) + 1>, blocks(block_warps * share), wide_threads,
                     tests, share, signs, tally);
    });
  }
}

}  // namespace taut::detail
