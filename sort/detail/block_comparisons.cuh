// A block's sorts by comparison, of up to items_each items a thread in shared memory.
#pragma once

#include <cstdint>

#include <taut/sort/detail/run_pair.hpp>
#include <taut/sort/detail/staged_items.cuh>

namespace taut::detail {

/// Each member leaves the items' indices in `order`. A barrier must follow.
template <class Word, int Threads>
class block_comparisons {
 public:
  /// The keys agree before `word`.
  __device__ block_comparisons(key_array<Word> keys, int word, int size, std::uint32_t* order)
      : keys_{keys}, words_{keys.column(word)}, word_{word}, size_{size}, order_{order} {}

  /// As many rounds as items; fewer if an even round and an odd one both move nothing.
  __device__ void transpose() const {
    number_items();
    bool moved_before = true;
    for (int round = 0; round < size_; ++round) {
      const bool moved = block_team<Threads>::any((size_ - (round % 2)) / 2, [&](int pair) {
        std::uint32_t* const both = order_ + ((2 * pair) + (round % 2));
        const item left = load(both[0]);
        const item right = load(both[1]);
        const bool swapped = before(right, left);
        if (swapped) {
          both[0] = right.index;
          both[1] = left.index;
        }
        return swapped;
      });
      if (!moved && !moved_before) {
        return;
      }
      moved_before = moved;
    }
  }

  /// Requires the first `half` items to be sorted, and the rest too.
  __device__ void merge_halves(int half) const {
    number_items();
    merge_runs(0, half);
  }

  /// Each thread transposes its own items in registers, and then runs are merged in pairs.
  __device__ void merge_sort() const {
    item own[items_each];
#pragma unroll
    for (int k = 0; k < items_each; ++k) {
      own[k] = load(detail::min(first() + k, size_ - 1));
    }
#pragma unroll 1
    for (int round = 0; round < items_each; round += 2) {
#pragma unroll
      for (int step = 0; step + 1 < items_each; ++step) {
        const int k = step < items_each / 2 ? 2 * step : (2 * step) - items_each + 1;
        if (first() + k + 1 < size_ && before(own[k + 1], own[k])) {
          const item lower = own[k + 1];
          own[k + 1] = own[k];
          own[k] = lower;
        }
      }
    }
    std::uint32_t indices[items_each];
#pragma unroll
    for (int k = 0; k < items_each; ++k) {
      indices[k] = own[k].index;
    }
    store(indices);
#pragma unroll 1
    for (int run = items_each; run < size_; run *= 2) {
      __syncthreads();
      merge_runs(first() & -(2 * run), run);
    }
  }

 private:
  struct item {
    Word word;
    std::uint32_t index;
  };

  __device__ static int first() { return static_cast<int>(threadIdx.x) * items_each; }

  [[nodiscard]] __device__ item load(std::uint32_t index) const {
    return {words_[static_cast<int>(index)], index};
  }

  [[nodiscard]] __device__ item at(int place) const {
    return load(order_[detail::min(place, size_ - 1)]);
  }

  [[nodiscard]] __device__ bool before(item a, item b) const {
    if (a.word == b.word && word_ + 1 < keys_.format.words()) {
      return keys_.before(a.index, b.index, word_ + 1);
    }
    return a.word != b.word ? a.word < b.word : a.index < b.index;
  }

  __device__ void number_items() const {
    block_team<Threads>::for_each(size_, [&](int i) { order_[i] = i; });
  }

  __device__ void store(const std::uint32_t (&indices)[items_each]) const {
    if (first() < size_) {
      auto* const own = reinterpret_cast<uint4*>(order_ + first());
      own[0] = {indices[0], indices[1], indices[2], indices[3]};
      own[1] = {indices[4], indices[5], indices[6], indices[7]};
    }
  }

  /// This thread's part of the merge of two runs from `begin`.
  __device__ void merge_runs(int begin, int run) const {
    std::uint32_t merged[items_each] = {};
    if (first() < size_) {
      const int middle = detail::min(begin + run, size_);
      const int end = detail::min(begin + (2 * run), size_);
      const run_pair<int> pair{begin, middle, end};
      int left = pair.left_at(first(), [&](int i, int j) { return before(at(i), at(j)); });
      int right = pair.right_at(first(), left);
      item a = at(left);
      item b = at(right);
#pragma unroll
      for (std::uint32_t& index : merged) {
        const bool from_left = right >= end || (left < middle && before(a, b));
        index = from_left ? a.index : b.index;
        const item next = at(from_left ? ++left : ++right);
        a = from_left ? next : a;
        b = from_left ? b : next;
      }
    }
    __syncthreads();
    store(merged);
  }

  key_array<Word> keys_;
  word_column<Word> words_;
  int word_;
  int size_;
  std::uint32_t* order_;
};

}  // namespace taut::detail
