// The order of one bucket, by one host thread.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include <taut/sort/detail/interpolation.hpp>
#include <taut/sort/detail/work_lists.hpp>

namespace taut::detail {

/// An item's index in the low half, and in the high half a digest that is monotone in its key.
using bucket_entry = std::uint64_t;

template <class Word>
class host_bucket {
  using entries = std::span<bucket_entry>;

 public:
  /// `spare` has room for the bucket's entries, and `counts` for as many counts.
  host_bucket(key_array<Word> keys, bucket_entry* spare, std::uint32_t* counts)
      : keys_{keys}, spare_{spare}, counts_{counts} {}

  /// Fills `order` with the items' indices, in their keys' order.
  void sort(entries order, int word, bucket_step step, std::size_t half) const {
    std::iota(order.begin(), order.end(), bucket_entry{0});
    if (step == bucket_step::slice) {
      sort_by_slices(order, word, true);
    } else if (step == bucket_step::transpose) {
      transpose(order, word);
    } else if (half < order.size()) {
      merge(order, half, word);
    }
  }

  static std::uint32_t index_of(bucket_entry entry) { return static_cast<std::uint32_t>(entry); }

 private:
  /// The longest slice left to an insertion sort.
  static constexpr std::size_t insertion_items = 16;

  /// Longer runs are transposed as this many tiles.
  static constexpr std::size_t transposed_items = 16;

  [[nodiscard]] bool before(bucket_entry a, bucket_entry b, int word) const {
    return (a ^ b) >> 32 != 0 ? a < b : keys_.before(index_of(a), index_of(b), word);
  }

  void insert_all(entries order, int word) const {
    for (std::size_t i = 1; i < order.size(); ++i) {
      const bucket_entry entry = order[i];
      std::size_t at = i;
      for (; at > 0 && before(entry, order[at - 1], word); --at) {
        order[at] = order[at - 1];
      }
      order[at] = entry;
    }
  }

  [[nodiscard]] static std::pair<Word, Word> range_of(entries order, word_column<Word> words) {
    Word low = ~Word{0};
    Word high = 0;
    for (const bucket_entry entry : order) {
      low = std::min(low, words[index_of(entry)]);
      high = std::max(high, words[index_of(entry)]);
    }
    return {low, high};
  }

  /// A counting sort on about as many slices as items leaves next to nothing to insert. A crowded
  /// slice is sorted in the same way, but spread by bits, which narrows the range 16-fold each
  /// time.
  void sort_by_slices(entries order, int word, bool by_value) const {
    for (; word < keys_.format.words() && order.size() > 1; ++word) {
      const word_column<Word> words = keys_.column(word);
      const auto [low, high] = range_of(order, words);
      if (low == high) {
        continue;
      }
      const interpolated_digest<Word> digest{
          low, high, by_value ? words.kind : word_kind::unsigned_integer, 32};
      for (bucket_entry& entry : order) {
        entry = (bucket_entry{digest(words[index_of(entry)])} << 32) | index_of(entry);
      }
      if (order.size() > insertion_items && count_into_slices(order) > insertion_items) {
        sort_crowded_slices(order, word);
      }
      insert_all(order, word);
      return;
    }
  }

  static std::size_t slice_of(bucket_entry entry, std::size_t slices) {
    return ((entry >> 32) * slices) >> 32;
  }

  /// Stable. Returns the size of the fullest slice.
  [[nodiscard]] std::size_t count_into_slices(entries order) const {
    const std::span counts{counts_, order.size()};
    std::ranges::fill(counts, 0);
    for (const bucket_entry entry : order) {
      ++counts[slice_of(entry, order.size())];
    }
    std::uint32_t fullest = 0;
    for (std::uint32_t sum = 0; std::uint32_t& count : counts) {
      fullest = std::max(fullest, count);
      sum += std::exchange(count, sum);
    }
    for (const bucket_entry entry : order) {
      spare_[counts[slice_of(entry, order.size())]++] = entry;
    }
    std::copy_n(spare_, order.size(), order.begin());
    return fullest;
  }

  void sort_crowded_slices(entries order, int word) const {
    for (std::size_t first = 0, last = 0; first + insertion_items < order.size(); first = last) {
      const std::size_t slice = slice_of(order[first], order.size());
      last = first + 1;
      if (slice_of(order[first + insertion_items], order.size()) != slice) {
        continue;
      }
      while (last < order.size() && slice_of(order[last], order.size()) == slice) {
        ++last;
      }
      const entries crowd = order.subspan(first, last - first);
      const bucket_entry digest = crowd.front() >> 32 << 32;
      sort_by_slices(crowd, word, false);
      for (bucket_entry& entry : crowd) {
        entry = digest | index_of(entry);
      }
    }
  }

  void merge(entries order, std::size_t half, int word) const {
    const auto less = [&](bucket_entry a, bucket_entry b) { return before(a, b, word); };
    if (less(order[half], order[half - 1])) {
      std::ranges::merge(order.first(half), order.subspan(half), spare_, less);
      std::copy_n(spare_, order.size(), order.begin());
    }
  }

  /// The odd-even network on at most transposed_items tiles, each sorted in the same way.
  void transpose(entries order, int word) const {
    const std::size_t size = order.size();
    const std::size_t tile = divide_up(size, transposed_items);
    for (std::size_t first = 0; tile > 1 && first < size; first += tile) {
      transpose(order.subspan(first, std::min(tile, size - first)), word);
    }
    for (std::size_t round = 0; round * tile < size; ++round) {
      for (std::size_t first = round % 2 * tile; first + tile < size; first += 2 * tile) {
        merge(order.subspan(first, std::min(2 * tile, size - first)), tile, word);
      }
    }
  }

  key_array<Word> keys_;
  bucket_entry* spare_;
  std::uint32_t* counts_;
};

}  // namespace taut::detail
