// A level's two passes over the items on a GPU.
//
// A block counts a stripe, but moves only one tile of it. Neighbouring tiles thus write their runs
// of a slice at about the same time, and the cache joins their ends before those reach memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/sort/detail/slice_map.hpp>
#include <taut/sort/detail/staged_items.cuh>

namespace taut::detail {

constexpr int stripe_tiles = 4;
constexpr int count_threads = 512;
constexpr int scatter_threads = 512;
constexpr int scatter_warps = scatter_threads / warp_threads;

template <class Word>
__device__ void fill_tree(Word* tree, const slice_level<Word>& level, const segment& whole) {
  const auto node = static_cast<int>(threadIdx.x);
  if (node >= 1 && node < whole.slices()) {
    tree[node] = slice_map<Word>{whole, level.samples}.bound(node);
  }
}

/// Takes each node so many steps down the tree, the way of its word.
template <class Word>
__device__ void descend(const Word* tree, int steps, const Word (&sought)[items_each],
                        int (&nodes)[items_each]) {
#pragma unroll 1
  for (int depth = 0; depth < steps; ++depth) {
#pragma unroll
    for (int k = 0; k < items_each; ++k) {
      nodes[k] += nodes[k] + (sought[k] >= tree[nodes[k]] ? 1 : 0);
    }
  }
}

/// For each tile of a stripe but the first, the items in each slice that the tiles before it have.
struct tile_offsets {
  std::uint16_t* counts;

  [[nodiscard]] __device__ std::uint16_t& at(const stripe& part, int tile, int slice) const {
    const std::uint64_t first = part.whole.first_entry + (part.number << part.whole.slice_bits);
    return counts[((stripe_tiles - 1) * first) + ((tile - 1) << part.whole.slice_bits) + slice];
  }
};

template <class Word>
__global__ void __launch_bounds__(count_threads,
                                  fitting_blocks(count_threads, sizeof(Word) == 8 ? 3 : 4))
    count_kernel(early_start early, slice_level<Word> level, tile_offsets offsets, int tile_size) {
  early.await();
  constexpr int tile_threads = count_threads / stripe_tiles;
  __shared__ Word tree[most_slices];
  __shared__ std::uint32_t counts[stripe_tiles][most_slices];
  const stripe part = level.stripe_at(blockIdx.x);
  const auto thread = static_cast<int>(threadIdx.x);
  const int tile = thread / tile_threads;
  const int end = detail::min((tile + 1) * tile_size, static_cast<int>(part.size));
  const word_column<Word> words =
      level.items.template keys_at<Word>(level.from, part.begin).column(part.whole.word);
  fill_tree(tree, level, part.whole);
  for (int slice = thread % tile_threads; slice < most_slices; slice += tile_threads) {
    counts[tile][slice] = 0;
  }
  __syncthreads();
  for (int first = (tile * tile_size) + (thread % tile_threads); first < end;
       first += items_each * tile_threads) {
    Word sought[items_each];
    int nodes[items_each];
#pragma unroll
    for (int k = 0; k < items_each; ++k) {
      sought[k] = words.bits(detail::min(first + (k * tile_threads), end - 1));
    }
#pragma unroll
    for (int k = 0; k < items_each; ++k) {
      sought[k] = ordered_word(sought[k], words.kind);
      nodes[k] = 1;
    }
    descend(tree, part.whole.slice_bits, sought, nodes);
#pragma unroll
    for (int k = 0; k < items_each; ++k) {
      if (first + (k * tile_threads) < end) {
        atomicAdd(&counts[tile][nodes[k] - part.whole.slices()], 1);
      }
    }
  }
  __syncthreads();
  if (thread < part.whole.slices()) {
    std::uint32_t sum = counts[0][thread];
    for (int later = 1; later < stripe_tiles; ++later) {
      offsets.at(part, later, thread) = static_cast<std::uint16_t>(sum);
      sum += counts[later][thread];
    }
    level.table[part.whole.entry(thread, part.number)] = sum;
  }
}

/// After it come a word for each item of the tile, and then the staged items.
template <class Word>
struct alignas(16) scatter_shared {
  Word tree[most_slices];
  std::uint64_t shifts[most_slices];  ///< From a place in the sorted tile to its target.
  std::uint32_t totals[scatter_warps];
};

/// Each warp's items in each slice. They lie where the tile's order will.
using warp_counts = std::uint16_t[scatter_warps][most_slices];

/// The words that hold a tile's order.
TAUT_INLINE int order_words(int tile) {
  return detail::max(tile, static_cast<int>(sizeof(warp_counts) / 4));
}

/// Finds the slices of `Rows` rows of a warp's items, and counts each item after all before it.
/// A rank has the slice in its high half, and in its low half the warp's earlier items there.
template <int Rows, class Word>
__device__ void rank_rows(const word_column<Word>& words, int first, int end, const Word* tree,
                          int slice_bits, std::uint16_t* counts, std::uint32_t* ranks) {
  Word sought[Rows];
  int nodes[Rows];
  std::uint32_t peers[Rows];
#pragma unroll
  for (int k = 0; k < Rows; ++k) {
    const int item = first + (k * warp_threads);
    sought[k] = words[item < end ? item : 0];
    nodes[k] = 1;
    peers[k] = __ballot_sync(whole_warp, item < end);
  }
  for (int depth = 0; depth < slice_bits; ++depth) {
#pragma unroll
    for (int k = 0; k < Rows; ++k) {
      const bool right = sought[k] >= tree[nodes[k]];
      const std::uint32_t votes = __ballot_sync(whole_warp, right);
      peers[k] &= right ? votes : ~votes;
      nodes[k] += nodes[k] + (right ? 1 : 0);
    }
  }
  const std::uint32_t lower_lanes = (1U << (threadIdx.x % warp_threads)) - 1;
#pragma unroll
  for (int k = 0; k < Rows; ++k) {
    const int slice = nodes[k] - (1 << slice_bits);
    const std::uint32_t rank = counts[slice] + __popc(peers[k] & lower_lanes);
    ranks[k] = (slice << 16) | rank;
    __syncwarp();
    if ((peers[k] & ~lower_lanes) == lower_lanes + 1) {
      counts[slice] = static_cast<std::uint16_t>(rank + 1);
    }
    __syncwarp();
  }
}

/// Whether keys that tie with this one may have other bits: -0, and NaN.
template <class Word>
__device__ bool has_unlike_ties(Word bits, word_kind kind) {
  return kind == word_kind::floating &&
         (bits == top_bit<Word> || (bits & ~top_bit<Word>) > infinity_bits<Word>);
}

/// Ranks as rank_rows does, but over the whole tile and in any order, which needs no ballots.
/// That is for items that are one word alone, and it gives up if their order would show. It
/// contains a barrier.
template <class Word>
__device__ bool rank_unstably(const word_column<Word>& words, int first, int end, const Word* tree,
                              int slice_bits, std::uint16_t* counts, std::uint32_t* ranks) {
  Word sought[items_each];
  int nodes[items_each];
  bool shows = false;
#pragma unroll
  for (int k = 0; k < items_each; ++k) {
    const Word bits = words.bits(first + (k * warp_threads) < end ? first + (k * warp_threads) : 0);
    shows |= has_unlike_ties(bits, words.kind);
    sought[k] = ordered_word(bits, words.kind);
    nodes[k] = 1;
  }
  if (__syncthreads_or(shows ? 1 : 0) != 0) {
    return false;
  }
  descend(tree, slice_bits, sought, nodes);
#pragma unroll
  for (int k = 0; k < items_each; ++k) {
    if (const int slice = nodes[k] - (1 << slice_bits); first + (k * warp_threads) < end) {
      ranks[k] = (slice << 16) | count_in(counts, slice);
    }
  }
  return true;
}

/// Sorts a tile by slice in shared memory, so that it is written in runs. `tile_size` is a multiple
/// of the threads. `IsBare` says that an item is just one word.
template <class Word, bool IsBare>
__global__ void __launch_bounds__(scatter_threads,
                                  fitting_blocks(scatter_threads, sizeof(Word) == 8 ? 2 : 3))
    scatter_kernel(early_start early, const __grid_constant__ slice_level<Word> level,
                   tile_offsets offsets, int tile_size) {
  early.await();
  auto& memory = dynamic_shared<scatter_shared<Word>>();
  auto* const order = reinterpret_cast<std::uint32_t*>(&memory + 1);
  auto& counts = *reinterpret_cast<warp_counts*>(order);
  const auto thread = static_cast<int>(threadIdx.x);
  const int warp = thread / warp_threads;
  const auto tile = static_cast<int>(blockIdx.x % stripe_tiles);
  const stripe part = level.stripe_at(blockIdx.x / stripe_tiles);
  const int skipped = tile * tile_size;
  const int size = detail::min(tile_size, static_cast<int>(part.size) - skipped);
  if (size <= 0) {
    return;
  }
  const staged_items<scatter_threads> staged{order + order_words(tile_size), level.items,
                                             level.from, part.begin + skipped, size};
  const bool has_slice = thread < part.whole.slices();
  if (has_slice) {
    memory.shifts[thread] = level.target(part.whole, thread, part.number) +
                            (tile == 0 ? 0 : offsets.at(part, tile, thread));
  }
  fill_tree(memory.tree, level, part.whole);
  reinterpret_cast<uint4*>(order)[thread] = {};
  const word_column<Word> words = staged.template keys<Word>().column(part.whole.word);

  const int share = divide_up(size, int{scatter_threads}) * warp_threads;
  const int first = (warp * share) + (thread % warp_threads);
  const int end = detail::min((warp + 1) * share, size);
  constexpr int rows = items_each / 2;
  std::uint32_t ranks[items_each] = {};
  const bool is_stable = !IsBare || !rank_unstably(words, first, end, memory.tree,
                                                   part.whole.slice_bits, counts[0], ranks);
  if (is_stable) {
    rank_rows<rows>(words, first, end, memory.tree, part.whole.slice_bits, counts[warp], ranks);
  }
  if (is_stable && share > rows * warp_threads) {
    rank_rows<rows>(words, first + (rows * warp_threads), end, memory.tree, part.whole.slice_bits,
                    counts[warp], ranks + rows);
  }
  __syncthreads();

  const int counted = is_stable ? scatter_warps : 1;
  std::uint32_t total = 0;
  for (int w = 0; has_slice && w < counted; ++w) {
    total += counts[w][thread];
  }
  std::uint32_t start = block_sum_below(total, memory.totals);
  if (has_slice) {
    memory.shifts[thread] -= start;
    for (int w = 0; w < counted; ++w) {
      const std::uint32_t count = counts[w][thread];
      counts[w][thread] = static_cast<std::uint16_t>(start);
      start += count;
    }
  }
  __syncthreads();
#pragma unroll
  for (std::uint32_t& rank : ranks) {
    rank += counts[is_stable ? warp : 0][rank >> 16];
  }
  __syncthreads();
#pragma unroll
  for (int k = 0; k < items_each; ++k) {
    if (const int item = first + (k * warp_threads); item < end) {
      order[ranks[k] & 0xffff] = (ranks[k] & 0xffff0000) | item;
    }
  }
  staged.write(opposite(level.from), [&](int place) {
    const std::uint32_t entry = order[place];
    return item_route{static_cast<int>(entry & 0xffff), memory.shifts[entry >> 16] + place};
  });
}

}  // namespace taut::detail
