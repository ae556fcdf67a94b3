#pragma once

#include <cstdint>

#include <cub/block/block_scan.cuh>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/bits.hpp>

namespace taut::detail {

constexpr int warp_threads = 32;
constexpr unsigned whole_warp = 0xffffffffU;

/// The threads and blocks that fit on one multiprocessor of the GPU being compiled for.
#if __CUDA_ARCH__ < 800
constexpr int multiprocessor_threads = 1024;
constexpr int multiprocessor_blocks = 16;
#elif __CUDA_ARCH__ == 800 || (__CUDA_ARCH__ >= 900 && __CUDA_ARCH__ < 1100)
constexpr int multiprocessor_threads = 2048;
constexpr int multiprocessor_blocks = 32;
#else
constexpr int multiprocessor_threads = 1536;
constexpr int multiprocessor_blocks = __CUDA_ARCH__ < 890 ? 16 : 24;
#endif

/// For __launch_bounds__: `wanted` blocks on a multiprocessor, or as many as it can hold.
TAUT_HOST_DEVICE constexpr int fitting_blocks(int threads, int wanted) {
  const int by_threads = multiprocessor_threads / threads;
  const int most = by_threads < multiprocessor_blocks ? by_threads : multiprocessor_blocks;
  return wanted < most ? wanted : most;
}

/// Every thread of the warp gets all their values, joined by `op`.
template <class T, class Op>
__device__ T warp_reduce(T value, Op op) {
#pragma unroll
  for (int distance = warp_threads / 2; distance != 0; distance /= 2) {
    value = op(value, __shfl_xor_sync(whole_warp, value, distance));
  }
  return value;
}

/// Every thread of the warp gets the highest of their unsigned values.
template <class T>
__device__ T warp_max(T value) {
#if __CUDA_ARCH__ >= 800
  if constexpr (sizeof(T) == 8) {
    const std::uint32_t high = warp_max(static_cast<std::uint32_t>(value >> 32));
    return (T{high} << 32) | warp_max(value >> 32 == high ? static_cast<std::uint32_t>(value) : 0);
  } else {
    return __reduce_max_sync(whole_warp, value);
  }
#else
  return warp_reduce(value, [](T a, T b) { return detail::max(a, b); });
#endif
}

/// The sum of the values of this thread and the lower ones of its warp.
__device__ inline std::uint32_t warp_running_sum(std::uint32_t value) {
#pragma unroll
  for (unsigned distance = 1; distance < warp_threads; distance *= 2) {
    const std::uint32_t lower = __shfl_up_sync(whole_warp, value, distance);
    value += threadIdx.x % warp_threads >= distance ? lower : 0;
  }
  return value;
}

/// The sum of the values of the block's lower threads. `totals` is shared, with room for a word a
/// warp. It contains one barrier.
__device__ inline std::uint32_t block_sum_below(std::uint32_t value, std::uint32_t* totals) {
  const unsigned lane = threadIdx.x % warp_threads;
  const unsigned warp = threadIdx.x / warp_threads;
  const std::uint32_t running = warp_running_sum(value);
  if (lane == warp_threads - 1) {
    totals[warp] = running;
  }
  __syncthreads();
  const std::uint32_t lower = lane < warp ? totals[lane] : 0;
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(whole_warp, lower) + running - value;
#else
  return __shfl_sync(whole_warp, warp_running_sum(lower), warp_threads - 1) + running - value;
#endif
}

/// A block of `Threads` threads as a `backend` team.
template <int Threads>
struct block_team {
  template <class F>
  __device__ static bool any(int count, F f) {
    bool found = false;
#pragma unroll 1  // A thread has only a few items.
    for (int i = static_cast<int>(threadIdx.x); i < count; i += Threads) {
      found |= f(i);
    }
    return __syncthreads_or(found) != 0;
  }

  template <class F>
  __device__ static void for_each(int count, F f) {
    any(count, [&](int i) {
      f(i);
      return false;
    });
  }

  /// A warp's answers make one word of flags, and a scan over the words gives their first places.
  template <class Keep, class Put>
  __device__ static int select(int count, Keep keep, Put put) {
    constexpr int most_words = team_select_limit / warp_threads;
    constexpr int words_each = most_words / Threads;
    using scan = cub::BlockScan<int, Threads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ std::uint32_t flags[most_words];
    __shared__ int first_place[most_words];
    __shared__ typename scan::TempStorage scan_storage;

    const int words = divide_up(count, warp_threads);
    for_each(words * warp_threads, [&](int i) {
      const std::uint32_t word = __ballot_sync(whole_warp, i < count && keep(i));
      if (i % warp_threads == 0) {
        flags[i / warp_threads] = word;
      }
    });
    const int first_word = static_cast<int>(threadIdx.x) * words_each;
    int places[words_each];
    for (int k = 0; k < words_each; ++k) {
      places[k] = first_word + k < words ? count_bits(flags[first_word + k]) : 0;
    }
    int total = 0;
    scan{scan_storage}.ExclusiveSum(places, places, total);
    for (int k = 0; k < words_each; ++k) {
      first_place[first_word + k] = places[k];
    }
    __syncthreads();
    for_each(count, [&](int i) {
      const std::uint32_t word = flags[i / warp_threads];
      if (((word >> (i % warp_threads)) & 1U) != 0) {
        put(i, first_place[i / warp_threads] + count_bits(word & low_bits(i % warp_threads)));
      }
    });
    return total;
  }
};

}  // namespace taut::detail
