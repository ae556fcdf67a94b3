// A sort by comparisons alone, for items that have no key to slice or take digits of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <taut/core/detail/backend.hpp>
#include <taut/core/detail/cpu_backend.hpp>
#include <taut/sort/detail/tile_merge.hpp>

namespace taut::detail {

/// `less` must be a total order.
///
/// CUB's merge sort will not do. In CUDA 13.0 it reads its partitions before it waits for the
/// kernel that writes them, which goes wrong now and then while other streams share the GPU.
template <backend Backend, class T, class Less>
void sort_by(Backend& backend, scratch<T>& items, Less less) {
  const std::size_t count = items.size();
  const std::size_t tiles = divide_up(count, merge_tile);
  backend.for_each_team(tiles, tile_merge<T, Less>{items.data(), items.data(), count, less});
  if (tiles < 2) {
    return;
  }
  auto spare = allocate<T>(backend, count);
  const auto starts = allocate<std::size_t>(backend, tiles);
  std::size_t* const lefts = starts.data();
  for (std::size_t run = merge_tile; run < count; run *= 2) {
    const T* const from = items.data();
    const auto find_start = [=] TAUT_LAMBDA(std::size_t tile) {
      const std::size_t first = tile * merge_tile;
      lefts[tile] =
          run_pair<std::size_t>::around(first, run, count)
              .left_at(first, [&](std::size_t i, std::size_t j) { return less(from[i], from[j]); });
    };
    backend.for_each(tiles, find_start, 32);
    backend.for_each_team(tiles, tile_merge<T, Less>{from, spare.data(), count, less, run, lefts});
    std::swap(items, spare);
  }
}

/// Shares are sorted side by side, and then merged in pairs.
template <class T, class Less>
void sort_by(cpu_backend& backend, scratch<T>& items, Less less) {
  const std::size_t count = items.size();
  const std::size_t share = std::max((count / backend.threads()) + 1, cpu_backend::serial_work);
  // step(first, middle, last) for each stretch of twice `half`.
  const auto for_each_stretch = [&](std::size_t half, auto step) {
    const auto run = [&](std::size_t i) {
      step(2 * i * half, std::min(((2 * i) + 1) * half, count),
           std::min(2 * (i + 1) * half, count));
    };
    backend.for_each((count + (2 * half) - 1) / (2 * half), run, cpu_backend::serial_work);
  };
  std::size_t half = (share + 1) / 2;
  for_each_stretch(half, [&](std::size_t first, std::size_t /*middle*/, std::size_t last) {
    std::sort(items.data() + first, items.data() + last, less);
  });
  auto merged = allocate<T>(backend, 2 * half < count ? count : 0);
  for (half *= 2; half < count; half *= 2) {
    for_each_stretch(half, [&](std::size_t first, std::size_t middle, std::size_t last) {
      const T* const from = items.data();
      std::merge(from + first, from + middle, from + middle, from + last, merged.data() + first,
                 less);
    });
    std::swap(items, merged);
  }
}

}  // namespace taut::detail
