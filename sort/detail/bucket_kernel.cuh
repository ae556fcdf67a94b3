// The sort of a bucket in a block's shared memory.
#pragma once

#include <cstdint>

#include <taut/sort/detail/block_comparisons.cuh>
#include <taut/sort/detail/interpolation.hpp>
#include <taut/sort/detail/work_lists.hpp>

namespace taut::detail {

constexpr int small_bucket_threads = small_bucket / items_each;
constexpr int large_bucket_threads = 512;
constexpr int largest_bucket = large_bucket_threads * items_each;

/// An entry has an item's index in its low bits, and above them a digest that is monotone in its
/// key.
constexpr int index_bits = 12;
constexpr std::uint32_t index_mask = (1U << index_bits) - 1;
static_assert(largest_bucket == 1 << index_bits);

/// Ranking a fine slice takes the square of its size. Past this, merging is quicker.
constexpr std::uint32_t crowded_slice = 24;

/// After it come an entry for each item, and then the staged items.
template <class Word, int Threads>
struct alignas(16) bucket_shared {
  static constexpr int slices = Threads * items_each;
  static constexpr int warps = Threads / warp_threads;

  std::uint16_t ends[slices];  ///< The fine slices' sizes, and then where they end.
  Word lows[warps];
  Word highs[warps];
  std::uint32_t totals[warps];
};

template <class Word, int Threads>
class block_slices {
  using shared = bucket_shared<Word, Threads>;

 public:
  __device__ block_slices(shared& memory, std::uint32_t* entries, int size)
      : memory_{&memory}, entries_{entries}, size_{size} {
    reinterpret_cast<uint4*>(memory.ends)[threadIdx.x] = {};
  }

  /// Moves `word` on to the first in which the keys differ, and counts them into fine slices by it.
  /// Returns false if a slice is crowded. Otherwise a barrier will show the order in the entries.
  __device__ bool sort(const key_array<Word>& keys, int& word) {
    std::uint32_t own[items_each];
    while (word < keys.format.words() && !make_entries(keys.column(word), own)) {
      ++word;
      __syncthreads();
    }
    if (word == keys.format.words()) {
      for_own([&](int /*k*/, int item) { entries_[item] = item; });
      return true;
    }
    if (!count_into_slices(own)) {
      return false;
    }
    int places[items_each];
    for_own([&](int k, int place) {
      own[k] = entries_[place];
      places[k] = rank(own[k], keys, word);
    });
    __syncthreads();
    for_own([&](int k, int /*place*/) { entries_[places[k]] = own[k]; });
    return true;
  }

 private:
  template <class F>
  __device__ void for_own(F f) const {
#pragma unroll
    for (int k = 0; k < items_each; ++k) {
      if (const int item = static_cast<int>(threadIdx.x) + (k * Threads); item < size_) {
        f(k, item);
      }
    }
  }

  __device__ static std::uint32_t slice_of(std::uint32_t entry) {
    return entry / ((0xffffffffU / shared::slices) + 1);
  }

  /// Returns false if the words are all the same.
  __device__ bool make_entries(const word_column<Word>& words, std::uint32_t (&own)[items_each]) {
    Word loaded[items_each];
    Word low = ~Word{0};
    Word high = 0;
    for_own([&](int k, int item) {
      loaded[k] = words[item];
      low = detail::min(low, loaded[k]);
      high = detail::max(high, loaded[k]);
    });
    low = ~warp_max<Word>(~low);
    high = warp_max(high);
    if (threadIdx.x % warp_threads == 0) {
      memory_->lows[threadIdx.x / warp_threads] = low;
      memory_->highs[threadIdx.x / warp_threads] = high;
    }
    __syncthreads();
    low = ~warp_max<Word>(~memory_->lows[threadIdx.x % shared::warps]);
    high = warp_max(memory_->highs[threadIdx.x % shared::warps]);
    if (low >= high) {
      return false;
    }
    const interpolated_digest<Word> digest{low, high, words.kind, 32 - index_bits};
    exact_ = digest.exact();
    for_own([&](int k, int item) { own[k] = (digest(loaded[k]) << index_bits) | item; });
    return true;
  }

  /// The order within a slice is that of the atomics, and `rank` undoes it.
  [[nodiscard]] __device__ bool count_into_slices(const std::uint32_t (&own)[items_each]) const {
    auto* const pairs = reinterpret_cast<std::uint32_t*>(memory_->ends);
    std::uint32_t earlier[items_each];
    bool crowded = false;
    for_own([&](int k, int /*item*/) {
      earlier[k] = count_in(memory_->ends, slice_of(own[k]));
      crowded |= earlier[k] >= crowded_slice;
    });
    if (__syncthreads_or(crowded ? 1 : 0) != 0) {
      return false;
    }
    // Times 0x10001, a pair of counts has their running sums.
    constexpr std::uint32_t both = 0x10001;
    uint4 sums = reinterpret_cast<uint4*>(pairs)[threadIdx.x];
    sums.x *= both;
    sums.y = (sums.y + (sums.x >> 16)) * both;
    sums.z = (sums.z + (sums.y >> 16)) * both;
    sums.w = (sums.w + (sums.z >> 16)) * both;
    const std::uint32_t below = block_sum_below(sums.w >> 16, memory_->totals) * both;
    reinterpret_cast<uint4*>(pairs)[threadIdx.x] = {sums.x + below, sums.y + below, sums.z + below,
                                                    sums.w + below};
    __syncthreads();
    for_own([&](int k, int /*item*/) {
      entries_[memory_->ends[slice_of(own[k])] - 1 - earlier[k]] = own[k];
    });
    __syncthreads();
    return true;
  }

  [[nodiscard]] __device__ int rank(std::uint32_t entry, const key_array<Word>& keys,
                                    int word) const {
    const std::uint32_t slice = slice_of(entry);
    const int begin = slice == 0 ? 0 : memory_->ends[slice - 1];
    const int end = memory_->ends[slice];
    int place = begin;
    std::uint32_t alike = 0;  // A bit for each with the same digest, the last one lowest.
#pragma unroll 1
    for (int at = begin; at < end; ++at) {
      place += entries_[at] < entry ? 1 : 0;
      alike = (2 * alike) + ((entries_[at] ^ entry) - 1 < index_mask ? 1 : 0);
    }
    const int deciding = exact_ ? word + 1 : word;
    for (alike = deciding < keys.format.words() ? alike : 0; alike != 0; alike &= alike - 1) {
      const std::uint32_t other = entries_[end - 1 - lowest_bit(alike)];
      place += (keys.before(other & index_mask, entry & index_mask, deciding) ? 1 : 0) -
               (other < entry ? 1 : 0);
    }
    return place;
  }

  shared* memory_;
  std::uint32_t* entries_;
  int size_;
  bool exact_ = false;  ///< Equal digests mean equal words.
};

/// Entries are written items_each at a time.
TAUT_INLINE int entry_words(int longest) {
  return divide_up(longest, int{items_each}) * items_each;
}

template <class Word, int Threads>
__global__ void __launch_bounds__(Threads,
                                  fitting_blocks(Threads, 3 * large_bucket_threads / Threads))
    bucket_kernel(early_start early, const __grid_constant__ sort_items items, bucket_range range,
                  array_side from, array_side to, bucket_step step) {
  early.await();
  auto& memory = dynamic_shared<bucket_shared<Word, Threads>>();
  auto* const entries = reinterpret_cast<std::uint32_t*>(&memory + 1);
  const bucket sorted = range[blockIdx.x];
  const staged_items<Threads> staged{entries + entry_words(range.longest), items, from,
                                     sorted.begin(), sorted.size()};
  block_slices<Word, Threads> slices{memory, entries, sorted.size()};
  const key_array<Word> keys = staged.template keys<Word>();
  int word = sorted.word();
  if (step != bucket_step::slice || !slices.sort(keys, word)) {
    const block_comparisons<Word, Threads> comparisons{keys, word, sorted.size(), entries};
    if (step == bucket_step::slice) {
      comparisons.merge_sort();
    } else if (step == bucket_step::transpose) {
      comparisons.transpose();
    } else {
      comparisons.merge_halves(range.longest / 2);
    }
  }
  staged.write(to, [&](int place) {
    return item_route{static_cast<int>(entries[place] & index_mask), sorted.begin() + place};
  });
}

}  // namespace taut::detail
