#pragma once

#include <cstdint>

#include <cub/block/block_scan.cuh>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/bits.hpp>

namespace taut::detail {

constexpr int warp_threads = 32;
constexpr unsigned whole_warp = 0xffffffffU;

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
