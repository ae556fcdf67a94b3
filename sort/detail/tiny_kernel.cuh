// Odd-even transposition in a warp's registers.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/cuda_backend.cuh>
#include <taut/sort/detail/segments.hpp>
#include <taut/sort/detail/sort_items.hpp>

namespace taut::detail {

constexpr int tiny_threads = 256;

/// Each thread replaces its own item with that of thread `source`.
__device__ inline void permute_in_warp(const sort_items& items, std::uint64_t begin, int source) {
  const auto lane = static_cast<int>(threadIdx.x % warp_threads);
  items.for_each_column([&](const item_column& column) {
    column.with_unit([&](auto piece) {
      using unit = decltype(piece);
      auto* const pieces = reinterpret_cast<unit*>(column.at(array_side::home, begin));
      const int units = column.bytes / sizeof(unit);
      for (int part = 0; part < units; ++part) {
        if (source != lane) {
          piece = pieces[(source * units) + part];
        }
        __syncwarp();
        if (source != lane) {
          pieces[(lane * units) + part] = piece;
        }
      }
    });
  });
}

/// Sorts `size` items from `begin`, one in each thread. No item crosses a place in `starts`, and
/// no stretch between those is longer than `rounds`.
template <class Word>
__device__ void transpose_in_warp(const sort_items& items, std::uint64_t begin, int size,
                                  std::uint32_t starts, int rounds) {
  const auto lane = static_cast<int>(threadIdx.x % warp_threads);
  const key_array<Word> keys = items.keys_at<Word>(array_side::home, begin);
  const auto partner_in = [&](int round) {
    const int partner = (lane + round) % 2 == 0 ? lane + 1 : lane - 1;
    const int upper = detail::max(lane, partner);
    return partner >= 0 && upper < size && ((starts >> upper) & 1U) == 0 ? partner : lane;
  };
  const int partners[] = {partner_in(0), partner_in(1)};
  Word word = keys.column(0)[detail::min(lane, size - 1)];
  int source = lane;
  for (int round = 0; round < rounds; round += 2) {
#pragma unroll
    for (const int partner : partners) {
      const Word other = __shfl_sync(whole_warp, word, partner);
      const int other_source = __shfl_sync(whole_warp, source, partner);
      bool swapped = partner > lane ? other < word : word < other;
      if (other == word && partner != lane && keys.format.words() > 1) {
        swapped = keys.before(other_source, source, 1) == (partner > lane);
      }
      word = swapped ? other : word;
      source = swapped ? other_source : source;
    }
  }
  permute_in_warp(items, begin, source);
}

/// A warp takes 32 segments, and sorts as many neighbours at once as fit its threads.
template <class Word>
__global__ void __launch_bounds__(tiny_threads)
    tiny_kernel(early_start early, const __grid_constant__ sort_items items, segment_list segments,
                std::uint64_t tiny) {
  early.await();
  const auto lane = static_cast<int>(threadIdx.x % warp_threads);
  const std::uint64_t begin = segments.begin(detail::min(grid_rank(), segments.count));
  const std::uint64_t end = segments.begin(detail::min(grid_rank() + 1, segments.count));
  const auto join = [](std::uint32_t a, std::uint32_t b) { return a | b; };
  for (std::uint32_t left = __ballot_sync(whole_warp, end - begin > 1 && end - begin <= tiny);
       left != 0;) {
    const std::uint64_t base = __shfl_sync(whole_warp, begin, lowest_bit(left));
    const bool taken = lane >= lowest_bit(left) && end - base <= warp_threads;
    const bool filled = taken && end != begin;
    // Each segment sets the bit of its last item, and that of its size less one.
    const std::uint32_t lasts = warp_reduce(filled ? 1U << (end - base - 1) : 0U, join);
    const std::uint32_t sizes = warp_reduce(filled ? 1U << (end - begin - 1) : 0U, join);
    transpose_in_warp<Word>(items, base, highest_bit(lasts) + 1, lasts << 1,
                            highest_bit(sizes) + 1);
    left &= ~__ballot_sync(whole_warp, taken);
  }
}

}  // namespace taut::detail
