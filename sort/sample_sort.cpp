// The CPU's lexicographic sort. Splitters from a sample cut the items into buckets that fit a
// core's cache; one parallel pass moves them there, and each bucket is then sorted on its own.
// Unlike a parallel quicksort, it has no serial first partition.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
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
constexpr std::size_t oversampling = 8;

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

  /// A binary search whose only branch, for equal x, is predictable.
  [[nodiscard]] bucket_id bucket_of(const indexed_pair<T>& item) const {
    std::size_t bucket = 0;
    for (std::size_t step = firsts_.size() / 2; step != 0; step /= 2) {
      const indexed_pair<T>& first = firsts_[bucket + step];
      std::size_t reached = first.x < item.x ? 1 : 0;
      if (first.x == item.x) [[unlikely]] {
        reached = lexicographic_order{}(item, first) ? 0 : 1;
      }
      bucket += step & (0 - reached);
    }
    return static_cast<bucket_id>(bucket);
  }

 private:
  std::vector<indexed_pair<T>> firsts_;
};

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

  // visit(position, the cursors of its share), for every item.
  const auto for_each_item = [&](auto visit) {
    const auto run = [&](std::size_t share) {
      const std::size_t end = (share + 1) * count / shares;
      for (std::size_t i = share * count / shares; i < end; ++i) {
        visit(i, cursors.data() + (share * buckets));
      }
    };
    backend.for_each(shares, run, count);
  };

  for_each_item([&](std::size_t i, std::uint64_t* sizes) {
    homes.data()[i] = cuts.bucket_of(items.data()[i]);
    ++sizes[homes.data()[i]];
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
  auto sorted = allocate<indexed_pair<T>>(backend, count);
  for_each_item([&](std::size_t i, std::uint64_t* next) {
    sorted.data()[next[homes.data()[i]]++] = items.data()[i];
  });
  const auto sort_bucket = [&](std::size_t bucket) {
    std::sort(sorted.data() + starts[bucket], sorted.data() + starts[bucket + 1],
              lexicographic_order{});
  };
  backend.for_each(buckets, sort_bucket, count);
  items = std::move(sorted);
}

#define TAUT_INSTANTIATE(T) \
  template void sort_lexicographic(cpu_backend&, scratch<indexed_pair<T>>&, std::size_t);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)

}  // namespace taut::detail
