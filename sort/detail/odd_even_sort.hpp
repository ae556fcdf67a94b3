// Odd-even transposition at any length, on any back end.
//
// A tile is half a bucket. Teams first sort pairs of tiles. Then each round merges every tile with
// a neighbour, on the right and on the left in turn, and splits them again. That is the odd-even
// network with tiles for items, so as many rounds as tiles sort them. A short last tile acts as if
// filled with items that go last. Each round is a launch, so no team runs ahead of another.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/sort/detail/list_memory.hpp>
#include <taut/sort/detail/segments.hpp>
#include <taut/sort/detail/sort_items.hpp>

namespace taut::detail {

struct list_tile_pairs {
  segment_list segments;
  std::uint64_t tiny;
  work_lists even;
  work_lists odd;

  TAUT_INLINE void operator()(std::size_t s) const {
    const std::uint64_t size = segments.size(s);
    const std::uint64_t tile = even.sizes.capacity / 2;
    if (size > tiny) {
      even.add_buckets(segments.begin(s), size, 0);
    }
    if (size > 2 * tile) {
      odd.add_buckets(segments.begin(s) + tile, size - tile, 0);
    }
  }
};

/// Sorts all but the tiny segments.
template <class Passes>
void odd_even_sort(Passes& passes, const sort_items& items, const segment_list& segments,
                   const segment_survey& survey, std::uint64_t tiny) {
  auto& backend = passes.backend();
  const sort_sizes& sizes = passes.sizes();
  const std::size_t full = survey.long_items / sizes.capacity;
  const list_memory even{backend, sizes, survey.small + (2 * full), survey.large + (2 * full)};
  const list_memory odd{backend, sizes, 2 * full, 2 * full};
  backend.zero(even.counts(), 1);
  backend.zero(odd.counts(), 1);
  backend.for_each(segments.count, list_tile_pairs{segments, tiny, even.lists(), odd.lists()});
  const work_counts even_counts = backend.read(even.counts());
  const bucket_range even_pairs = even.large(even_counts);
  const work_counts odd_counts = backend.read(odd.counts());

  for (const bucket_range& range : {even_pairs, even.small(even_counts)}) {
    passes.sort_buckets(items, range, array_side::home, array_side::home, bucket_step::transpose);
  }
  // Only where a tile is shorter than a small bucket can one of those have two to merge.
  const std::size_t ranges = sizes.capacity / 2 < small_bucket ? 2 : 1;
  const bucket_range pairs[2][2] = {{even_pairs, even.small(even_counts)},
                                    {odd.large(odd_counts), odd.small(odd_counts)}};
  const auto tiles = divide_up<std::uint64_t>(survey.longest, sizes.capacity / 2);
  for (std::uint64_t round = 1; full != 0 && round < tiles; ++round) {
    for (std::size_t k = 0; k < ranges; ++k) {
      passes.sort_buckets(items, pairs[round % 2][k], array_side::home, array_side::home,
                          bucket_step::merge);
    }
  }
}

}  // namespace taut::detail
