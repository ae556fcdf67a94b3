// The CPU's lexicographic sort. Splitters from a sample cut the items into buckets that fit a
// core's cache; one parallel pass moves them there, and each bucket is then sorted on its own.
// Unlike a parallel quicksort, it has no serial first partition.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <taut/core/detail/bits.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/hash.hpp>
#include <taut/core/detail/number_types.hpp>
#include <taut/sort/detail/lexicographic_sort.hpp>

namespace taut::detail {
namespace {

constexpr std::size_t bucket_items = 2048;  ///< The least worth a bucket of their own.
constexpr std::size_t most_buckets =
    2048;  ///< A cache line for each must stay in the second cache.
constexpr std::size_t oversampling = 4;
constexpr std::size_t insertion_items = 16;  ///< The longest slice left to an insertion sort.

using bucket_id = std::uint16_t;

template <class T>
class splitters {
 public:
  /// `buckets` must be a power of two.
  splitters(const scratch<indexed_pair<T>>& items, std::size_t buckets) : firsts_(buckets) {
    std::vector<indexed_pair<T>> sample(buckets * oversampling);
    const std::size_t stratum = items.size() / sample.size();
    for (std::size_t i = 0; i < sample.size(); ++i) {
      sample[i] = items.data()[(i * stratum) + (hash(i) % stratum)];
    }
    std::ranges::sort(sample, lexicographic_order{});
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
      firsts_[bucket] = sample[bucket * oversampling];
    }
  }

  /// The buckets of `count` items. The binary searches of a few go in step, so that their loads
  /// overlap; their only branch, for equal x, is predictable.
  void find_buckets(const indexed_pair<T>* items, std::size_t count, bucket_id* found) const {
    constexpr std::size_t together = 8;
    for (std::size_t first = 0; first < count; first += together) {
      std::array<std::size_t, together> buckets{};
      const std::size_t size = std::min(together, count - first);
      for (std::size_t step = firsts_.size() / 2; step != 0; step /= 2) {
        for (std::size_t k = 0; k < size; ++k) {
          const indexed_pair<T>& item = items[first + k];
          const indexed_pair<T>& splitter = firsts_[buckets[k] + step];
          std::size_t reached = splitter.x < item.x ? 1 : 0;
          if (splitter.x == item.x) [[unlikely]] {
            reached = lexicographic_order{}(item, splitter) ? 0 : 1;
          }
          buckets[k] += step & (0 - reached);
        }
      }
      for (std::size_t k = 0; k < size; ++k) {
        found[first + k] = static_cast<bucket_id>(buckets[k]);
      }
    }
  }

 private:
  std::vector<indexed_pair<T>> firsts_;
};

/// Sorts a bucket into `target`. Within so narrow a range, x is close to evenly spread, so a
/// counting sort on equal slices of it leaves next to nothing for the comparisons to do. Where x is
/// not, they do it all.
template <class T>
void sort_bucket(std::span<const indexed_pair<T>> bucket, indexed_pair<T>* target) {
  if (bucket.empty()) {
    return;
  }
  auto low = ordered_key(bucket.front().x);
  auto high = low;
  for (const indexed_pair<T>& item : bucket) {
    low = std::min(low, ordered_key(item.x));
    high = std::max(high, ordered_key(item.x));
  }
  const int shift = std::max(bit_width(high - low) - bit_width(2 * bucket.size()), 0);
  const auto slice_of = [&](const indexed_pair<T>& item) {
    return (ordered_key(item.x) - low) >> shift;
  };

  std::vector<std::size_t> next(((high - low) >> shift) + 1);
  for (const indexed_pair<T>& item : bucket) {
    ++next[slice_of(item)];
  }
  const std::size_t longest = std::ranges::max(next);
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  for (const indexed_pair<T>& item : bucket) {
    target[next[slice_of(item)]++] = item;
  }
  for (std::size_t slice = 0; longest > insertion_items && slice < next.size(); ++slice) {
    const std::size_t first = slice == 0 ? 0 : next[slice - 1];
    if (next[slice] - first > insertion_items) {
      std::sort(target + first, target + next[slice], lexicographic_order{});
    }
  }
  for (std::size_t i = 1; i < bucket.size(); ++i) {
    for (std::size_t at = i; at > 0 && lexicographic_order{}(target[at], target[at - 1]); --at) {
      std::swap(target[at], target[at - 1]);
    }
  }
}

}  // namespace

template <class T>
void sort_lexicographic(cpu_backend& backend, scratch<indexed_pair<T>>& items,
                        std::size_t /*radix_threshold*/) {
  const std::size_t count = items.size();
  if (count <= cpu_backend::serial_work) {
    comparison_sort(backend, items);
    return;
  }
  const std::size_t buckets = std::min(std::bit_floor(count / bucket_items), most_buckets);
  const std::size_t shares = std::min(std::size_t{4} * backend.threads(), buckets);
  const splitters<T> cuts{items, buckets};
  const auto homes = allocate<bucket_id>(backend, count);
  const auto cursors = allocate_zeroed<std::uint64_t>(backend, shares * buckets);

  // visit(begin, end, the share's cursors), for every share of the items.
  const auto for_each_share = [&](auto visit) {
    const auto run = [&](std::size_t share) {
      visit(share * count / shares, (share + 1) * count / shares,
            cursors.data() + (share * buckets));
    };
    backend.for_each(shares, run, cpu_backend::serial_work);
  };

  for_each_share([&](std::size_t begin, std::size_t end, std::uint64_t* sizes) {
    cuts.find_buckets(items.data() + begin, end - begin, homes.data() + begin);
    for (std::size_t i = begin; i < end; ++i) {
      ++sizes[homes.data()[i]];
    }
  });
  std::vector<std::uint64_t> starts(buckets + 1);
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    std::uint64_t next = starts[bucket];
    for (std::size_t share = 0; share < shares; ++share) {
      std::uint64_t& cursor = cursors.data()[(share * buckets) + bucket];
      const std::uint64_t size = std::exchange(cursor, next);
      next += size;
    }
    starts[bucket + 1] = next;
  }
  const auto grouped = allocate<indexed_pair<T>>(backend, count);
  for_each_share([&](std::size_t begin, std::size_t end, std::uint64_t* next) {
    for (std::size_t i = begin; i < end; ++i) {
      grouped.data()[next[homes.data()[i]]++] = items.data()[i];
    }
  });
  const auto sort_back = [&](std::size_t bucket) {
    sort_bucket<T>({grouped.data() + starts[bucket], grouped.data() + starts[bucket + 1]},
                   items.data() + starts[bucket]);
  };
  backend.for_each(buckets, sort_back, cpu_backend::serial_work);
}

#define TAUT_INSTANTIATE(T) \
  template void sort_lexicographic(cpu_backend&, scratch<indexed_pair<T>>&, std::size_t);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::detail
